//! Keeps recursion off the end of the thread's stack, whatever its size.
//!
//! Code that stays in Rust moves to a larger stack, with [`with_room`]. A JavaScript engine cannot run
//! on another stack, so code that may call back into one asks [`has_room`], and refuses what does not fit.

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::span::Span;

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

/// Runs `work` on a stack with room for `bytes` of optimised frames. Untouched pages cost no memory, but they do
/// take address space, and it is an error if the process cannot have that.
#[inline]
pub fn with_room<R>(bytes: usize, work: impl FnOnce() -> R) -> Result<R, Diagnostic> {
    platform::with_room(with_margin(bytes), work)
}

/// Runs `work` on a stack that has room for the deepest markup.
pub fn with_room_for_markup<R>(work: impl FnOnce() -> R) -> Result<R, Diagnostic> {
    with_room(limits::MARKUP_DEPTH * BYTES_PER_ELEMENT + MARGIN, work)
}

/// Whether this stack has room for `bytes` more of optimised frames. A recursion may ask for 0 at each step.
#[inline]
pub fn has_room(bytes: usize) -> bool {
    platform::remaining().is_none_or(|remaining| remaining >= with_margin(bytes))
}

/// Whether the process could reserve `bytes` more of address space, which `ulimit -v` may forbid.
#[cfg(not(target_family = "wasm"))]
pub fn has_address_space(bytes: usize) -> bool {
    memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok()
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

    use crate::{Diagnostic, Span};

    /// What a new stack must leave for the heap, since a failed allocation ends the process.
    const HEAP_BYTES: usize = 64 << 20;

    #[inline]
    pub fn with_room<R>(bytes: usize, work: impl FnOnce() -> R) -> Result<R, Diagnostic> {
        if remaining().is_some_and(|remaining| remaining >= bytes) {
            return Ok(work());
        }
        check_new_stack(bytes)?;
        Ok(stacker::grow(bytes, work))
    }

    /// `stacker` panics if it cannot map a stack.
    #[cold]
    fn check_new_stack(bytes: usize) -> Result<(), Diagnostic> {
        if memmap2::MmapMut::map_anon(bytes.saturating_add(HEAP_BYTES)).is_ok() {
            return Ok(());
        }
        let size = bytes.div_ceil(1 << 20);
        let message =
            format!("There is not enough memory for the stack of {size} MiB that this code may need.");
        Err(Diagnostic::error(message, Span::at(0)))
    }
}

/// WebAssembly can neither see nor switch its call stack. An overflow traps, and the JavaScript side recovers.
#[cfg(target_family = "wasm")]
mod platform {
    pub fn remaining() -> Option<usize> {
        None
    }

    pub fn with_room<R>(_bytes: usize, work: impl FnOnce() -> R) -> Result<R, crate::Diagnostic> {
        Ok(work())
    }
}
