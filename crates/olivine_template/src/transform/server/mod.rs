//! The server's lowering, in two passes over the same tree.
//!
//! The walk that the client shares leaves a [`ServerPlan`] on each element. Then [`statements`] strings
//! the plans together into `_push` calls, merging adjacent HTML into one template literal.

mod attributes;
mod component;
mod copy;
mod element;
mod model;
mod root_props;
mod statements;

use olivine_base::Span;
use olivine_js::expression::Grammar;

use super::Context;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::ir::{Function, Js};
pub(super) use component::EnteredComponent;

/// How the server renders one element.
#[derive(Debug)]
pub(crate) enum ServerPlan<'a> {
    Element {
        /// The start tag up to its `>`. `Raw` parts are HTML.
        start_tag: List<'a, Js<'a>>,
        /// What is written in place of the children.
        content: Option<Js<'a>>,
    },
    /// A call that still lacks the scope id, if it turns out to be in a slot.
    Component {
        call: Js<'a>,
        slots: &'a [PendingSlot<'a>],
    },
    Outlet {
        helper: Helper,
        arguments: &'a [Js<'a>],
    },
    Teleport,
    Suspense {
        object: Option<Js<'a>>,
        slots: &'a [PendingSlot<'a>],
    },
    Transition {
        appears: bool,
    },
    TransitionGroup {
        tag: Option<&'a Expression<'a>>,
        attributes: Option<Js<'a>>,
    },
    /// A built-in component that renders only its children.
    Transparent,
}

/// A slot whose function gets its body in the second pass.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PendingSlot<'a> {
    function: &'a Function<'a>,
    children: &'a Children<'a>,
    /// The same content as vnodes, for a component that calls its slots from a render function.
    vnodes: Option<&'a Children<'a>>,
}

impl<'a, 'o> Context<'a, 'o> {
    pub(super) fn transform_for_server(&mut self) -> Js<'a> {
        self.scope.push("_attrs");
        if self.css_vars().is_some() {
            self.scope.push("_cssVars");
        }
        self.visit_container(Node::Root(self.root));
        self.scope.truncate(0);
        let css_vars = self.css_vars().map(|object| {
            let object = self.prefix(
                self.code(self.arena.alloc_str(object), Constancy::Dynamic, Span::default()),
                Grammar::Expression,
            );
            self.concat(&[Js::Raw("const _cssVars = { style: "), Js::Raw(object.text), Js::Raw("}")])
        });
        self.root_statements(css_vars)
    }

    fn css_vars(&self) -> Option<&'o str> {
        self.options.ssr_css_vars.filter(|object| !object.is_empty())
    }

    /// The server's steps on the way into an element.
    pub(super) fn enter_for_server(&mut self, element: &'a Element<'a>) -> Option<EnteredComponent<'a>> {
        self.inject_root_props(Node::Element(element));
        element.is(ElementKind::Component).then(|| self.enter_component(element))
    }

    /// The server's steps on the way out of an element that was not entered as a component.
    pub(super) fn finish_for_server(&mut self, element: &'a Element<'a>) {
        match element.kind.get() {
            ElementKind::Plain => self.plan_element(element),
            ElementKind::Component => {
                let entered = self.enter_component(element);
                self.finish_server_component(element, entered);
            }
            ElementKind::Outlet if !element.is_finished() => self.build_outlet(element),
            ElementKind::Outlet | ElementKind::Template => {}
        }
    }

    fn set_plan(&self, element: &Element<'a>, plan: ServerPlan<'a>) {
        element.server.set(Some(self.arena.alloc(plan)));
    }

    pub(super) fn plan_server_outlet(&mut self, element: &Element<'a>, name: Js<'a>, props: Option<Js<'a>>) {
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
        self.helper(helper);
        self.set_plan(element, ServerPlan::Outlet { helper, arguments: arguments.into_arena_slice() });
    }

    fn is_sole_element_in_transition(&self) -> bool {
        let (level, parent) = match self.levels.as_slice() {
            // Upstream only looks through a `v-if` from the first child of a branch.
            [.., outer, level] if matches!(level.parent, Node::Branch(_)) && level.index() == 0 => {
                (level, outer.parent)
            }
            [.., level] => (level, level.parent),
            [] => return false,
        };
        let builtin = parent
            .as_element()
            .filter(|parent| parent.is(ElementKind::Component))
            .and_then(|parent| Helper::of_builtin_component(super::component::component_name(parent)));
        matches!(builtin, Some(Helper::Transition | Helper::TransitionGroup))
            && level.iter().filter_map(Node::as_element).take(2).count() == 1
    }

    /// Runs `transform` as a compilation to vnodes of its own, which shares the scope and the imports
    /// of this one. Its helpers are counted apart, and then added.
    fn as_client(&mut self, root: &'a Root<'a>, transform: impl FnOnce(&mut Self)) {
        use std::mem::{replace, take};
        let outer_helpers = take(&mut self.module.helpers);
        let outer_assets = [take(&mut self.module.components), take(&mut self.module.directives)];
        let outer_walk = (replace(&mut self.root, root), take(&mut self.levels));
        let outer_cache_slots = take(&mut self.module.cache_slots);
        (self.renders_html, self.scope.sees_object_prototype) = (false, true);
        transform(self);
        (self.renders_html, self.scope.sees_object_prototype) = (true, false);
        (self.root, self.levels) = outer_walk;
        self.module.cache_slots = outer_cache_slots;

        let inner_helpers = replace(&mut self.module.helpers, outer_helpers);
        self.module.helpers.merge(&inner_helpers);
        for (names, outer) in
            [&mut self.module.components, &mut self.module.directives].into_iter().zip(outer_assets)
        {
            let inner = replace(names, outer);
            names.extend(inner.as_slice().iter().copied());
        }
    }
}
