//! The comments that turn the optimiser off. They are read from the source, since production builds drop comments.

use olivine_base::Span;

use crate::ast::{Children, Node, Root};

const FOR_ELEMENT: &str = "olivine-no-optimize";
const FOR_FILE: &str = "olivine-no-optimize-file";

/// The elements that follow such a comment.
pub(super) struct OptOut(Vec<Span>);

impl OptOut {
    /// `None` if the optimiser is off for the whole file.
    pub fn of(root: &Root<'_>) -> Option<Self> {
        let source = root.source;
        let mut starts = Vec::new();
        for at in memchr::memmem::find_iter(source.as_bytes(), FOR_ELEMENT) {
            let comment =
                source[at..].split_once("-->").filter(|_| source[..at].trim_end().ends_with("<!--"));
            let Some((text, rest)) = comment else { continue };
            match text.split(|c: char| c.is_whitespace() || c == ':').next() {
                Some(FOR_FILE) => return None,
                Some(FOR_ELEMENT) => starts.push((source.len() - rest.trim_start().len()) as u32),
                _ => {}
            }
        }
        let mut elements = Vec::new();
        if !starts.is_empty() {
            find_elements(&root.children, &starts, &mut elements);
        }
        Some(Self(elements))
    }

    /// Whether `place` is in one of the elements. Code that the compiler made up has no place.
    pub fn covers(&self, place: Span) -> bool {
        let before = &self.0[..self.0.partition_point(|element| element.start <= place.start)];
        place.start < place.end && before.last().is_some_and(|element| place.end <= element.end)
    }
}

/// Adds the places of the outermost elements that have one of the `starts`, in order.
fn find_elements(children: &Children<'_>, starts: &[u32], out: &mut Vec<Span>) {
    let mut visit = |span: Span, children: Option<&Children<'_>>| match starts.binary_search(&span.start) {
        Ok(_) => out.push(span),
        Err(_) => children.into_iter().for_each(|children| find_elements(children, starts, out)),
    };
    for node in children.iter() {
        match node {
            Node::If(conditional) => conditional.branches().for_each(|it| visit(it.span, Some(&it.children))),
            Node::For(each) => visit(each.element.span.get(), Some(&each.children)),
            _ => visit(node.span(), node.children()),
        }
    }
}
