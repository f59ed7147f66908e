//! Top-level `await`: Vue has to restore the current component after each one.

use olivine_base::Diagnostic;
use olivine_base::text::is_word_byte;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

use super::semicolons::ends_in_expression;
use super::state::Setup;

/// Whether `text` has the word `await`, in code or not.
pub(super) fn mentions_await(text: &str) -> bool {
    let is_boundary =
        |at: Option<usize>| !at.and_then(|at| text.as_bytes().get(at)).is_some_and(|&it| is_word_byte(it));
    memchr::memmem::find_iter(text.as_bytes(), b"await")
        .any(|at| is_boundary(at.checked_sub(1)) && is_boundary(Some(at + 5)))
}

impl<'a> Setup<'a, '_> {
    pub(super) fn wrap_awaits(&mut self, statement: &Statement<'a>) -> Result<(), Diagnostic> {
        let text = self.script.text(statement);
        // The body of a function is not at the top level.
        if !matches!(statement, Statement::FunctionDeclaration(_)) && mentions_await(text) {
            let mut visitor = Awaits { setup: self, separated: None, blocks: 0, discarded: None };
            olivine_js::with_stack_for(text, || visitor.visit_listed(statement, true))?;
        }
        Ok(())
    }
}

struct Awaits<'a, 'c, 's> {
    setup: &'s mut Setup<'a, 'c>,
    /// The start of the latest statement that follows another, and so must not start with `(`.
    separated: Option<u32>,
    /// How many blocks have been entered.
    blocks: u32,
    /// The latest expression that is a whole statement.
    discarded: Option<Span>,
}

impl<'a> Awaits<'a, '_, '_> {
    fn visit_listed(&mut self, statement: &Statement<'a>, may_follow_another: bool) {
        self.separated = may_follow_another.then(|| statement.span().start);
        self.visit_statement(statement);
    }

    /// Older releases know only the block that they entered last. Elsewhere a semicolon is written if it is needed.
    fn visit_list(&mut self, statements: &[Statement<'a>], block: Option<u32>) {
        let mut previous = None;
        for statement in statements {
            let is_known = block == Some(self.blocks) || self.setup.options.target.separates_every_await();
            let before = previous.replace(statement);
            self.visit_listed(
                statement,
                before.is_some_and(|it| is_known || ends_in_expression(self.setup.script, it)),
            );
        }
    }
}

impl<'a> VisitJs<'a> for Awaits<'a, '_, '_> {
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}

    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        self.blocks += 1;
        self.visit_list(statements, Some(self.blocks));
    }

    fn visit_switch_case(&mut self, case: &SwitchCase<'a>) {
        case.test.iter().for_each(|test| self.visit_expression(test));
        self.visit_list(&case.consequent, None);
    }

    fn visit_expression_statement(&mut self, statement: &ExpressionStatement<'a>) {
        self.discarded = Some(statement.expression.span());
        walk_js::walk_expression_statement(self, statement);
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        self.setup.is_async |= statement.r#await;
        walk_js::walk_for_of_statement(self, statement);
    }

    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        self.setup.is_async |= declaration.kind == VariableDeclarationKind::AwaitUsing;
        walk_js::walk_variable_declaration(self, declaration);
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        let Setup { script, editor, helpers, is_async, .. } = self.setup;
        *is_async = true;
        helpers.add("withAsyncContext");
        let start = script.next_token(expression.span.start + "await".len() as u32);
        let argument = script.text(&Span::new(start, expression.span.end));
        // After `=>`, a brace would open a block.
        let (open, close) = if argument.starts_with('{') { ("(", ")") } else { ("", "") };
        let opening = [
            if self.separated == Some(expression.span.start) { ";" } else { "" },
            "(\n  ([__temp,__restore] = _withAsyncContext(",
            if mentions_await(argument) { "async () => " } else { "() => " },
            open,
        ];
        editor.replace(script.between(expression.span.start, start), opening.concat());
        let is_discarded = self.discarded == Some(expression.span);
        // The inner of two that end together closes first.
        walk_js::walk_await_expression(self, expression);
        let closing = match is_discarded {
            true => ")),\n  await __temp,\n  __restore()\n)",
            false => ")),\n  __temp = await __temp,\n  __restore(),\n  __temp\n)",
        };
        self.setup.editor.insert_after(self.setup.script.span(expression).end, [close, closing].concat());
    }
}
