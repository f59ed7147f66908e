//! Which end tags can be left out of the HTML, because the browser's parser closes the element in the right place.
//! `<p><b>a</b></p>` gives `_template("<p><b>a")`.
//! Official: `canOmitEndTag`.

use super::place::Place;
use crate::arena::Arena;
use crate::html;

/// The end tags that the ancestors in the same HTML will write, which might close the wrong element.
#[derive(Clone, Copy)]
pub(super) struct Closers<'a> {
    innermost: Option<&'a Closer<'a>>,
    /// One of them is that of an inline element, which does not close a block inside it.
    has_inline: bool,
}

struct Closer<'a> {
    tag: &'a str,
    outer: Option<&'a Closer<'a>>,
}

impl<'a> Closers<'a> {
    pub const NONE: Self = Self { innermost: None, has_inline: false };

    /// These, and the end tag of `tag`.
    pub fn with(self, arena: &'a Arena, tag: &'a str) -> Self {
        let innermost = Some(&*arena.alloc(Closer { tag, outer: self.innermost }));
        Self { innermost, has_inline: self.has_inline || html::is_inline_tag(tag) }
    }

    fn has(self, tag: &str) -> bool {
        std::iter::successors(self.innermost, |closer| closer.outer).any(|closer| closer.tag == tag)
    }
}

pub(super) fn needs_end_tag(tag: &str, place: &Place<'_>) -> bool {
    if place.is_at_top || html::is_void_tag(tag) {
        return false;
    }
    if !place.is_last {
        return true;
    }
    let stays_open = html::needs_own_end_tag(tag) || html::is_formatting_tag(tag);
    let closers = place.closers;
    (closers.innermost.is_some() && (stays_open || closers.has(tag)))
        || (closers.has_inline && html::is_block_tag(tag))
        || (!place.is_rightmost && (stays_open || tag == place.parent.tag))
}
