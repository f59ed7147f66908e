//! Plans a `<slot>` on the server.
//! Official: `ssrTransformSlotOutlet`.

use super::Server;
use super::model::HtmlDirectives;
use super::plan::ServerPlan;
use crate::analysis::tags::component_name;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::html::Builtin;
use crate::render::ir::Js;

impl<'a> Server<'_, 'a, '_> {
    pub(super) fn plan_outlet(&mut self, element: &'a Element<'a>) {
        let (name, props) = self.build.outlet_name_and_props(&HtmlDirectives(&self.plans), element);
        let mut arguments = self.arena.vec(8);
        arguments.extend([
            Js::Raw("_ctx.$slots"),
            name,
            props.unwrap_or(Js::Raw("{}")),
            Js::Raw("null"),
            Js::Raw("_push"),
            Js::Raw("_parent"),
        ]);
        let scope_id = self
            .build
            .scope_id
            .filter(|_| self.options.slotted)
            .map(|id| Js::Quoted(self.arena.concat([id, "-s"])));
        // A transition takes the slot's content as its own, so that gets no fragment markers.
        let helper = if self.is_sole_element_in_transition() {
            arguments.extend([scope_id.unwrap_or(Js::Raw("null")), Js::Raw("true")]);
            Helper::SsrRenderSlotInner
        } else {
            arguments.extend(scope_id);
            Helper::SsrRenderSlot
        };
        self.build.helper(helper);
        self.set_plan(element, ServerPlan::Outlet { helper, arguments: arguments.into_arena_slice() });
    }

    fn is_sole_element_in_transition(&self) -> bool {
        let target = self.options.target;
        let (level, parent) = match self.build.cursor.levels.as_slice() {
            // Upstream only looks through a `v-if` from the first child of a branch, so
            // `<template v-if="a"><!--a--><slot /></template>` gives a plain `_ssrRenderSlot`.
            [.., outer, level]
                if matches!(level.parent, Node::Branch(_))
                    && level.index() == 0
                    && target.unwraps_conditional_slot() =>
            {
                (level, outer.parent)
            }
            [.., level] => (level, level.parent),
            [] => return false,
        };
        let builtin = parent
            .as_element()
            .filter(|parent| parent.is(ElementKind::Component))
            .and_then(|parent| Builtin::of(component_name(parent)));
        (builtin == Some(Builtin::Transition)
            || (builtin == Some(Builtin::TransitionGroup) && target.unwraps_slot_in_transition_group()))
            && level.iter().filter_map(Node::as_element).take(2).count() == 1
    }
}
