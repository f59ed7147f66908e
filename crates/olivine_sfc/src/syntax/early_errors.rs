//! Syntax errors that oxc's parser lets pass, and that a typing mistake can cause. The official compiler refuses them.
//!
//! `oxc_semantic` finds most of them, but only while it builds a table of every node, scope, symbol and reference,
//! for which the parser has to hash each name. Nothing here would read those tables. This walk keeps one list of
//! names, and also has the checks of TypeScript's grammar that `oxc_semantic` lacks. The command runs both.

use olivine_base::Diagnostic;
use oxc_allocator::Vec as ArenaVec;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

use super::globals::HiddenGlobals;
use super::redeclarations::Scope;

/// Gives the first such error in a script, whose place counts from the start of the script. Since the walk passes
/// each declaration, it also notes the globals that they hide.
pub(super) fn check(program: &Program) -> Result<HiddenGlobals, Diagnostic> {
    let mut finder = Finder {
        text: program.source_text,
        scope: Scope::default(),
        hidden: HiddenGlobals::default(),
        first: None,
    };
    olivine_js::with_stack_for(program.source_text, || {
        finder.scope.declare_module(program);
        finder.check_scope();
        finder.visit_statements(&program.body);
    })?;
    finder.first.map_or(Ok(finder.hidden), Err)
}

struct Finder<'a> {
    text: &'a str,
    scope: Scope<'a>,
    hidden: HiddenGlobals,
    first: Option<Diagnostic>,
}

impl Finder<'_> {
    #[cold]
    fn fail(&mut self, message: &str, at: u32) {
        self.fail_over(message, Span::empty(at));
    }

    #[cold]
    fn fail_over(&mut self, message: &str, span: Span) {
        self.first.get_or_insert_with(|| Diagnostic::error(message, olivine_base::Span::from(span)));
    }

    fn check_scope(&mut self) {
        if let Some((name, span)) = self.scope.take_clash() {
            self.fail_over(&format!("`{name}` is declared twice."), span);
        }
    }

    fn check_name(&mut self, name: &str, span: Span) {
        let is_reserved = matches!(
            name,
            "let"
                | "static"
                | "yield"
                | "implements"
                | "interface"
                | "package"
                | "private"
                | "protected"
                | "public"
        );
        if is_reserved {
            self.fail(&format!("`{name}` is a reserved word in a module."), span.start);
        }
    }

    fn check_arrow(&mut self, returns: &TSTypeAnnotation) {
        if !returns.span.source_text(self.text).starts_with("=>") {
            self.fail("Expected `=>` before the return type.", returns.span.start);
        }
    }
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        if let Some(body) = &it.body {
            self.scope.declare_function(&it.params, &body.statements);
            self.check_scope();
        }
        walk::walk_function(self, it, flags);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let body = it.body.as_function_body().map_or(&[][..], |body| &body.statements);
        self.scope.declare_function(&it.params, body);
        self.check_scope();
        walk::walk_arrow_function_expression(self, it);
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.scope.declare_block(&it.body);
        self.check_scope();
        walk::walk_block_statement(self, it);
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        it.cases.iter().for_each(|case| self.scope.declare_block(&case.consequent));
        self.check_scope();
        walk::walk_switch_statement(self, it);
    }

    /// An `export default`, which may have no name, does not come this way.
    fn visit_declaration(&mut self, it: &Declaration<'a>) {
        match it {
            Declaration::FunctionDeclaration(function) if function.id.is_none() => {
                self.fail("This function needs a name.", function.params.span.start)
            }
            Declaration::ClassDeclaration(class) if class.id.is_none() => {
                self.fail("This class needs a name.", class.body.span.start)
            }
            _ => walk::walk_declaration(self, it),
        }
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.hidden.declare(&it.name);
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        it.specifiers.iter().flatten().for_each(|specifier| self.hidden.declare(&specifier.local().name));
    }

    /// Types may have these names.
    fn visit_ts_type_name(&mut self, _: &TSTypeName<'a>) {}

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.check_name(&it.name, it.span);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if let Some(id) = it.id.get_binding_identifier() {
            self.check_name(&id.name, id.span);
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_numeric_literal(&mut self, it: &NumericLiteral<'a>) {
        if let [b'0', b'0'..=b'9', ..] = it.span.source_text(self.text).as_bytes() {
            self.fail(
                "A number in a module cannot start with 0. Write an octal one with `0o`.",
                it.span.start,
            );
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if matches!(it.left, AssignmentTarget::TSAsExpression(_)) && it.left.span().start == it.span.start {
            self.fail("A type assertion can only be assigned to in parentheses.", it.span.start);
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_ts_function_type(&mut self, it: &TSFunctionType<'a>) {
        self.check_arrow(&it.return_type);
        walk::walk_ts_function_type(self, it);
    }

    fn visit_ts_constructor_type(&mut self, it: &TSConstructorType<'a>) {
        self.check_arrow(&it.return_type);
        walk::walk_ts_constructor_type(self, it);
    }

    fn visit_ts_signatures(&mut self, members: &ArenaVec<'a, TSSignature<'a>>) {
        for pair in members.windows(2) {
            // The place of a member takes in its separator.
            let (end, next) = (pair[0].span().end, pair[1].span().start);
            let gap = &self.text.as_bytes()[end as usize - 1..next as usize];
            if !gap.iter().any(|byte| matches!(byte, b'\n' | b'\r' | b';' | b',')) {
                self.fail("Expected `:`, `;` or a line break in this type.", next);
            }
        }
        walk::walk_ts_signatures(self, members);
    }
}
