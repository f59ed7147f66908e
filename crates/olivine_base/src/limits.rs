//! The limits on input and output. `docs/limits.md` states them for users.

use crate::diagnostic::Diagnostic;
use crate::span::Span;
use crate::stack;

/// The largest source text, in bytes.
pub const SOURCE_BYTES: usize = 16 << 20;
/// The most code that one compilation writes, in bytes.
pub const OUTPUT_BYTES: usize = 64 << 20;
/// How deep elements may nest.
pub const MARKUP_DEPTH: usize = 300;
/// How many `v-model`s, `v-if`s and `v-else`s one element may have. Each of them looks at all its props.
pub const EXCLUSIVE_DIRECTIVES: usize = 64;
/// How deep the syntax tree of a script or an expression may be. `a + b + c` is two levels deep.
pub const SCRIPT_DEPTH: usize = 4096;
/// The most words and punctuation marks in one script or expression.
pub const SCRIPT_TOKENS: usize = 2_000_000;
/// How many times over the parser may have to read a script, where it must try brackets in several ways.
pub const SCRIPT_READINGS: usize = 16;
/// How deep the resolution of one TypeScript type may go.
pub const TYPE_DEPTH: usize = 300;
/// How much work the types of one component may take. A few lines can describe exponentially many keys.
pub const TYPE_STEPS: usize = 5_000_000;
/// How deep CSS rules, or the brackets of one selector, may nest.
pub const CSS_DEPTH: usize = 300;
/// The most memory that a thread keeps for its next file, so that a huge one does not pin its memory.
pub const KEPT_BYTES: usize = 8 << 20;

/// Refuses a source text that is larger than [`SOURCE_BYTES`].
pub fn check_source_size(source: &str) -> Result<(), Diagnostic> {
    if source.len() <= SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("The source is larger than the limit of {} MiB.", SOURCE_BYTES >> 20);
    Err(Diagnostic::error(message, Span::at(0)))
}

/// Refuses to open an element inside `depth` others, if that is past [`MARKUP_DEPTH`] or the stack.
#[inline]
pub fn check_markup_depth(depth: usize, span: Span) -> Result<(), Diagnostic> {
    if depth >= MARKUP_DEPTH {
        Err(too_deep("Elements", MARKUP_DEPTH, span))
    } else if stack::has_room_for_elements(depth) {
        Ok(())
    } else {
        Err(stack::too_deep("Elements", depth, span))
    }
}

/// The error for `what` (such as "Elements") nesting past `limit` at `span`.
pub fn too_deep(what: &str, limit: usize, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} nest deeper than the limit of {limit} levels."), span)
}

/// The error for output that has grown past [`OUTPUT_BYTES`] while compiling `span`.
pub fn output_too_large(span: Span) -> Diagnostic {
    let message = format!("The generated code is larger than the limit of {} MiB.", OUTPUT_BYTES >> 20);
    Diagnostic::error(message, span)
}
