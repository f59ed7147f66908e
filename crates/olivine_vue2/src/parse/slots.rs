//! Slot content, in the old syntax (`slot`, `slot-scope`) and the new (`v-slot`, `#`), and `<slot>` itself.

use super::Builder;
use super::attributes::without_brackets;
use crate::tree::{Attribute, EMPTY_SLOT_SCOPE, ElementId, Flags, Node, Property};

const SLOT: [&str; 3] = [":slot", "v-bind:slot", "slot"];

/// The slot's name as written, if `attribute` is a `v-slot`.
fn v_slot_name(attribute: &str) -> Option<&str> {
    match attribute {
        "v-slot" | "v-slot:" => Some("default"),
        _ => attribute.strip_prefix('#').or_else(|| attribute.strip_prefix("v-slot:")),
    }
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn read_slot_content(&mut self, id: ElementId) {
        self.read_old_scope(id);
        self.read_old_target(id);
        let element = &mut self.tree[id];
        let Some(at) = element.attrs_list.iter().position(|attribute| v_slot_name(attribute.name).is_some())
        else {
            return;
        };
        let v_slot = element.attrs_list.remove(at);
        let is_template = element.tag == "template";
        if self.options.checks {
            self.check_v_slot(id, v_slot);
        }
        if is_template {
            self.apply_v_slot(id, v_slot);
        } else {
            self.move_children_into_slot(id, v_slot);
        }
    }

    fn read_old_scope(&mut self, id: ElementId) {
        let element = &mut self.tree[id];
        if element.tag == "template" {
            element.flags |= Flags::NEVER_STATIC;
            element.slot_scope = element.take_attribute("scope").filter(|scope| !scope.is_empty());
            if element.slot_scope.is_some() {
                let origin = element.origin_of(&["scope"]);
                return self.tree.tip("The scope attribute is deprecated. Use v-slot or slot-scope.", origin);
            }
        }
        let Some(scope) = element.take_attribute("slot-scope").filter(|scope| !scope.is_empty()) else {
            return;
        };
        element.slot_scope = Some(scope);
        if element.tag != "template" && element.filled_attribute("v-for").is_some() {
            let origin = element.origin_of(&["slot-scope"]);
            self.tree
                .tip("v-for runs outside slot-scope here. Put slot-scope on a <template> around it.", origin);
        }
    }

    fn read_old_target(&mut self, id: ElementId) {
        let Some(target) = self.tree.take_binding(id, SLOT) else { return };
        let element = &mut self.tree[id];
        element.slot_target = Some(if target == "\"\"" { "\"default\"" } else { target });
        let is_dynamic = SLOT[..2].iter().any(|name| element.filled_attribute(name).is_some());
        element.flags.set(Flags::SLOT_TARGET_DYNAMIC, is_dynamic);
        // A native shadow DOM needs the attribute as well.
        if element.tag != "template" && element.slot_scope.is_none() {
            let origin = element.origin_of(&SLOT);
            element.add_attr(Property { name: "slot", value: target, is_dynamic: None, origin });
        }
    }

    fn check_v_slot(&mut self, id: ElementId, v_slot: Attribute<'a>) {
        let element = &self.tree[id];
        let (origin, parent, is_template) = (element.origin, element.parent, element.tag == "template");
        let has_old_syntax = element.slot_target.is_some() || element.slot_scope.is_some();
        let has_other_slots = element.links.scoped_slots.is_some();
        if !is_template && !self.may_receive_slots(id) {
            self.tree.error("v-slot belongs on a component or a <template>.", v_slot.origin);
        }
        if has_old_syntax {
            self.tree.error("v-slot cannot be combined with slot or slot-scope.", origin);
        }
        if is_template && parent.is_some_and(|parent| !self.may_receive_slots(parent)) {
            self.tree.error("<template v-slot> must be a direct child of a component.", origin);
        }
        if !is_template && has_other_slots {
            self.tree
                .error("Beside named slots, this slot needs a <template> of its own too.", v_slot.origin);
        }
        if v_slot.name == "#" {
            self.tree.error("# needs the name of a slot, as in #default.", v_slot.origin);
        }
    }

    /// Whether an element may be a component. Its `is` may not have been read yet.
    fn may_receive_slots(&mut self, id: ElementId) -> bool {
        let element = &self.tree[id];
        let facts = element.filled_attribute("is").map_or(element.facts, |tag| self.hooks.tag_facts(tag));
        let is_bound = element.filled_attribute(":is").or(element.filled_attribute("v-bind:is")).is_some();
        element.component.is_some() || is_bound || !facts.is_reserved
    }

    /// Makes a `<template>` the scoped slot that `v_slot` describes, and gives the code of its name.
    fn apply_v_slot(&mut self, template: ElementId, v_slot: Attribute<'a>) -> &'a str {
        let name = v_slot_name(v_slot.name).unwrap_or_default();
        let computed = without_brackets(name);
        let target = computed.unwrap_or_else(|| self.tree.quoted(name));
        let element = &mut self.tree[template];
        element.slot_target = Some(target);
        element.flags.set(Flags::SLOT_TARGET_DYNAMIC, computed.is_some());
        element.slot_scope = Some(if v_slot.value.is_empty() { EMPTY_SLOT_SCOPE } else { v_slot.value });
        target
    }

    /// `<Box v-slot="x">…</Box>` is short for `<Box><template v-slot="x">…</template></Box>`.
    fn move_children_into_slot(&mut self, id: ElementId, v_slot: Attribute<'a>) {
        let facts = self.hooks.tag_facts("template");
        let template = self.add_element("template", facts, &[], Some(id), v_slot.origin.unranged());
        let target = self.apply_v_slot(template, v_slot);
        let element = &mut self.tree[id];
        element.flags -= Flags::PLAIN;
        element.links.scoped_slots.get_or_insert_default().push((target, template));
        let mut children = std::mem::take(&mut element.links.children);
        children.retain(|child| child.element().is_none_or(|child| self.tree[child].slot_scope.is_none()));
        for child in children.iter().filter_map(Node::element) {
            self.tree[child].parent = Some(template);
        }
        self.tree.links_mut(template).children = children;
    }

    pub(super) fn read_slot_outlet(&mut self, id: ElementId) {
        if self.tree[id].tag != "slot" {
            return;
        }
        self.tree[id].slot_name = self.tree.take_binding(id, [":name", "v-bind:name", "name"]);
        if self.tree[id].key.is_some() {
            let origin = self.tree[id].origin_of(&super::attributes::KEY);
            self.tree.error(
                "<slot> may render several nodes, so it cannot have a key. Key an element around it.",
                origin,
            );
        }
    }
}
