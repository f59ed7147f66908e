//! Keeps recursion off the end of the thread's stack, whatever its size.
//!
//! Code that stays in Rust moves to a larger stack, with [`with_room`]. A JavaScript engine cannot run
//! on another stack, so code that may call back into one asks [`has_room`], and refuses what does not fit.

use crate::{Diagnostic, Span, limits};

/// Frames are this much larger without optimisation.
const UNOPTIMIZED_FACTOR: usize = if cfg!(debug_assertions) { 4 } else { 1 };
/// Room for the frames above and below a recursion.
const MARGIN: usize = 64 << 10;
/// Nesting up to here fits in the margin that every host leaves, so ordinary files never ask.
const SHALLOW: usize = 16;
/// The most that any stage of a template compiler takes for one level of elements: a component with `v-if` and
/// `v-for`, on the server. These frames grow less than others without optimisation.
const BYTES_PER_ELEMENT: usize = if cfg!(debug_assertions) { 2048 } else { 5632 };

const fn with_margin(bytes: usize) -> usize {
    bytes.saturating_mul(UNOPTIMIZED_FACTOR).saturating_add(MARGIN)
}

/// Runs `work` on a stack with room for `bytes` of optimised frames. Untouched pages cost nothing.
#[inline]
pub fn with_room<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    platform::with_room(with_margin(bytes), work)
}

/// Runs `work` on a stack that has room for the deepest markup.
pub fn with_room_for_markup<R>(work: impl FnOnce() -> R) -> R {
    with_room(limits::MARKUP_DEPTH * BYTES_PER_ELEMENT + MARGIN, work)
}

/// Whether this stack has room for `bytes` more of optimised frames. A recursion may ask for 0 at each step.
#[inline]
pub fn has_room(bytes: usize) -> bool {
    platform::remaining().is_none_or(|remaining| remaining >= with_margin(bytes))
}

/// Whether the stages after the parser have room for `depth` levels of elements.
#[inline]
pub fn has_room_for_elements(depth: usize) -> bool {
    depth <= SHALLOW || has_room(depth * BYTES_PER_ELEMENT)
}

/// The error for `what` (such as "Elements") nesting past the `depth` that this stack has room for.
#[cold]
pub fn too_deep(what: &str, depth: usize, span: Span) -> Diagnostic {
    let message =
        format!("{what} nest deeper than the limit of {depth} levels that this thread's small stack sets.");
    Diagnostic::error(message, span)
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    pub use stacker::remaining_stack as remaining;

    #[inline]
    pub fn with_room<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
        stacker::maybe_grow(bytes, bytes, work)
    }
}

/// WebAssembly can neither see nor switch its call stack. An overflow traps, and the JavaScript side recovers.
#[cfg(target_family = "wasm")]
mod platform {
    pub fn remaining() -> Option<usize> {
        None
    }

    pub fn with_room<R>(_bytes: usize, work: impl FnOnce() -> R) -> R {
        work()
    }
}
