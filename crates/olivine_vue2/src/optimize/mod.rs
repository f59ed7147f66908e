//! The second stage: finds the parts of the tree that render the same every time, so that the runtime
//! builds them once and skips them when it patches.
//!
//! The tree is laid out as a list in which each element comes after its holder. Change spreads outwards, so
//! a sweep from the end settles what is static. A cached part takes in all that it holds, so a sweep from
//! the start settles what is cached.

mod server;

pub use server::optimize_for_server;

use crate::tags;
use crate::tree::Tree;
use crate::tree::{Element, ElementId, Flags, Node, Text};

/// Marks the static elements, and the outermost of them that are worth a function of their own.
pub fn optimize(tree: &mut Tree) {
    let mut entries = lay_out(tree);
    spread_change(tree, &mut entries);
    choose_cached(tree, &mut entries);
}

/// One element, and what its surroundings mean for it.
#[derive(Clone, Copy)]
struct Entry {
    id: ElementId,
    /// The entry of its parent or, for a later branch, of the `v-if`. The root names itself.
    holder: usize,
    is_in_loop: bool,
    /// It is handed to a component, which may change its nodes, so it is never static.
    is_slot_content: bool,
    holds_change: bool,
    is_in_cached_part: bool,
}

fn lay_out(tree: &Tree) -> Vec<Entry> {
    let mut entries = Vec::with_capacity(tree.elements().len());
    entries.extend(tree.usable_root().map(|id| Entry {
        id,
        holder: 0,
        is_in_loop: false,
        is_slot_content: false,
        holds_change: false,
        is_in_cached_part: false,
    }));
    let mut holder = 0;
    while let Some(&entry) = entries.get(holder) {
        let element = &tree[entry.id];
        let is_slot_content = entry.is_slot_content || !owns_content(element);
        let branch = Entry { holder, is_slot_content, ..entry };
        let child = Entry { is_in_loop: entry.is_in_loop || element.active_loop().is_some(), ..branch };
        entries
            .extend(element.links.children.iter().filter_map(Node::element).map(|id| Entry { id, ..child }));
        entries.extend(element.links.branches.iter().skip(1).map(|it| Entry { id: it.block, ..branch }));
        holder += 1;
    }
    entries
}

fn spread_change(tree: &mut Tree, entries: &mut [Entry]) {
    for index in (0..entries.len()).rev() {
        let Entry { id, holder, is_slot_content: false, holds_change, .. } = entries[index] else { continue };
        let owns_content = owns_content(&tree[id]);
        let changes = holds_change || (owns_content && interpolates(&tree[id])) || changes_itself(tree, id);
        entries[holder].holds_change |= changes;
        let flags = &mut tree[id].flags;
        flags.set(Flags::STATIC, !changes);
        if owns_content {
            flags.insert(Flags::CHILDREN_MARKED);
        }
    }
}

fn choose_cached(tree: &mut Tree, entries: &mut [Entry]) {
    for index in 0..entries.len() {
        let Entry { id, holder, is_in_loop, .. } = entries[index];
        if entries[holder].is_in_cached_part {
            entries[index].is_in_cached_part = true;
        } else if tree[id].is(Flags::STATIC | Flags::ONCE) {
            let element = &mut tree[id];
            element.flags.set(Flags::STATIC_IN_FOR, is_in_loop);
            if element.is(Flags::STATIC) && repays_a_function(element) {
                element.flags |= Flags::STATIC_ROOT;
                entries[index].is_in_cached_part = true;
            }
        }
    }
}

/// Whether the children are rendered as they are written, and not by a component.
fn owns_content(element: &Element) -> bool {
    element.facts.is_reserved || element.tag == "slot" || element.attribute("inline-template").is_some()
}

fn interpolates(element: &Element) -> bool {
    element.links.children.iter().any(|child| matches!(child, Node::Text(Text { expression: Some(_), .. })))
}

/// Whether the element can differ between renders, or between the items of a loop, whatever it holds.
fn changes_itself(tree: &Tree, id: ElementId) -> bool {
    let element = &tree[id];
    if element.is(Flags::PRE) {
        return false;
    }
    let mut templates_around = tree.ancestors(id).take_while(|parent| parent.tag == "template");
    !element.facts.is_reserved
        || has_code(element)
        || tags::is_built_in(element.tag)
        || templates_around.any(|template| template.active_loop().is_some())
}

fn has_code(element: &Element) -> bool {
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
    element.is(DYNAMIC)
        || code.into_iter().chain([&element.class_binding, &element.style_binding]).any(Option::is_some)
        || element.for_loop.is_some()
        || element.props.is_some()
        || element.links.scoped_slots.is_some()
}

/// An element with one piece of text at most is rendered afresh sooner than it is looked up.
fn repays_a_function(element: &Element) -> bool {
    !matches!(element.links.children[..], [] | [Node::Text(Text { expression: None, .. })])
}
