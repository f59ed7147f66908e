//! A server renders once, so what counts there is not whether a part is static, but whether it can be
//! written as a string without building its nodes.

use crate::tags;
use crate::tags::TagFacts;
use crate::tree::Tree;
use crate::tree::{Element, ElementId, Links, Node, ServerForm};

/// Gives each element its [`ServerForm`], and groups neighbours that are strings under a `<template>`.
pub fn optimize_for_server(tree: &mut Tree) {
    if let Some(root) = tree.usable_root() {
        choose_form(tree, root, true);
    }
}

fn needs_runtime(element: &Element) -> bool {
    // Which `<option>` is selected can only be seen from the nodes.
    let is_bound_select =
        element.tag == "select" && element.directives.iter().any(|directive| directive.name == "model");
    element.may_be_component() || tags::is_built_in(element.tag) || is_bound_select
}

fn has_custom_directive(element: &Element) -> bool {
    let built_in = ["text", "html", "show", "on", "bind", "model", "pre", "cloak", "once"];
    element.directives.iter().any(|directive| !built_in.contains(&directive.name))
}

/// Returns whether all of the element is a string.
fn choose_form(tree: &mut Tree, id: ElementId, is_root: bool) -> bool {
    if needs_runtime(&tree[id]) {
        tree[id].server_form = Some(ServerForm::Nodes);
        return false;
    }
    let mut holds_only_strings = true;
    for index in 0..tree[id].links.children.len() {
        if let Node::Element(child) = tree[id].links.children[index] {
            holds_only_strings &= choose_form(tree, child, false);
        }
    }
    for index in 1..tree[id].links.branches.len() {
        holds_only_strings &= choose_form(tree, tree[id].links.branches[index].block, is_root);
    }
    let element = &tree[id];
    let replaces_content =
        element.filled_attribute("v-html").or(element.filled_attribute("v-text")).is_some();
    // A component's root must be a node, and so must an element that a directive will look at.
    let form = match (is_root || has_custom_directive(element), holds_only_strings) {
        _ if replaces_content && !is_root => ServerForm::String,
        (false, true) => ServerForm::String,
        (false, false) => ServerForm::StringAroundNodes,
        (true, true) => ServerForm::NodeAroundString,
        (true, false) => ServerForm::NodeAroundMixed,
    };
    tree[id].server_form = Some(form);
    if form != ServerForm::String {
        group_strings(tree, id);
    }
    form == ServerForm::String
}

fn group_strings(tree: &mut Tree, id: ElementId) {
    let is_string = |tree: &Tree, node: &Node| {
        node.element().is_none_or(|id| tree[id].server_form == Some(ServerForm::String))
    };
    let children = std::mem::take(&mut tree.links_mut(id).children);
    let runs: Vec<_> = children.chunk_by(|a, b| is_string(tree, a) && is_string(tree, b)).collect();
    for run in runs {
        let child = if is_string(tree, &run[0]) {
            Node::Element(tree.add(Element {
                tag: "template",
                facts: TagFacts::of("template"),
                origin: tree[id].origin.unranged(),
                parent: Some(id),
                links: Links { children: run.to_vec(), ..Links::default() },
                server_form: Some(ServerForm::String),
                ..Element::default()
            }))
        } else {
            run[0]
        };
        tree.links_mut(id).children.push(child);
    }
}
