//! Makes vnodes and blocks, and counts the helpers that they use.
//! Official: `createVNodeCall`, `convertToBlock`.

use std::cell::Cell;

use olivine_base::Span;

use super::Vdom;
use crate::helpers::Helper;
use crate::render::ir::*;

impl<'a> VNode<'a> {
    pub(super) fn new(tag: Js<'a>, span: Span) -> Self {
        Self {
            tag,
            props: Cell::new(None),
            children: Cell::new(None),
            flag: Cell::default(),
            dynamic_props: Cell::new(None),
            directives: None,
            is_block: Cell::new(false),
            disables_tracking: false,
            is_component: false,
            needs_patch: false,
            requires_block: false,
            span,
        }
    }
}

impl<'a> Vdom<'_, 'a, '_> {
    fn factory(&self, is_block: bool, is_component: bool) -> Helper {
        Helper::vnode_factory(is_block, is_component || self.options.ssr)
    }

    /// Counts the helpers that make a vnode of this kind.
    pub(super) fn use_factory(&mut self, is_block: bool, is_component: bool) {
        if is_block {
            self.build.helper(Helper::OpenBlock);
        }
        self.build.helper(self.factory(is_block, is_component));
    }

    pub(super) fn vnode(&mut self, vnode: VNode<'a>) -> &'a VNode<'a> {
        self.use_factory(vnode.is_block.get(), vnode.is_component);
        if vnode.directives.is_some() {
            self.build.helper(Helper::WithDirectives);
        }
        self.arena.alloc(vnode)
    }

    pub(super) fn fragment(
        &mut self,
        key: Option<Js<'a>>,
        children: Js<'a>,
        flag: PatchFlag,
        span: Span,
    ) -> &'a VNode<'a> {
        let tag = Js::Raw(self.build.helper(Helper::Fragment));
        self.vnode(VNode {
            props: Cell::new(key.map(|key| self.build.object(&[self.build.property("key", key)]))),
            children: Cell::new(Some(children)),
            flag: Cell::new(flag),
            is_block: Cell::new(true),
            disables_tracking: !flag.contains(PatchFlag::STABLE_FRAGMENT),
            ..VNode::new(tag, span)
        })
    }

    /// Makes a vnode a block or not, and trades its helpers to match.
    pub(super) fn set_block(&mut self, vnode: &VNode<'a>, is_block: bool) {
        let was_block = vnode.is_block.replace(is_block);
        if was_block != is_block {
            if was_block {
                self.build.module.helpers.remove(Helper::OpenBlock);
            }
            self.build.module.helpers.remove(self.factory(was_block, vnode.is_component));
        }
        self.use_factory(is_block, vnode.is_component);
    }

    pub(super) fn make_block(&mut self, vnode: &VNode<'a>) {
        if !vnode.is_block.get() {
            self.set_block(vnode, true);
        }
    }

    /// Upstream trades helpers for a cached or memoised loop item as if it were a plain vnode, though
    /// the item stays as it is.
    pub(super) fn pretend_to_set_block(&mut self, is_block: bool) {
        let plain = self.factory(false, false);
        if self.build.module.helpers.contains(plain) {
            self.owed_helper = Some(plain);
        }
        self.build.module.helpers.remove(plain);
        self.use_factory(is_block, false);
    }
}
