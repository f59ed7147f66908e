//! Which end tags can be left out of the HTML, because the browser's parser closes the element in the right place.
//! `<p><b>a</b></p>` gives `_template("<p><b>a")`.
//! Official: `canOmitEndTag`.

use super::place::Place;
use crate::arena::Arena;
use crate::ast::{Element, Namespace};
use crate::html::{self, OpenTags};

/// The end tags that the ancestors in the same HTML will write, which might close the wrong element.
#[derive(Clone, Copy)]
pub(super) struct Closers<'a> {
    innermost: Option<&'a Closer<'a>>,
    /// One of them is that of an inline element, which does not close a block inside it.
    has_inline: bool,
    /// Those ancestors in the same HTML, with or without an end tag, that some elements cannot be inside of.
    pub open: OpenTags,
}

struct Closer<'a> {
    tag: &'a str,
    namespace: Namespace,
    outer: Option<&'a Closer<'a>>,
}

impl<'a> Closers<'a> {
    pub const NONE: Self = Self { innermost: None, has_inline: false, open: OpenTags::empty() };

    /// These, and the end tag of `tag`.
    pub fn with(self, arena: &'a Arena, tag: &'a str, namespace: Namespace) -> Self {
        let innermost = Some(&*arena.alloc(Closer { tag, namespace, outer: self.innermost }));
        Self { innermost, has_inline: self.has_inline || html::is_inline_tag(tag), ..self }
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

/// Whether an element for which upstream writes no end tag would stay open, or spoil what follows it in `source`.
pub(super) fn stays_open(element: &Element<'_>, closers: Closers<'_>, source: &str) -> bool {
    let Some(&Closer { tag: closer, namespace, .. }) = closers.innermost else { return false };
    let tag = element.tag.get();
    if html::is_void_tag(tag) {
        return false;
    }
    // Until a form has had its own end tag, the start tag of another is ignored.
    if tag == "form"
        && source.get(element.span.get().end as usize..).is_some_and(|rest| rest.contains("<form"))
    {
        return true;
    }
    let is_foreign = element.namespace != Namespace::Html;
    match closer {
        _ if namespace != Namespace::Html => !is_foreign,
        "caption" | "colgroup" | "table" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr" => false,
        "form" => !matches!(tag, "dd" | "dt" | "li" | "p"),
        // No end tag of HTML reaches out of those that hold HTML again.
        _ if is_foreign => {
            matches!(tag, "annotation-xml" | "desc" | "foreignObject" | "mi" | "mn" | "mo" | "ms" | "mtext")
        }
        "li" => matches!(tag, "ol" | "ul"),
        _ if html::is_heading(closer) => html::is_heading(tag),
        // That of a block closes whatever is open inside it. Any other stops at a block.
        _ => html::ends_paragraph(tag) && !html::ends_paragraph(closer) && closer != "button",
    }
}
