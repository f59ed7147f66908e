//! Copies the content of a component before it is transformed, for the vnode form of its slots.
//! Official: `clone`.

use olivine_base::limits;

use super::Server;
use crate::ast::*;

/// The least code that a node generates, and that each level adds to the indentation of an element.
const NODE_BYTES: usize = 8;
const INDENT_BYTES: usize = 2;

impl<'a> Server<'_, 'a, '_> {
    /// Each enclosing component copies a node again, so the work is bounded by the output limit.
    pub(super) fn copy_component(&mut self, element: &Element<'a>) -> &'a Element<'a> {
        let copy = self.copy_element(element, self.build.cursor.levels.len());
        if self.copied_bytes > limits::OUTPUT_BYTES {
            self.build.report.stop(limits::output_too_large(element.span.get()));
        }
        copy
    }

    fn copy_element(&mut self, element: &Element<'a>, level: usize) -> &'a Element<'a> {
        self.copied_bytes += element.children.len() * NODE_BYTES + level * INDENT_BYTES;
        let arena = self.arena;
        let copy = Element::new(element.tag.get(), element.kind.get(), element.namespace, element.span.get());
        copy.props.set(List::collect(arena, element.props.iter()));
        if level > limits::MARKUP_DEPTH * 4 {
            self.build.report.stop(limits::too_deep("Elements", limits::MARKUP_DEPTH, element.span.get()));
        }
        if !self.build.report.has_stopped {
            copy.children.set(List::collect(
                arena,
                element.children.iter().map(|child| match child {
                    Node::Element(child) => Node::Element(self.copy_element(child, level + 1)),
                    Node::Text(text) => Node::Text(arena.alloc(Text::new(text.content.get(), text.span))),
                    Node::Comment(text) => {
                        Node::Comment(arena.alloc(Text::new(text.content.get(), text.span)))
                    }
                    Node::Interpolation(it) => {
                        Node::Interpolation(arena.alloc(Interpolation::new(it.value.get(), it.span)))
                    }
                    _ => child,
                }),
            ));
        }
        arena.alloc(copy)
    }
}
