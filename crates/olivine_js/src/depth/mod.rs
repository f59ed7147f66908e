//! Keeps deep input from overflowing the stack, or from keeping the parser busy for ever.
//!
//! oxc recurses with no limit, and not only at brackets: `!`, arrows and ternaries chain too. It also
//! reads some brackets twice, at each level of their nesting. So the input is sized up before it is parsed:
//!
//! 1. A count of its [`bytes`] shows that an ordinary script is too small to do harm.
//! 2. For the others, an [`estimate`] from its [`tokens`] bounds the depth and the work, or refuses the script.
//!
//! The parser then gets a stack that is large enough for the bound. The tree's real depth is checked
//! afterwards, which bounds every later walk.

mod bytes;
mod estimate;
mod tokens;

use olivine_base::{Diagnostic, Span, limits, stack};
use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use crate::dialect::Dialect;

const PARSER_BYTES_PER_LEVEL: usize = 2560;
const WALK_BYTES_PER_LEVEL: usize = 1024;

/// Runs a recursive walk over the tree that this crate parsed from `source`, on a stack that is deep
/// enough for it. `walk` must not call into a JavaScript engine, which cannot run on another stack.
pub fn with_stack_for<R>(source: &str, walk: impl FnOnce() -> R) -> Result<R, Diagnostic> {
    stack::with_room(source.len().min(limits::SCRIPT_DEPTH) * WALK_BYTES_PER_LEVEL, walk)
}

/// Runs `parse` on a deep enough stack, then `walk`s its tree if that could be deeper than `most_levels`.
pub(crate) fn guarded<T>(
    source: &str,
    dialect: Dialect,
    most_levels: usize,
    parse: impl FnOnce() -> Result<T, Diagnostic>,
    walk: impl FnOnce(&mut DepthGauge, &T),
) -> Result<T, Diagnostic> {
    let levels = match bytes::levels_if_harmless(source.as_bytes(), dialect) {
        Some(levels) => levels,
        None => estimate::levels(source, dialect)?,
    };
    stack::with_room(levels * PARSER_BYTES_PER_LEVEL, || {
        let tree = parse()?;
        let mut gauge = DepthGauge { most_levels, depth: 0, too_deep_at: None };
        if levels > most_levels {
            walk(&mut gauge, &tree);
        }
        gauge.too_deep_at.map_or(Ok(tree), |offset| Err(too_deep(offset)))
    })?
}

fn too_deep(offset: u32) -> Diagnostic {
    limits::too_deep("Expressions and statements", limits::SCRIPT_DEPTH, Span::at(offset))
}

/// Finds the first node that lies past the depth limit.
pub(crate) struct DepthGauge {
    most_levels: usize,
    depth: usize,
    too_deep_at: Option<u32>,
}

impl<'a> Visit<'a> for DepthGauge {
    /// The parser builds a long `a + b + c` in a loop, and WebAssembly has no stack to walk all of it.
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.too_deep_at.is_none() {
            walk::walk_expression(self, expression);
        }
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        self.depth += 1;
        if self.depth > self.most_levels && self.too_deep_at.is_none() {
            self.too_deep_at = Some(node.span().start);
        }
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.depth -= 1;
    }
}
