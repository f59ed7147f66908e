//! Sorts the children of a component into slots.
//! Official: `buildSlots`.

use olivine_base::Span;

use super::Builder;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::*;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::names::NameSet;
use crate::render::ir::{Body, Chain, Js, Property};

/// What one slot's function is made from.
#[derive(Clone, Copy)]
pub(crate) struct SlotContent<'a> {
    pub parameters: Option<&'a Expression<'a>>,
    /// The `v-for` that makes several slots of it.
    pub v_for: Option<&'a Directive<'a>>,
    pub children: &'a Children<'a>,
    pub span: Span,
}

pub(crate) struct BuiltSlots<'a> {
    pub code: Js<'a>,
    pub is_dynamic: bool,
    /// Each `<template>` that has no condition or loop, with its function.
    pub templates: &'a [(&'a Element<'a>, Js<'a>)],
}

/// The slots that only exist under a condition or in a loop.
struct DynamicSlots<'a> {
    entries: ArenaVec<'a, Js<'a>>,
    /// The arms so far of the `v-if` that is still open.
    arms: ArenaVec<'a, (Js<'a>, Js<'a>)>,
    next_key: usize,
}

impl<'a> Builder<'a, '_> {
    /// Builds the object of slots. `build_function` makes the function of each, in the order of the source.
    pub(crate) fn build_slots(
        &mut self,
        component: &'a Element<'a>,
        build_function: &mut dyn FnMut(&mut Self, SlotContent<'a>) -> Js<'a>,
    ) -> BuiltSlots<'a> {
        self.helper(Helper::WithCtx);
        let children = &component.children;
        let own_slot = component.directive(DirectiveKind::Slot);
        let mut is_dynamic = self.may_capture_variables(component, own_slot);
        let mut fixed = self.arena.vec(2);
        let mut templates = self.arena.vec(0);
        let mut dynamic = DynamicSlots { entries: self.arena.vec(0), arms: self.arena.vec(0), next_key: 0 };
        let whole = SlotContent { parameters: None, v_for: None, children, span: component.span.get() };
        let filled_slot =
            |node: Node<'a>| node.as_element().and_then(|template| Some((template, template.filled_slot()?)));

        if let Some(slot) = own_slot {
            let name = self.slot_name(slot);
            is_dynamic |= !name.is_static;
            fixed.push(Property::new(
                name,
                build_function(self, SlotContent { parameters: slot.value, ..whole }),
            ));
            if let Some((_, inner)) = children.iter().find_map(filled_slot) {
                self.error(ErrorCode::MixedSlotSyntax, inner.span);
            }
        } else if !children.iter().any(|child| filled_slot(child).is_some()) {
            let function = build_function(self, whole);
            fixed.push(self.implicit_slot(function));
        } else {
            let mut names = NameSet::default();
            let (mut previous, target) = (None, self.options.target);
            for child in children.iter().filter(|child| !child.is_blank_for(target)) {
                let before = previous.replace(child);
                let Some((template, slot)) = filled_slot(child) else { continue };
                let name = self.slot_name(slot);
                let v_for = template.directive(DirectiveKind::For).filter(|v_for| v_for.value.is_some());
                let function = build_function(
                    self,
                    SlotContent {
                        parameters: slot.value,
                        v_for,
                        children: &template.children,
                        span: template.span.get(),
                    },
                );
                is_dynamic |= !name.is_static;
                if self.add_dynamic_slot(&mut dynamic, template, before, [name.into(), function], v_for) {
                    is_dynamic = true;
                } else if name.is_static && !names.insert(name.text) {
                    self.error(ErrorCode::DuplicateSlot, slot.span);
                } else {
                    templates.push((template, function));
                    fixed.push(Property::new(name, function));
                }
            }
            self.close_chain(&mut dynamic, None);

            let loose = children.iter().filter(|&child| !child.is_comment() && filled_slot(child).is_none());
            if !loose.clone().all(|child| child.is_blank_for(target)) {
                let loose = self.arena.alloc(List::collect(self.arena, loose));
                if names.position("default").is_some() {
                    self.error(
                        ErrorCode::ContentBesideDefaultSlot,
                        loose.get(0).map_or(whole.span, Node::span),
                    );
                } else {
                    let function = build_function(self, SlotContent { children: loose, ..whole });
                    fixed.push(self.implicit_slot(function));
                }
            }
        }

        let flag = match (is_dynamic, self.has_seen_outlet && !is_dynamic && has_outlet(children)) {
            (true, _) => "2 /* DYNAMIC */",
            (_, true) => "3 /* FORWARDED */",
            _ => "1 /* STABLE */",
        };
        fixed.push(self.property("_", self.snippet(if self.options.production { &flag[..1] } else { flag })));
        let mut code = Js::Object(fixed.into_arena_slice());
        if !dynamic.entries.is_empty() {
            code = self.call(Helper::CreateSlots, &[code, Js::Array(dynamic.entries.into_arena_slice())]);
        }
        BuiltSlots { code, is_dynamic, templates: templates.into_arena_slice() }
    }

    fn implicit_slot(&self, function: Js<'a>) -> Property<'a> {
        if let Js::Function(function) = function {
            function.is_unscoped.set(self.options.compat.is_some());
        }
        self.property("default", function)
    }

    fn slot_name(&self, slot: &Directive<'a>) -> &'a Expression<'a> {
        slot.argument.unwrap_or_else(|| self.string("default", Span::default()))
    }

    /// Whether the slots may close over a variable of the template, so that they change when it does.
    fn may_capture_variables(&self, component: &Element<'a>, own_slot: Option<&Directive<'a>>) -> bool {
        if self.renders_html || !self.options.prefixes() {
            return self.scope.slot_depth > 0 || self.scope.loop_depth > 0;
        }
        if !self.options.target.ignores_props_for_slots() {
            return self.scope.is_used_by_element(component);
        }
        let mut own_expressions = own_slot.into_iter().flat_map(|slot| [slot.argument, slot.value]).flatten();
        own_expressions.any(|expression| self.scope.is_used_by(expression))
            || self.scope.is_used_in(&component.children)
    }

    /// Adds the slot to `slots` if its template has a condition or a loop, and tells whether it has.
    fn add_dynamic_slot(
        &mut self,
        slots: &mut DynamicSlots<'a>,
        template: &Element<'a>,
        before: Option<Node<'a>>,
        [name, function]: [Js<'a>; 2],
        v_for: Option<&Directive<'a>>,
    ) -> bool {
        let entry = [self.property("name", name), self.property("fn", function)];
        let mut keyed_entry = |build: &Self| {
            slots.next_key += 1;
            let key = build.string(build.arena.numbered("", slots.next_key - 1), Span::default());
            build.object(&[entry[0], entry[1], build.property("key", key)])
        };
        if let Some(condition) = template.directive_value(DirectiveKind::If) {
            let entry = keyed_entry(self);
            self.close_chain(slots, None);
            slots.arms.push((condition.into(), entry));
        } else if let Some(otherwise) = template.later_branch() {
            let entry = keyed_entry(self);
            let has_condition = |before: &Element<'a>| {
                [DirectiveKind::If, DirectiveKind::ElseIf]
                    .iter()
                    .any(|&kind| before.directive_value(kind).is_some())
            };
            let follows_if = before
                .and_then(Node::as_element)
                .is_some_and(|before| before.is(ElementKind::Template) && has_condition(before));
            match otherwise.value {
                _ if !follows_if => self.error(ErrorCode::ElseWithoutIf, otherwise.span),
                Some(condition) => slots.arms.push((condition.into(), entry)),
                None => self.close_chain(slots, Some(entry)),
            }
        } else if let Some(v_for) = v_for {
            self.close_chain(slots, None);
            if let Some(head) = v_for.required_loop_head(&mut self.report) {
                let head = self.prefixer().prefix_loop_head(head);
                let each = self.function(
                    &self.loop_parameters(head, None),
                    Body::Return(self.object(&entry)),
                    false,
                    Span::default(),
                );
                slots.entries.push(self.call(Helper::RenderList, &[head.source.into(), Js::Function(each)]));
            }
        } else {
            return false;
        }
        true
    }

    fn close_chain(&self, slots: &mut DynamicSlots<'a>, otherwise: Option<Js<'a>>) {
        if !slots.arms.is_empty() {
            let arms = std::mem::replace(&mut slots.arms, self.arena.vec(0)).into_arena_slice();
            let otherwise = otherwise.or(Some(Js::Raw("undefined")));
            slots.entries.push(Js::Conditional(self.arena.alloc(Chain {
                arms,
                otherwise,
                is_multiline: true,
            })));
        }
    }
}

fn has_outlet(children: &Children<'_>) -> bool {
    children.iter().any(|child| match child {
        Node::Element(element) if element.is(ElementKind::Outlet) => true,
        Node::If(conditional) => conditional.branches().any(|branch| has_outlet(&branch.children)),
        _ => child.children().is_some_and(has_outlet),
    })
}
