//! What Vue has to patch in every render, even if no value has changed.

use olivine_js::expression::Role;

use super::loops::Loop;
use super::props::properties;
use super::state::Client;
use crate::ast::Node;
use crate::helpers::Helper;
use crate::render::ir::{CacheKind, Js, VNode};
use crate::vdom::render_of_once;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacle {
    OptOut,
    Memo,
    Once,
    Outlet,
    Model,
    Value,
    Directive,
    Ref,
    Hook,
    Builtin,
    DynamicName,
    SlotInLoop,
    SlotDefault,
    Unknown,
}

impl Obstacle {
    /// Why the rows of a loop that has it are built in each render, and what to write instead.
    pub fn reason(self) -> &'static str {
        macro_rules! with_advice {
            ($cause:literal) => {
                concat!($cause, " Move that element into a component of its own.")
            };
        }
        match self {
            Self::OptOut => "A comment turns the optimiser off for it.",
            Self::Memo => {
                "It has a `v-memo`, which decides instead. Remove that to have rows found by their keys."
            }
            Self::Once => "It has a `v-once`, which keeps its vnode itself. Remove the directive.",
            Self::Outlet => {
                "It renders a <slot>, whose content may be other in each render. Move the loop to the parent."
            }
            Self::Model => with_advice!("Each render puts back the value of an element that has `v-model`."),
            Self::Value => with_advice!("Each render puts back the `value` of a field."),
            Self::Directive => with_advice!("Each render calls the hooks of a custom directive."),
            Self::Ref => with_advice!("Each render sets a `ref` again."),
            Self::Hook => with_advice!("Each render calls a `@vue:` hook."),
            Self::Builtin => {
                with_advice!("It has a <Teleport>, <Suspense>, <KeepAlive> or <TransitionGroup>.")
            }
            Self::DynamicName => {
                "A prop or an event has a dynamic name, which may be `ref`. Write `v-bind=\"{ [name]: value }\"`."
            }
            Self::SlotInLoop => with_advice!("It makes a component's slots with `v-for`."),
            Self::SlotDefault => {
                "A slot's parameter has a default that reads state. Write `??` where it is used."
            }
            Self::Unknown => "A transform has given it code that the optimiser cannot read.",
        }
    }

    /// Whether the author has asked for this.
    pub fn is_wanted(self) -> bool {
        matches!(self, Self::OptOut | Self::Memo)
    }
}

impl<'a> Client<'_, 'a, '_> {
    /// The first obstacle in `js`, the content of its slots included.
    pub(super) fn obstacle(&self, js: Js<'a>) -> Option<Obstacle> {
        self.forms.find(js, &mut |part| match part {
            Js::VNode(vnode) => self.own_obstacle(vnode, true),
            Js::Cache(cache) if cache.kind == CacheKind::Once => Some(Obstacle::Once),
            Js::Node(Node::If(_)) => {
                matches!(self.forms.resolve(part), Js::Node(_)).then_some(Obstacle::Once)
            }
            Js::Call(call) => match call.helper? {
                Helper::RenderSlot => Some(Obstacle::Outlet),
                Helper::WithMemo if render_of_once(part).is_some() => Some(Obstacle::Once),
                Helper::WithMemo => Some(Obstacle::Memo),
                // The call in the fragment of a loop counts no helper.
                Helper::RenderList => Some(Obstacle::SlotInLoop),
                _ => None,
            },
            Js::Function(slot) if slot.is_slot => {
                let Js::Expression(pattern) = slot.parameters.first()? else { return None };
                pattern
                    .analysis()?
                    .identifiers
                    .iter()
                    .any(|it| it.role == Role::Free)
                    .then_some(Obstacle::SlotDefault)
            }
            _ => None,
        })
    }

    /// What keeps a component from having a memo. Its vnode is still patched, and so its own `ref` is set.
    pub(super) fn obstacle_of_component(&self, vnode: &'a VNode<'a>) -> Option<Obstacle> {
        self.own_obstacle(vnode, false).or_else(|| self.obstacle(vnode.children.get()?))
    }

    fn own_obstacle(&self, vnode: &'a VNode<'a>, counts_ref: bool) -> Option<Obstacle> {
        if self.opt_out.covers(vnode.span) {
            return Some(Obstacle::OptOut);
        }
        if let Some(each) = Loop::of(vnode) {
            return match each.row() {
                _ if each.has_memo() => Some(Obstacle::Memo),
                None => vnode.children.get().and_then(|list| self.obstacle(list)).or(Some(Obstacle::Unknown)),
                Some(_) => None,
            };
        }
        let builtins = [Helper::Teleport, Helper::Suspense, Helper::KeepAlive, Helper::TransitionGroup];
        if matches!(vnode.tag, Js::Raw(tag) if builtins.iter().any(|it| it.local_name() == tag)) {
            return Some(Obstacle::Builtin);
        }
        let properties = properties(vnode);
        let of_prop = properties.iter().find_map(|it| match it.key.as_static() {
            None => Some(Obstacle::DynamicName),
            Some("ref") if counts_ref => Some(Obstacle::Ref),
            Some("value" | ".value") if is_editable(vnode.tag) => Some(Obstacle::Value),
            Some(name) => name.starts_with("onVnode").then_some(Obstacle::Hook),
        });
        let directives = if let Some(Js::Array(all)) = vnode.directives { all } else { &[] };
        let of_directive = directives.iter().find_map(|directive| match directive {
            Js::Array([Js::Raw(name), ..]) if *name == Helper::VShow.local_name() => None,
            Js::Array([Js::Raw(name), ..]) if name.starts_with("_vModel") => Some(Obstacle::Model),
            _ => Some(Obstacle::Directive),
        });
        // The props of a fixed `ref` may have been hoisted.
        of_directive.or(of_prop).or_else(|| self.hoisted_obstacle(vnode, counts_ref))
    }

    fn hoisted_obstacle(&self, vnode: &VNode<'a>, counts_ref: bool) -> Option<Obstacle> {
        let Js::Hoisted(number, _) = vnode.props.get()? else { return None };
        let copy = self.arena.alloc(vnode.clone());
        copy.props.set(Some(self.build.hoisted_props[number as usize - 1 - self.build.module.hoists.len()]));
        // A fixed `value` is never patched.
        self.own_obstacle(copy, counts_ref).filter(|&obstacle| obstacle != Obstacle::Value)
    }
}

/// Whether the `value` of such an element can change without a render.
fn is_editable(tag: Js<'_>) -> bool {
    matches!(tag, Js::Quoted(tag) if matches!(tag, "input" | "textarea" | "select") || tag.contains('-'))
}
