//! The second stage: finds the parts of the tree that render the same every time, so that the runtime
//! builds them once and skips them when it patches.

mod server;

pub use server::optimize_for_server;

use crate::tree::{Element, ElementId, Flags, Node, Text};
use crate::{Tree, tags};

/// Marks the static elements, then the outermost of them that are worth a function of their own.
pub fn optimize(tree: &mut Tree) {
    if let Some(root) = tree.usable_root() {
        mark_static(tree, root);
        mark_static_roots(tree, root, false);
    }
}

/// Whether nothing that the element itself says can change between renders.
fn has_static_data(element: &Element) -> bool {
    const DYNAMIC: Flags = Flags::HAS_BINDINGS
        .union(Flags::ONCE)
        .union(Flags::ELSE)
        .union(Flags::INLINE_TEMPLATE)
        .union(Flags::FORBIDDEN)
        .union(Flags::PROCESSED)
        .union(Flags::NEVER_STATIC);
    let Element {
        namespace, condition, else_if, key, template_ref, component, slot_target, slot_scope, ..
    } = element;
    let code = [namespace, condition, else_if, key, template_ref, component, slot_target, slot_scope];
    !element.is(DYNAMIC)
        && code.into_iter().chain([&element.class_binding, &element.style_binding]).all(Option::is_none)
        && element.for_loop.is_none()
        && element.props.is_none()
        && element.links.scoped_slots.is_none()
}

fn mark_static(tree: &mut Tree, id: ElementId) -> bool {
    let element = &tree[id];
    let is_repeated_by_template = || {
        tree.ancestors(id)
            .take_while(|parent| parent.tag == "template")
            .any(|parent| parent.active_loop().is_some())
    };
    let mut is_static = element.is(Flags::PRE)
        || (element.facts.is_reserved
            && has_static_data(element)
            && !tags::is_built_in(element.tag)
            && !is_repeated_by_template());

    // What a component receives as slot content stays dynamic: the component may change those nodes.
    if element.facts.is_reserved || element.tag == "slot" || element.attribute("inline-template").is_some() {
        for index in 0..element.links.children.len() {
            is_static &= match tree[id].links.children[index] {
                Node::Element(child) => mark_static(tree, child),
                Node::Text(text) => text.expression.is_none(),
            };
        }
        for index in 1..tree[id].links.branches.len() {
            is_static &= mark_static(tree, tree[id].links.branches[index].block);
        }
        tree[id].flags |= Flags::CHILDREN_MARKED;
    }
    tree[id].flags.set(Flags::STATIC, is_static);
    is_static
}

fn mark_static_roots(tree: &mut Tree, id: ElementId, is_in_loop: bool) {
    let element = &mut tree[id];
    if element.is(Flags::STATIC | Flags::ONCE) {
        element.flags.set(Flags::STATIC_IN_FOR, is_in_loop);
    }
    // A function of its own costs more than rendering one piece of text afresh.
    let is_small = matches!(element.links.children[..], [] | [Node::Text(Text { expression: None, .. })]);
    if element.is(Flags::STATIC) && !is_small {
        element.flags |= Flags::STATIC_ROOT;
        return;
    }
    let children_in_loop = is_in_loop || element.active_loop().is_some();
    for index in 0..element.links.children.len() {
        if let Node::Element(child) = tree[id].links.children[index] {
            mark_static_roots(tree, child, children_in_loop);
        }
    }
    for index in 1..tree[id].links.branches.len() {
        mark_static_roots(tree, tree[id].links.branches[index].block, is_in_loop);
    }
}
