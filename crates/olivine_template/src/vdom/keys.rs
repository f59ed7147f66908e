//! Gives a key to code that has already been built.
//! Official: `injectProp`.

use std::iter::once;

use super::Vdom;
use super::once::render_of_once;
use crate::arena::ArenaExt;
use crate::helpers::Helper;
use crate::render::ir::{Body, Js, Property, VNode};

/// The vnode that `code` is, or that its `withMemo` call wraps.
pub(super) fn vnode_through_memo(code: Js<'_>) -> Option<&VNode<'_>> {
    let code = match code.as_call_of(Helper::WithMemo).map(|call| call.arguments[1]) {
        Some(Js::Function(render)) => render.body.get(),
        _ => Body::Value(code),
    };
    match code {
        Body::Value(Js::VNode(vnode)) => Some(vnode),
        _ => None,
    }
}

fn has_key(properties: &[Property<'_>]) -> bool {
    properties.iter().any(|property| property.key.as_simple().is_some_and(|key| key.text == "key"))
}

impl<'a> Vdom<'_, 'a, '_> {
    /// The code of a vnode or a slot outlet with `key` added, unless it has one. Cached code takes none.
    pub(super) fn give_key(&mut self, code: Js<'a>, key: Js<'a>) -> Option<Js<'a>> {
        if let Some(render) = render_of_once(code) {
            let Body::Value(inner) = render.body.get() else { return None };
            match vnode_through_memo(inner) {
                Some(vnode) => _ = self.give_key(Js::VNode(vnode), key),
                None => render.body.set(Body::Value(self.give_key(inner, key)?)),
            }
            return Some(code);
        }
        match code {
            Js::VNode(vnode) => {
                let property = self.build.property("key", key);
                vnode.props.set(Some(self.props_with(vnode.props.get(), property)));
                Some(code)
            }
            Js::Call(call) if !self.options.target.passes_slot_key_apart() => {
                let props = call.arguments.get(2).copied().filter(|props| !matches!(props, Js::Raw(_)));
                let props = self.props_with(props, self.build.property("key", key));
                let (before, after) = (call.arguments.iter().take(2), call.arguments.iter().skip(3));
                Some(self.build.recall(call, before.chain([&props]).chain(after).copied()))
            }
            Js::Call(call) => {
                let props = call.arguments.get(2).map(|&props| {
                    props.as_call_of(Helper::NormalizeProps).map_or(props, |it| it.arguments[0])
                });
                if matches!(props, Some(Js::Object(properties)) if has_key(properties)) {
                    return Some(code);
                }
                let defaults = ["", "", "{}", "undefined", "undefined"].into_iter().enumerate();
                let arguments = defaults
                    .map(|(index, default)| call.arguments.get(index).copied().unwrap_or(Js::Raw(default)));
                Some(self.build.recall(call, arguments.chain([key])))
            }
            _ => None,
        }
    }

    /// `props`, to which [`Self::give_key`] has added a key, with `key` in its place.
    pub(super) fn with_other_key(&self, props: Js<'a>, key: Js<'a>) -> Js<'a> {
        match props {
            Js::Object([given, others @ ..]) => Js::Object(
                self.arena.collect(once(Property { value: key, ..*given }).chain(others.iter().copied())),
            ),
            Js::Call(call) => {
                let first = self.with_other_key(call.arguments[0], key);
                self.build.recall(call, once(first).chain(call.arguments[1..].iter().copied()))
            }
            _ => props,
        }
    }

    /// `props` with `key` first, so that the user's own key wins.
    fn props_with(&mut self, props: Option<Js<'a>>, key: Property<'a>) -> Js<'a> {
        let Some(props) = props else { return self.build.object(&[key]) };
        match props {
            Js::Object(properties) if has_key(properties) => props,
            Js::Object(properties) => {
                Js::Object(self.arena.collect(once(key).chain(properties.iter().copied())))
            }
            Js::Call(call) if call.helper == Some(Helper::NormalizeProps) => {
                // Merging copies the props, so they need no guard any more.
                let inner = call.arguments[0];
                let inner =
                    inner.as_call_of(Helper::GuardReactiveProps).map_or(inner, |guard| guard.arguments[0]);
                let inner = self.props_with(Some(inner), key);
                self.build.recall(call, [inner])
            }
            Js::Call(call) if call.helper == Some(Helper::MergeProps) => {
                let takes_key = matches!(call.arguments[0], Js::Object(_));
                let first = self.props_with(takes_key.then_some(call.arguments[0]), key);
                self.build
                    .recall(call, once(first).chain(call.arguments[usize::from(takes_key)..].iter().copied()))
            }
            _ => self.build.call(Helper::MergeProps, &[self.build.object(&[key]), props]),
        }
    }
}
