//! Joins adjacent texts and interpolations, and turns them into vnodes where they have siblings.
//! Official: `transformText`.

use std::cell::Cell;

use olivine_base::Fix;

use super::Vdom;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::render::ir::{Js, PatchFlag};

pub(super) fn text_constancy(parts: &[Node<'_>]) -> Constancy {
    let values = parts.iter().filter_map(|part| match part {
        Node::Interpolation(interpolation) => Some(interpolation.value.get().constancy),
        _ => None,
    });
    values.min().unwrap_or(Constancy::Stringifiable)
}

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn merge_text(&mut self, parent: Node<'a>) {
        let Some(children) = parent.children().filter(|children| children.iter().any(Node::is_text)) else {
            return;
        };
        let is_content = children.iter().all(Node::is_text) && self.takes_text_content(parent);
        let cells = children.cells();
        let mut kept = 0;
        for run in cells.chunk_by(|a, b| a.get().is_text() && b.get().is_text()) {
            let mut node = run[0].get();
            if node.is_text() {
                let parts = self.arena.collect(run.iter().map(Cell::get));
                let run = &*self.arena.alloc(TextRun { parts, is_vnode: !is_content, id: NodeId::unset() });
                if run.is_vnode {
                    let code = self.text_vnode(parts);
                    self.codes.set_code(&run.id, code);
                }
                node = Node::TextRun(run);
            }
            // `chunk_by` has already looked at every cell that this can overwrite.
            cells[kept].set(node);
            kept += 1;
        }
        children.truncate(kept);
    }

    /// Whether text can be set as the parent's whole content. A directive that runs in the browser may
    /// add nodes of its own, which that would wipe out.
    fn takes_text_content(&self, parent: Node<'a>) -> bool {
        let is_compiled_away = |directive: &Directive<'a>| {
            use DirectiveKind::*;
            matches!(directive.kind, Bind | On | Model | Show | Html | Text | Cloak)
                || self.build.hooks.directive_transform(directive.name).is_some()
        };
        match parent {
            Node::Root(_) => true,
            Node::Element(element) => {
                element.is(ElementKind::Plain)
                    && element.tag.get() != "template"
                    && element.directives().all(is_compiled_away)
                    // Hydration expects such content to have lost its line break, but compares a text node as it is.
                    && !(element.starts_with_dropped_newline()
                        && self.options.target.fixes(Fix::SERVER_LEADING_NEWLINE, element.span.get()))
            }
            _ => false,
        }
    }

    fn text_vnode(&mut self, parts: &'a [Node<'a>]) -> Js<'a> {
        let count = match parts {
            // One space is the function's default.
            [Node::Text(text)] if text.content.get() == " " => 0,
            _ if text_constancy(parts) == Constancy::Dynamic => 2,
            _ => 1,
        };
        self.build.call(Helper::CreateText, &[Js::Text(parts), Js::Flag(PatchFlag::TEXT)][..count])
    }
}
