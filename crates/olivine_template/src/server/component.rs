//! Plans a component on the server.
//! Official: `ssrTransformComponent`.

use olivine_base::Fix;

use super::Server;
use super::fallback::slot_as_vnodes;
use super::plan::{EnteredComponent, PendingSlot, ServerPlan};
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::html::Builtin;
use crate::render::component::ComponentType;
use crate::render::ir::{Body, Js};
use crate::render::props::{BuiltProps, PropsOwner};
use crate::render::slots::SlotContent;

impl<'a> Server<'_, 'a, '_> {
    pub(super) fn enter_component(&mut self, element: &Element<'a>) -> EnteredComponent<'a> {
        let resolved = self.build.resolve_component(element);
        if let ComponentType::Builtin(builtin @ (Builtin::Transition | Builtin::KeepAlive)) = resolved {
            self.pass_attributes_on(element, builtin);
        }
        let has_slots = !element.children.is_empty() && !matches!(resolved, ComponentType::Builtin(_));
        EnteredComponent { resolved, copy: has_slots.then(|| self.copy_component(element)) }
    }

    pub(super) fn finish_component(&mut self, element: &'a Element<'a>, entered: EnteredComponent<'a>) {
        let plan = match entered.resolved {
            ComponentType::Builtin(Builtin::Teleport) => ServerPlan::Teleport,
            ComponentType::Builtin(Builtin::Suspense) => {
                let (object, slots) = self.pending_slots(element, &[], |_| &[], false);
                ServerPlan::Suspense { object, slots }
            }
            ComponentType::Builtin(Builtin::Transition) => ServerPlan::Transition {
                appears: element.prop("appear").is_some() && self.options.target.defers_appearing_child(),
            },
            ComponentType::Builtin(Builtin::TransitionGroup) => self.plan_transition_group(element),
            ComponentType::Builtin(_) => ServerPlan::Transparent,
            ComponentType::Named(name) => {
                self.plan_component(element, entered.copy, Js::Raw(name), PropsOwner::Component)
            }
            ComponentType::Dynamic(call) => {
                self.plan_component(element, entered.copy, call, PropsOwner::DynamicComponent)
            }
        };
        self.set_plan(element, plan);
    }

    fn plan_component(
        &mut self,
        element: &'a Element<'a>,
        copy: Option<&'a Element<'a>>,
        component: Js<'a>,
        owner: PropsOwner,
    ) -> ServerPlan<'a> {
        let mut vnodes = self.arena.vec(1);
        if let Some(copy) = copy {
            self.build.build_slots(copy, &mut |build, content| {
                vnodes.push(slot_as_vnodes(build, self.codes, content));
                Js::Raw("")
            });
        }
        self.build.translate_properties(element);
        self.show_after_style(element);
        let props = self.props(element, &element.props, owner, false);
        let props = self.merge_directive_props(&props).unwrap_or(Js::Raw("null"));
        let arena = self.arena;
        let parameters = |content: SlotContent<'a>| {
            let own = content.parameters.map(|parameters| parameters.text).filter(|text| !text.is_empty());
            arena.slice(&[own.unwrap_or("_"), "_push", "_parent", "_scopeId"].map(Js::Raw))
        };
        let (object, slots) = self.pending_slots(element, &vnodes, parameters, true);
        let object = object.unwrap_or(Js::Raw("null"));
        let call = if owner == PropsOwner::Component {
            self.build.call(Helper::SsrRenderComponent, &[component, props, object, Js::Raw("_parent")])
        } else {
            self.build.helper(Helper::SsrRenderVNode);
            let vnode = self.build.call(Helper::CreateVNode, &[component, props, object]);
            self.build.call(Helper::SsrRenderVNode, &[Js::Raw("_push"), vnode, Js::Raw("_parent")])
        };
        ServerPlan::Component { call, slots }
    }

    /// Moves a `v-show` behind the `style` that follows it, so that its `display: none` wins.
    fn show_after_style(&self, element: &Element<'a>) {
        let props = element.props.cells();
        let is_show = |prop: Prop<'a>| prop.as_directive().is_some_and(|it| it.kind == DirectiveKind::Show);
        let may_display = |prop: Prop<'a>| {
            // Fixed declarations are an object by now, and a constant.
            prop.sets() == Some("style")
                && prop
                    .value()
                    .is_some_and(|it| it.constancy < Constancy::Stringifiable || it.text.contains("display"))
        };
        if let Some(show) = element.props.iter().position(is_show)
            && element.props.iter().skip(show).any(may_display)
            && self.options.target.fixes(Fix::SERVER_STYLE_BEATS_SHOW, props[show].get().span())
        {
            props[show..].windows(2).for_each(|pair| pair[0].swap(&pair[1]));
        }
    }

    /// The object of a component's slots, whose functions have no bodies yet.
    fn pending_slots(
        &mut self,
        element: &'a Element<'a>,
        vnodes: &[&'a Children<'a>],
        parameters: impl Fn(SlotContent<'a>) -> &'a [Js<'a>],
        is_slot: bool,
    ) -> (Option<Js<'a>>, &'a [PendingSlot<'a>]) {
        if element.children.is_empty() {
            return (None, &[]);
        }
        let mut slots = self.arena.vec(1);
        let built = self.build.build_slots(element, &mut |build, content| {
            let function =
                build.function(parameters(content), Body::Statements(Js::Block(&[])), is_slot, content.span);
            let vnodes = vnodes.get(slots.len()).copied();
            slots.push(PendingSlot { function, children: content.children, vnodes });
            Js::Function(function)
        });
        (Some(built.code), slots.into_arena_slice())
    }

    /// The props, merged with those that custom directives give on the server.
    pub(super) fn merge_directive_props(&mut self, props: &BuiltProps<'a>) -> Option<Js<'a>> {
        let mut layers = self.arena.vec(0);
        match props.code {
            // Upstream unwraps any call here. For `toHandlers`, that passes the listeners under their bare names:
            // `<A v-b v-on="a" />` gives `_mergeProps(_ctx.a, …)`.
            Some(Js::Call(merged))
                if merged.helper != Some(Helper::ToHandlers)
                    || !self.options.target.fixes(Fix::SERVER_LISTENERS_AS_PROPS, merged.span) =>
            {
                layers.extend_from_slice(merged.arguments)
            }
            code if props.directives.is_empty() => return code,
            code => layers.extend(code),
        }
        for applied in props.directives {
            self.build.helper(Helper::SsrGetDirectiveProps);
            let arguments = self.build.directive_arguments(applied).iter().copied();
            layers.push(self.build.call(
                Helper::SsrGetDirectiveProps,
                self.arena.collect([Js::Raw("_ctx")].into_iter().chain(arguments)),
            ));
        }
        if layers.len() > 1 {
            Some(self.build.call(Helper::MergeProps, &layers))
        } else {
            layers.first().copied()
        }
    }
}
