//! The blocks of the branches of a `v-if`.

use olivine_base::Span;

use super::Vdom;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::render::ir::{Js, PatchFlag};

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn build_branch(&mut self, branch: &'a Branch<'a>) {
        let number = self.build.cursor.siblings().next_branch_key;
        self.build.cursor.siblings().next_branch_key += 1;
        let key = self
            .build
            .code(self.arena.numbered("", number as usize), Constancy::Cacheable, Span::default())
            .into();

        let code =
            branch.children.only().and_then(|only| self.key_branch_root(only, key)).unwrap_or_else(|| {
                let single_root = if branch.is_template {
                    PatchFlag::empty()
                } else {
                    self.single_root_flag(&branch.children)
                };
                Js::VNode(self.fragment(
                    Some(key),
                    Js::Nodes(&branch.children),
                    PatchFlag::STABLE_FRAGMENT | single_root,
                    branch.span,
                ))
            });
        self.codes.set_code(&branch.id, code);
        if branch.condition.is_some() {
            self.build.helper(Helper::CreateComment);
        }
    }

    /// Makes `node` the block of its branch, if it can take the key itself. A cached node cannot.
    fn key_branch_root(&mut self, node: Node<'a>, key: Js<'a>) -> Option<Js<'a>> {
        let id = match node {
            Node::Element(element) => &element.id,
            Node::For(each) => &each.id,
            _ => return None,
        };
        let code = self.codes.code(id)?;
        if let Some(vnode) = super::keys::vnode_through_memo(code) {
            self.make_block(vnode);
            self.give_key(Js::VNode(vnode), key);
        } else {
            let keyed = self.give_key(code, key)?;
            self.codes.set_code(id, keyed);
        }
        self.codes.code(id)
    }
}
