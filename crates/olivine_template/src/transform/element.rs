//! Builds the vnode of an element or a component.

use std::cell::Cell;

use olivine_base::Span;

use super::Context;
use super::component::ComponentType;
use super::props::{BuiltProps, PropsOwner};
use super::text::text_constancy;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::html;
use crate::ir::{Js, PatchFlag, VNode};

/// Whether the tag changes the namespace, which the runtime only tracks for blocks.
pub(super) fn changes_namespace(tag: &str) -> bool {
    matches!(tag, "svg" | "foreignObject" | "math")
}

fn span_of_all(children: &Children<'_>) -> Span {
    let mut spans = children.iter().map(Node::span);
    let first = spans.next().unwrap_or_default();
    Span::new(first.start, spans.next_back().unwrap_or(first).end)
}

impl<'a> Context<'a, '_> {
    pub(super) fn build_vnode(&mut self, element: &'a Element<'a>) {
        let component = element.is(ElementKind::Component).then(|| self.resolve_component(element));
        let (tag, builtin, owner) = match component {
            None => (Js::Quoted(element.tag.get()), None, PropsOwner::Element),
            Some(ComponentType::Builtin(helper)) => {
                (Js::Raw(self.helper(helper)), Some(helper), PropsOwner::Component)
            }
            Some(ComponentType::Dynamic(call)) => (call, None, PropsOwner::DynamicComponent),
            Some(ComponentType::Named(name)) => (Js::Raw(name), None, PropsOwner::Component),
        };
        let props = if element.props.is_empty() {
            BuiltProps::default()
        } else {
            self.build_props(element, &element.props, owner, false)
        };
        let directives =
            (!props.directives.is_empty()).then(|| {
                let arena = self.arena;
                Js::Array(arena.collect(
                    props.directives.iter().map(|applied| Js::Array(self.directive_arguments(applied))),
                ))
            });

        let mut flag = props.flag;
        let children = self.vnode_children(element, builtin, &mut flag);
        let requires_block =
            props.requires_block || (component.is_none() && changes_namespace(element.tag.get()));
        let is_block = requires_block
            || props.is_keyed
            || owner == PropsOwner::DynamicComponent
            || matches!(builtin, Some(Helper::Teleport | Helper::Suspense))
            || (builtin == Some(Helper::KeepAlive) && children.is_some());
        let vnode = self.vnode(VNode {
            props: Cell::new(props.code),
            children: Cell::new(children),
            flag: Cell::new(flag),
            dynamic_props: Cell::new(
                (!props.dynamic_names.is_empty()).then_some(Js::Names(props.dynamic_names)),
            ),
            directives,
            is_block: Cell::new(is_block),
            is_component: component.is_some(),
            needs_patch: props.needs_patch && PatchFlag::NEED_HYDRATION.contains(flag),
            requires_block,
            ..VNode::new(tag, element.span.get())
        });
        element.code.set(Some(Js::VNode(vnode)));
    }

    fn vnode_children(
        &mut self,
        element: &'a Element<'a>,
        builtin: Option<Helper>,
        flag: &mut PatchFlag,
    ) -> Option<Js<'a>> {
        let children = &element.children;
        if children.is_empty() {
            return None;
        }
        match builtin {
            Some(Helper::Teleport) => return Some(Js::Nodes(children)),
            Some(Helper::KeepAlive) => {
                *flag |= PatchFlag::DYNAMIC_SLOTS;
                if children.len() > 1 && !self.options.production {
                    self.fail(Fault::KeepAliveChildren, span_of_all(children));
                }
            }
            _ if element.is(ElementKind::Component) => {
                let slots = self.build_client_slots(element);
                if slots.is_dynamic {
                    *flag |= PatchFlag::DYNAMIC_SLOTS;
                }
                return Some(slots.code);
            }
            _ => {}
        }
        let parts = match children.only() {
            Some(Node::TextRun(run)) if !run.is_vnode() => run.parts,
            // A directive transform may have put it there after the text was merged.
            Some(only) if only.is_text() => self.arena.slice(&[only]),
            _ => return Some(Js::Nodes(children)),
        };
        if text_constancy(parts) == Constancy::Dynamic {
            *flag |= PatchFlag::TEXT;
        }
        Some(Js::Text(parts))
    }

    /// Turns `style="…"` into a binding of the object that it denotes.
    pub(super) fn bind_static_style(&mut self, element: &Element<'a>) {
        for cell in element.props.cells() {
            if let Prop::Attribute(Attribute { name, value: Some(value), span }) = cell.get()
                && name.text == "style"
            {
                let object = self.code(self.style_object(value.text), Constancy::Stringifiable, span);
                cell.set(Prop::Directive(self.arena.alloc(Directive::bind(
                    Some(self.string("style", span)),
                    object,
                    span,
                ))));
            }
        }
    }

    pub(super) fn style_object(&self, css: &str) -> &'a str {
        self.arena.alloc_str(&html::parse_style(css).to_json(0).unwrap_or_default())
    }

    /// Drops the blank children of a `<Transition>`, and checks that one is left.
    pub(super) fn check_transition(&mut self, element: &'a Element<'a>) {
        let has_several = self.renders_several(&element.children);
        let Some(first) = element.children.get(0) else { return };
        if has_several && !self.options.production {
            self.fail(Fault::TransitionChildren, span_of_all(&element.children));
        }
        if first.as_element().is_some_and(|child| child.directive(DirectiveKind::Show).is_some()) {
            let span = element.span.get();
            element.props.push(
                self.arena,
                Prop::Attribute(Attribute::new(self.string("persisted", span), None, span)),
            );
        }
    }

    fn renders_several(&self, children: &Children<'a>) -> bool {
        children.retain(|child| !child.is_blank());
        match children.only() {
            None | Some(Node::For(_)) => true,
            Some(Node::If(conditional)) => conditional.branches().any(|branch| {
                // A branch's fragment is already built and keeps its blanks, which only the optimiser loses.
                if let Some(Js::VNode(fragment)) = branch.code.get()
                    && let Some(Js::Nodes(nodes)) = fragment.children.get()
                    && std::ptr::eq(nodes, &branch.children)
                {
                    fragment
                        .children
                        .set(Some(Js::Nodes(self.arena.alloc(List::collect(self.arena, nodes.iter())))));
                }
                self.renders_several(&branch.children)
            }),
            Some(_) => false,
        }
    }
}
