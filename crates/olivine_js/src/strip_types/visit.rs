//! The walk: blanks the types in statements, functions and expressions, and notes which names are used.

use std::cell::Cell;

use oxc_allocator::Vec as ArenaVec;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::{ScopeFlags, ScopeId};

use super::Stripper;
use super::containers::Siblings;

/// Whether a statement declares only types, and so leaves no code.
pub(super) fn is_erased(statement: &Statement) -> bool {
    match statement {
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            other => matches!(other, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_)),
        },
        Statement::TSNamespaceExportDeclaration(_) => true,
        _ => declaration_of(statement).is_some_and(|declaration| match declaration {
            Declaration::VariableDeclaration(variables) => variables.declare,
            Declaration::FunctionDeclaration(function) => function.body.is_none(),
            Declaration::ClassDeclaration(class) => class.declare,
            Declaration::TSEnumDeclaration(declaration) => declaration.declare,
            Declaration::TSNamespaceDeclaration(namespace) => holds_only_types(namespace),
            Declaration::TSImportEqualsDeclaration(alias) => alias.import_kind.is_type(),
            _ => true,
        }),
    }
}

fn holds_only_types(namespace: &TSNamespaceDeclaration) -> bool {
    namespace.declare
        || match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
            TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_erased),
        }
}

/// The declaration that a statement is, with or without `export`.
pub(super) fn declaration_of<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}

impl<'a> Stripper<'a> {
    /// `inner as T` or `inner satisfies T`.
    fn cast(&mut self, whole: Span, inner: &Expression<'a>, keyword: &str) {
        self.visit_expression(inner);
        let keyword = self.edits.find(inner.span().end, keyword);
        self.edits.blank(Span::new(keyword.start, whole.end));
    }
}

impl<'a> Visit<'a> for Stripper<'a> {
    fn enter_scope(&mut self, _: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.open_scope();
    }

    fn leave_scope(&mut self) {
        self.close_scope();
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if self.is_tracked(it.name.as_str()) {
            self.scope().used.insert(it.name.as_str());
        }
    }

    // A `var` counts for its own block only. At worst, that keeps an import which could have gone.
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        if self.is_tracked(it.name.as_str()) {
            self.scope().declared.insert(it.name.as_str());
        }
    }

    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        self.statements(it, None);
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        if is_erased(it) {
            return self.edits.overwrite(it.span(), ";");
        }
        if !self.container(it, &mut Siblings::default(), None) {
            walk::walk_statement(self, it);
            self.edits.terminate(it.span());
        }
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        // Default values of parameters do not see the body's names.
        self.open_scope();
        walk::walk_function_body(self, it);
        self.close_scope();
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind.is_using() && !self.options.keeps_using {
            let message = "`using` is not rewritten for older engines. If yours have it, set the tsconfig's target to ESNext.";
            self.refuse(message, it.span);
        }
        walk::walk_variable_declaration(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if it.definite {
            self.edits.blank(self.edits.find(it.id.span().end, "!"));
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        if it.has_modifier() && it.decorators.is_empty() {
            self.edits.blank(Span::new(it.span.start, it.pattern.span().start));
        }
        if it.optional {
            self.edits.blank(self.edits.find(it.pattern.span().end, "?"));
        }
        walk::walk_formal_parameter(self, it);
    }

    // No line may break after `async` or `return`, or before `=>`. Where a type of several lines stood
    // there, the parenthesis beside it moves across it.
    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let params = it.params.span;
        if let Some(types) = &it.type_parameters {
            let opening = Span::new(types.span.start, params.start + 1);
            match self.edits.has_line_break(opening) {
                true => self.edits.overwrite(opening, "("),
                false => self.edits.blank(types.span),
            }
        }
        self.open_scope();
        self.visit_formal_parameters(&it.params);
        if let Some(result) = &it.return_type {
            let closing = Span::new(params.end - 1, result.span.end);
            if self.edits.has_line_break(closing) {
                self.edits.blank(closing);
                self.edits.insert(closing.end, ")");
            } else {
                self.edits.blank(result.span);
            }
        }
        self.visit_arrow_function_body(&it.body);
        self.close_scope();
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.class(it);
    }

    fn visit_class_element(&mut self, it: &ClassElement<'a>) {
        self.class_member(it);
    }

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        self.refuse(
            "Decorators do not run as plain JavaScript: compile this file with a bundler or `tsc`.",
            it.span,
        );
    }

    fn visit_ts_as_expression(&mut self, it: &TSAsExpression<'a>) {
        self.cast(it.span, &it.expression, "as");
    }

    fn visit_ts_satisfies_expression(&mut self, it: &TSSatisfiesExpression<'a>) {
        self.cast(it.span, &it.expression, "satisfies");
    }

    // The parentheses keep `() => <T>{}` an object, and `return <T>` joined to the next line.
    fn visit_ts_type_assertion(&mut self, it: &TSTypeAssertion<'a>) {
        let end = self.edits.find(it.type_annotation.span().end, ">").end;
        self.edits.overwrite(Span::new(it.span.start, end), "(");
        self.visit_expression(&it.expression);
        self.edits.insert(it.span.end, ")");
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.visit_expression(&it.expression);
        self.edits.blank(Span::new(it.span.end - 1, it.span.end));
    }

    fn visit_ts_this_parameter(&mut self, it: &TSThisParameter<'a>) {
        self.edits.blank_item(it.span);
    }

    fn visit_ts_type_annotation(&mut self, it: &TSTypeAnnotation<'a>) {
        self.edits.blank(it.span);
    }

    fn visit_ts_type_parameter_declaration(&mut self, it: &TSTypeParameterDeclaration<'a>) {
        self.edits.blank(it.span);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, it: &TSTypeParameterInstantiation<'a>) {
        self.edits.blank(it.span);
    }

    fn visit_ts_class_implements(&mut self, _: &TSClassImplements<'a>) {}

    fn visit_ts_import_equals_declaration(&mut self, it: &TSImportEqualsDeclaration<'a>) {
        self.alias(it);
    }

    fn visit_ts_export_assignment(&mut self, it: &TSExportAssignment<'a>) {
        self.refuse("`export =` is CommonJS: write `export default`.", it.span);
    }
}
