//! Constructors for the code tree, which count the helpers that they use.

use std::cell::Cell;

use olivine_base::Span;

use super::Context;
use crate::arena::ArenaExt;
use crate::ast::{Constancy, Expression};
use crate::helpers::Helper;
use crate::ir::*;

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

impl<'a> Context<'a, '_> {
    /// A fixed string.
    #[inline]
    pub(super) fn string(&self, text: &'a str, span: Span) -> &'a Expression<'a> {
        self.arena.alloc(Expression::string(text, span))
    }

    /// A simple expression that is not to be prefixed.
    #[inline]
    pub(super) fn code(&self, text: &'a str, constancy: Constancy, span: Span) -> &'a Expression<'a> {
        self.arena.alloc(Expression::code(text, span).with_constancy(constancy))
    }

    /// A simple expression that the compiler made up.
    #[inline]
    pub(super) fn snippet(&self, text: &'a str) -> Js<'a> {
        self.code(text, Constancy::Dynamic, Span::default()).into()
    }

    pub(super) fn numbered(&self, prefix: &str, number: usize) -> &'a str {
        self.arena.concat([prefix, itoa::Buffer::new().format(number)])
    }

    pub(super) fn hoisted(&self, number: usize, constancy: Constancy, span: Span) -> &'a Expression<'a> {
        self.code(self.numbered("_hoisted_", number), constancy, span)
    }

    #[inline]
    pub(super) fn property(&self, key: &'a str, value: impl Into<Js<'a>>) -> Property<'a> {
        Property::new(self.string(key, Span::default()), value)
    }

    #[inline]
    pub(super) fn concat(&self, parts: &[Js<'a>]) -> Js<'a> {
        Js::Concat(self.arena.slice(parts))
    }

    #[inline]
    pub(super) fn object(&self, properties: &[Property<'a>]) -> Js<'a> {
        Js::Object(self.arena.slice(properties))
    }

    #[inline]
    pub(super) fn call(&mut self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        self.call_at(helper, arguments, Span::default())
    }

    #[inline]
    pub(super) fn call_at(&mut self, helper: Helper, arguments: &[Js<'a>], span: Span) -> Js<'a> {
        let callee = self.helper(helper);
        Js::Call(self.arena.alloc(Call {
            callee,
            helper: Some(helper),
            arguments: self.arena.slice(arguments),
            span,
        }))
    }

    /// A call of something that is not a helper.
    pub(super) fn call_named(&self, callee: &'a str, arguments: &[Js<'a>]) -> Js<'a> {
        Js::Call(self.arena.alloc(Call {
            callee,
            helper: None,
            arguments: self.arena.slice(arguments),
            span: Span::default(),
        }))
    }

    /// The same call with other arguments.
    pub(super) fn recall(&self, call: &Call<'a>, arguments: impl IntoIterator<Item = Js<'a>>) -> Js<'a> {
        Js::Call(self.arena.alloc(Call { arguments: self.arena.collect(arguments), ..*call }))
    }

    pub(super) fn function(
        &self,
        parameters: &[Js<'a>],
        body: Body<'a>,
        is_slot: bool,
        span: Span,
    ) -> &'a Function<'a> {
        self.arena.alloc(Function {
            parameters: self.arena.slice(parameters),
            body: Cell::new(body),
            is_slot,
            span,
        })
    }

    /// `test ? yes : no`
    pub(super) fn ternary(&self, test: Js<'a>, yes: Js<'a>, no: Js<'a>, is_multiline: bool) -> Js<'a> {
        Js::Conditional(self.arena.alloc(Chain {
            arms: self.arena.slice(&[(test, yes)]),
            otherwise: Some(no),
            is_multiline,
        }))
    }

    pub(super) fn cache(&mut self, value: Js<'a>, kind: CacheKind) -> Js<'a> {
        Js::Cache(self.arena.alloc(Cache { slot: self.next_cache_slot(), value, kind }))
    }

    fn factory(&self, is_block: bool, is_component: bool) -> Helper {
        Helper::vnode_factory(is_block, is_component || self.options.ssr)
    }

    /// Counts the helpers that make a vnode of this kind.
    pub(super) fn use_factory(&mut self, is_block: bool, is_component: bool) {
        if is_block {
            self.helper(Helper::OpenBlock);
        }
        self.helper(self.factory(is_block, is_component));
    }

    pub(super) fn vnode(&mut self, vnode: VNode<'a>) -> &'a VNode<'a> {
        self.use_factory(vnode.is_block.get(), vnode.is_component);
        if vnode.directives.is_some() {
            self.helper(Helper::WithDirectives);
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
        let tag = Js::Raw(self.helper(Helper::Fragment));
        self.vnode(VNode {
            props: Cell::new(key.map(|key| self.object(&[self.property("key", key)]))),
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
                self.module.helpers.remove(Helper::OpenBlock);
            }
            self.module.helpers.remove(self.factory(was_block, vnode.is_component));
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
        if self.module.helpers.contains(plain) {
            self.owed_helper = Some(plain);
        }
        self.module.helpers.remove(plain);
        self.use_factory(is_block, false);
    }
}
