//! The optimiser: caches the nodes that never change, and hoists the props that never do.
//! Official: `cacheStatic`.

mod constancy;
mod stringify;

use olivine_base::Span;

use super::text::text_constancy;
use crate::ast::*;
use crate::render::filters::FILTER_PREFIX;
use crate::render::ir::{Body, CacheKind, Function, Js, PatchFlag, Property, VNode};
use crate::vdom::Vdom;

/// Where in the tree a list of children is.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The element that the children belong to, if any.
    owner: Option<&'a Element<'a>>,
    /// The element that directly holds the owner, if any.
    outer: Option<&'a Element<'a>>,
    /// The children are the roots of blocks, which must be made anew in each render.
    are_block_roots: bool,
    is_in_component: bool,
}

/// A filter is a variable of the render function, so upstream's hoisted call of one throws.
fn calls_filter(vnode: &VNode<'_>) -> bool {
    fn is_filtered(value: Js<'_>) -> bool {
        match value {
            Js::Call(call) => call.arguments.iter().copied().any(is_filtered),
            Js::Object(properties) => properties.iter().any(|property| is_filtered(property.value)),
            _ => value.as_simple().is_some_and(|it| !it.is_static && it.text.starts_with(FILTER_PREFIX)),
        }
    }
    vnode.props.get().is_some_and(is_filtered)
}

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn cache_static_nodes(&mut self) {
        let children = &self.build.cursor.root.children;
        let mut rendered = children.iter().filter(|child| !child.is_comment());
        // A single root takes the attributes that its parent passes.
        let is_single = matches!((rendered.next(), rendered.next()), (Some(Node::Element(only)), None) if !only.is(ElementKind::Outlet));
        self.optimize(
            children,
            Place { owner: None, outer: None, are_block_roots: is_single, is_in_component: false },
        );
    }

    /// The code of a node that this pass has found to be static.
    fn static_code(&self, node: Node<'a>) -> Option<Js<'a>> {
        let row = self.codes.get(node.id()?)?;
        row.code.filter(|code| match code {
            Js::VNode(vnode) => vnode.flag.get() == PatchFlag::CACHED,
            Js::Call(_) => matches!(node, Node::TextRun(_)) && row.constancy.is_some(),
            _ => false,
        })
    }

    /// The slots of a component, if they are all fixed.
    fn fixed_slots(&self, component: &Element<'a>) -> Option<&'a [Property<'a>]> {
        match self.vnode_of(component).filter(|vnode| vnode.is_component)?.children.get()? {
            Js::Object(slots) => Some(slots),
            _ => None,
        }
    }

    fn default_slot(&self, component: &Element<'a>) -> Option<&'a Function<'a>> {
        let is_default = |slot: &&Property<'a>| slot.key.as_simple().is_some_and(|key| key.text == "default");
        match self.fixed_slots(component)?.iter().find(is_default)?.value {
            Js::Function(function) => Some(function),
            _ => None,
        }
    }

    fn optimize(&mut self, children: &'a Children<'a>, place: Place<'a>) {
        let mut static_count = 0;
        for child in children.iter() {
            if self.mark_if_static(child, place.are_block_roots) {
                static_count += 1;
                continue;
            }
            let inside = |children: &Children<'a>| Place {
                owner: None,
                outer: None,
                are_block_roots: children.len() == 1,
                ..place
            };
            match child {
                Node::Element(element) => {
                    let is_in_component = place.is_in_component || element.is(ElementKind::Component);
                    self.optimize(
                        &element.children,
                        Place {
                            owner: Some(element),
                            outer: place.owner,
                            are_block_roots: false,
                            is_in_component,
                        },
                    );
                }
                Node::For(each) => self.optimize(&each.children, inside(&each.children)),
                Node::If(conditional) => conditional
                    .branches()
                    .for_each(|branch| self.optimize(&branch.children, inside(&branch.children))),
                _ => {}
            }
        }

        // Slots can be rendered anywhere, where a string of HTML might parse in another way.
        let may_stringify = static_count > 0 && !place.is_in_component;
        let is_all_static = static_count == children.len();
        if may_stringify {
            self.stringify_static_runs(children);
        }
        if (is_all_static && self.cache_whole_list(children, place)) || static_count == 0 {
            return;
        }
        for child in children.iter() {
            let code = match child {
                Node::StaticRun(run) => self.codes.code(&run.id),
                _ => self.static_code(child),
            };
            if let Some((id, code)) = child.id().zip(code) {
                self.codes.set_code(id, self.build.cache(code, CacheKind::Value));
            }
        }
    }

    /// Flags a static node as cached. Of a dynamic element, it hoists what is static.
    fn mark_if_static(&mut self, node: Node<'a>, is_block_root: bool) -> bool {
        match node {
            Node::Element(element) if element.is(ElementKind::Plain) => {
                let Some(vnode) = self.vnode_of(element) else { return false };
                let constancy =
                    if is_block_root { Constancy::Dynamic } else { self.element_constancy(element) };
                match constancy {
                    Constancy::Dynamic => self.hoist_props(vnode),
                    Constancy::SkipsPatch => {}
                    Constancy::Cacheable | Constancy::Stringifiable => vnode.flag.set(PatchFlag::CACHED),
                }
                constancy >= Constancy::Cacheable
            }
            Node::TextRun(run) if !is_block_root && text_constancy(run.parts) >= Constancy::Cacheable => {
                let Some(Js::Call(call)) = self.codes.code(&run.id) else { return false };
                let row = self.codes.entry(&run.id);
                row.constancy = Some(Constancy::Cacheable);
                if !call.arguments.is_empty() || self.options.target.flags_cached_space() {
                    row.code =
                        Some(self.build.recall(call, [Js::Text(run.parts), Js::Flag(PatchFlag::CACHED)]));
                }
                true
            }
            _ => false,
        }
    }

    fn hoist_props(&mut self, vnode: &VNode<'a>) {
        let are_props_unpatched =
            [PatchFlag::empty(), PatchFlag::NEED_PATCH, PatchFlag::TEXT].contains(&vnode.flag.get());
        let mut hoist = |value: Js<'a>, span| {
            self.build.hoisted_props.push(value);
            Js::Hoisted((self.build.module.hoists.len() + self.build.hoisted_props.len()) as u32, span)
        };
        if are_props_unpatched && constancy::of_props(vnode) >= Constancy::Cacheable && !calls_filter(vnode) {
            vnode.props.set(vnode.props.get().map(|props| hoist(props, vnode.span)));
        }
        vnode.dynamic_props.set(vnode.dynamic_props.get().map(|names| hoist(names, Span::default())));
    }

    /// Caches static children as one array, where the code has them as one. Tells whether it has.
    fn cache_whole_list(&mut self, children: &'a Children<'a>, place: Place<'a>) -> bool {
        let Some(owner) = place.owner else { return false };
        let function = match owner.kind.get() {
            ElementKind::Plain => {
                let Some(vnode) =
                    self.vnode_of(owner).filter(|vnode| matches!(vnode.children.get(), Some(Js::Nodes(_))))
                else {
                    return false;
                };
                vnode.children.set(Some(self.build.cache(Js::Nodes(children), CacheKind::Array)));
                return true;
            }
            ElementKind::Component => self.default_slot(owner),
            ElementKind::Template => {
                let name = owner.filled_slot().and_then(|slot| slot.argument);
                let function = self.codes.get(&owner.id).and_then(|row| row.slot_function);
                name.and(place.outer.and_then(|outer| self.fixed_slots(outer))).and(function)
            }
            ElementKind::Outlet => None,
        };
        function
            .map(|function| {
                function.body.set(Body::Value(self.build.cache(Js::Nodes(children), CacheKind::Array)))
            })
            .is_some()
    }
}
