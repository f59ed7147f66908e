//! `v-once`.
//!
//! The official code keeps the vnode in one slot of the cache, where no block tracks it. That does not do for the
//! root of a branch, which has to be swapped for another, nor in a loop, where each row has a vnode of its own.
//! Those become `withMemo([], …)`, which is the same as `v-once` to users, and which blocks do track.

use olivine_base::{Fix, Span};

use super::Vdom;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::*;
use crate::helpers::Helper;
use crate::render::ir::{Body, CacheKind, Function, Js};

/// The function that renders `code`, if that is a `v-once` in the form of `withMemo`.
pub(crate) fn render_of_once(code: Js<'_>) -> Option<&Function<'_>> {
    match code.as_call_of(Helper::WithMemo)?.arguments {
        // A user's `v-memo` has an expression here.
        [Js::Array(_), Js::Function(render), ..] => Some(render),
        _ => None,
    }
}

fn has_component(node: Node<'_>) -> bool {
    match node {
        Node::Element(element) if element.is(ElementKind::Component) => true,
        Node::If(conditional) => conditional.branches().map(Node::Branch).any(has_component),
        _ => node.children().is_some_and(|children| children.iter().any(has_component)),
    }
}

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn render_once(&mut self, node: Node<'a>) {
        let Some(id) = node.id() else { return };
        let code = if let Node::If(conditional) = node {
            Some(Js::Branches(conditional))
        } else {
            self.codes.code(id)
        };
        let Some(code) = code else { return };
        let takes_key = self.takes_key_of_parent(node);
        let is_per_row = self.build.scope.loop_depth > 0
            && self.differs_by_row(node)
            && (takes_key || self.options.target.fixes(Fix::ONCE_IN_LOOP, node.span()));
        if takes_key || is_per_row {
            let memo = self.memo_for_once(code, is_per_row || (takes_key && self.build.scope.loop_depth > 0));
            self.codes.set_code(id, memo);
        } else if let Node::If(_) = node {
            self.codes.entry(id).once = Some(self.build.next_cache_slot());
        } else {
            self.codes.set_code(id, self.build.cache(code, CacheKind::Once));
        }
    }

    /// Whether `node` is a branch, or the block that stands for a branch or a keyed row.
    fn takes_key_of_parent(&mut self, node: Node<'a>) -> bool {
        let siblings = self.build.cursor.siblings();
        let takes_key = match (node, siblings.parent) {
            (Node::Branch(_), _) => return true,
            (Node::Element(_) | Node::For(_), Node::Branch(_)) => true,
            (Node::Element(_), Node::For(each)) => each.element.prop("key").is_some(),
            _ => false,
        };
        takes_key && siblings.iter().nth(1).is_none()
    }

    /// Rows can share the vnode of elements that use no variable, but not the instance of a component.
    fn differs_by_row(&self, node: Node<'a>) -> bool {
        let nodes = match node {
            Node::Branch(branch) => branch.children.share(),
            _ => List::new(self.arena, &[node]),
        };
        !self.options.prefixes() || self.build.scope.is_used_in(&nodes) || has_component(node)
    }

    fn memo_for_once(&mut self, code: Js<'a>, is_per_row: bool) -> Js<'a> {
        self.build.module.helpers.remove(Helper::SetBlockTracking);
        if let Js::VNode(vnode) = code {
            self.make_block(vnode);
        }
        let mut slot = Js::Number(self.build.next_cache_slot());
        let mut dependencies = self.arena.vec(0);
        if is_per_row {
            let mut path = ArenaVec::from_iter_in([slot], &self.arena);
            let mut is_in_slot = false;
            for level in &self.build.cursor.levels {
                match level.parent {
                    Node::For(each) => {
                        let depth = path.len() as u32;
                        self.codes.entry(&each.id).row_depth = Some(depth);
                        path.push(Js::Raw(self.arena.numbered("_row", depth as usize)));
                    }
                    Node::Element(element) => is_in_slot |= element.is(ElementKind::Component),
                    _ => {}
                }
            }
            slot = self.build.concat(&[Js::Array(path.into_arena_slice()), Js::Raw(".join(\"\\0\")")]);
            // The runtime forgets a row that is removed, but not inside a slot. There the next row of that key or
            // index could be of another item.
            if is_in_slot {
                dependencies.extend(self.build.scope.names().iter().copied().map(Js::Raw));
            }
        }
        let render = Js::Function(self.build.function(&[], Body::Value(code), false, Span::default()));
        let dependencies = Js::Array(dependencies.into_arena_slice());
        self.build.call(Helper::WithMemo, &[dependencies, render, Js::Raw("_cache"), slot])
    }

    /// The parameters of a loop's function. If a `v-once` inside has to tell the rows apart, the last one does so:
    /// `(item, __, ___, _cached, _row1 = (item.id)?.toString())`.
    pub(super) fn row_parameters(
        &self,
        each: &For<'a>,
        key: Option<Js<'a>>,
        last: Option<&'a str>,
    ) -> ArenaVec<'a, Js<'a>> {
        let Some(depth) = self.codes.get(&each.id).and_then(|row| row.row_depth) else {
            return self.build.loop_parameters(each.head, last);
        };
        let mut parameters = self.build.loop_parameters(each.head, Some("_cached"));
        let row = match key {
            Some(key) => self.build.concat(&[Js::Raw("("), key, Js::Raw(")?.toString()")]),
            None => self.build.concat(&[parameters[2], Js::Raw(" ?? "), parameters[1]]),
        };
        let name = self.arena.numbered("_row", depth as usize);
        parameters.push(self.build.concat(&[Js::Raw(name), Js::Raw(" = "), row]));
        parameters
    }
}
