//! The syntax errors that only an analysis of scopes finds, such as a stray `continue` or `let q; { var q }`.
//!
//! The compiler leaves most of these to the bundler, which has to look for them anyway. No bundler follows the command.

use olivine::{Diagnostic, Span, with_arena};
use olivine_js::{Allocator, Dialect};
use olivine_sfc::descriptor::{Descriptor, ParseOptions};
use olivine_sfc::script::ScriptLang;
use oxc_ast::AstKind;
use oxc_ast::ast::Program;
use oxc_ast_visit::Visit;
use oxc_semantic::SemanticBuilder;
use oxc_span::GetSpan;

/// The code of a syntax error in a script.
const SYNTAX_ERROR: u16 = 1001;

/// Parses `code`, or gives its first error of either kind.
pub(super) fn parse<'a>(
    allocator: &'a Allocator,
    code: &'a str,
    dialect: Dialect,
) -> Result<&'a Program<'a>, Diagnostic> {
    let program = olivine_js::parse_program(allocator, code, Dialect { for_semantic: true, ..dialect })?;
    let program = &*allocator.alloc(program);
    let mut misplaced = Misplaced::default();
    let errors = olivine_js::with_stack_for(code, || {
        misplaced.visit_program(program);
        SemanticBuilder::new().with_check_syntax_error(true).build(program).diagnostics
    })?;
    let errors = errors.iter().map(|error| {
        // Of two declarations of one name, the later is the mistake.
        let last = error.labels.iter().max_by_key(|label| label.offset());
        (last.map_or(Span::at(0), |it| Span::new(it.offset(), it.offset() + it.len())), &*error.message)
    });
    match errors.chain(misplaced.first).min_by_key(|(place, _)| place.start) {
        Some((place, message)) => Err(Diagnostic::error(message, place).with_code(SYNTAX_ERROR)),
        None => Ok(program),
    }
}

/// The first error of each script of a Vue 3 component. The official compiler reads each as a module of its own.
pub(super) fn errors_in_scripts(source: &str) -> Vec<Diagnostic> {
    with_arena(|arena| {
        let blocks = Descriptor::parse(arena, source, &ParseOptions::default(), &Default::default());
        let scripts = [blocks.script, blocks.script_setup].into_iter().flatten();
        let errors = scripts.filter_map(|block| {
            let dialect = ScriptLang::from_attribute(block.lang())?.dialect();
            let error = parse(&Allocator::default(), block.span.slice(source), dialect).err()?;
            Some(error.shifted(block.span.start))
        });
        errors.collect()
    })
}

/// Finds the statements that `oxc_semantic` lets pass: a jump out of an arrow function, and in TypeScript an `import`
/// or `export` inside a block.
#[derive(Default)]
struct Misplaced<'a> {
    ancestors: Vec<AstKind<'a>>,
    first: Option<(Span, &'static str)>,
}

impl<'a> Visit<'a> for Misplaced<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let is_at_top =
            matches!(self.ancestors.last(), Some(AstKind::Program(_) | AstKind::TSModuleBlock(_)));
        if node.is_module_declaration() && !is_at_top {
            self.first.get_or_insert((
                node.span().into(),
                "This statement must be at the top level of the module.",
            ));
        }
        self.ancestors.push(node);
        let (label, span, is_break) = match node {
            AstKind::BreakStatement(it) => (&it.label, it.span, true),
            AstKind::ContinueStatement(it) => (&it.label, it.span, false),
            _ => return,
        };
        let ends_search = |outer: &&AstKind| match (outer, label) {
            (AstKind::ArrowFunctionExpression(_), _) => true,
            (AstKind::LabeledStatement(it), Some(label)) => it.label.name == label.name,
            (AstKind::SwitchStatement(_), None) => is_break,
            _ => label.is_none() && outer.is_iteration_statement(),
        };
        if let Some(AstKind::ArrowFunctionExpression(_)) = self.ancestors.iter().rfind(ends_search) {
            self.first.get_or_insert((span.into(), "This statement cannot jump out of its function."));
        }
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.ancestors.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place_of_error(code: &str) -> Option<u32> {
        Some(parse(&Allocator::default(), code, Dialect::JS).err()?.span?.start)
    }

    #[test]
    fn the_later_declaration_is_the_error() {
        assert_eq!(place_of_error("let q; { var q }"), Some(13));
    }

    #[test]
    fn a_jump_stays_inside_its_function() {
        assert_eq!(place_of_error("for (;;) f(() => { break })"), Some(19));
        assert_eq!(place_of_error("f(() => { for (;;) break })"), None);
    }
}
