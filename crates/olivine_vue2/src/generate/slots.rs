//! Scoped slots, and the `<slot>` outlet.

use olivine_base::Fix;
use olivine_base::text::{camelize, push_number};

use rustc_hash::FxHashMap;

use super::data::{close_list, push_properties};
use super::{Generator, has_pending_condition, has_pending_loop};
use crate::key_order;
use crate::tree::Tree;
use crate::tree::{EMPTY_SLOT_SCOPE, Element, ElementId, Flags, Node, Property};

fn contains_slot_outlet(tree: &Tree, id: ElementId) -> bool {
    let mut children = tree[id].links.children.iter().filter_map(Node::element);
    tree[id].tag == "slot" || children.any(|child| contains_slot_outlet(tree, child))
}

/// A slot whose name is written like an earlier one's, but that does not always take that one's place.
fn wrongly_replacing<'t, 'a>(tree: &'t Tree<'a>, slots: &[(&str, ElementId)]) -> Option<&'t Element<'a>> {
    let mut by_name = FxHashMap::default();
    slots.iter().find_map(|&(name, id)| {
        let (earlier, later) = (&tree[by_name.insert(name, id)?], &tree[id]);
        let is_conditional = later.condition.is_some() && later.filled_attribute("slot-scope").is_none();
        let names_vary = earlier.active_loop().is_some() && earlier.is(Flags::SLOT_TARGET_DYNAMIC);
        (is_conditional || later.active_loop().is_some() || names_vary).then_some(later)
    })
}

/// The number by which the runtime tells the slots of one `v-if` branch from those of another.
fn content_hash(code: &str) -> u32 {
    let mut hash = 5381_u32;
    for c in code.chars().rev() {
        for &unit in c.encode_utf16(&mut [0; 2]).iter().rev() {
            hash = hash.wrapping_mul(33) ^ u32::from(unit);
        }
    }
    hash
}

impl<'a> Generator<'_, 'a> {
    /// The `scopedSlots` entry of a data object.
    pub(super) fn scoped_slots(&mut self, id: ElementId) {
        let (tree, element) = (&*self.tree, &self.tree[id]);
        let Some(written) = &element.links.scoped_slots else { return };
        let target = self.options.target;
        let mut slots = key_order::assigned(written.clone(), |slot| slot.0);
        if slots.len() < written.len()
            && let Some(later) = wrongly_replacing(tree, written)
            && target.fixes(Fix::SLOT_REPLACES_NAMESAKE, later.origin.span)
        {
            // Of those that turn out to have one name, the runtime takes the last.
            slots.clone_from(written);
        }

        // Slots are stable, and spare the child an update, unless which ones there are can change or they
        // can see a variable that is not reactive.
        let can_change = |&(_, id): &(&str, ElementId)| {
            let slot = &tree[id];
            slot.is(Flags::SLOT_TARGET_DYNAMIC)
                || slot.condition.is_some()
                || slot.active_loop().is_some()
                || contains_slot_outlet(tree, id)
        };
        let declares_locals = |parent: &Element| {
            parent.active_loop().is_some() || parent.slot_scope.is_some_and(|scope| scope != EMPTY_SLOT_SCOPE)
        };
        let is_unstable = element.active_loop().is_some()
            || slots.iter().any(can_change)
            || tree.ancestors(id).any(declares_locals);
        let is_in_branch = tree.ancestors(id).chain([element]).any(|element| element.condition.is_some())
            // The official compiler looks only for `v-if`. One branch without a hash still differs from the others.
            || !is_unstable && self.follows_unhashed_slots && target.fixes(Fix::BRANCH_KEEPS_OTHER_SLOT, element.origin.span);
        self.unhashed_slots += usize::from(!is_unstable && !is_in_branch);

        self.out.push_str("scopedSlots:_u([");
        let start = self.out.len();
        for (_, slot) in slots {
            self.scoped_slot(slot);
            self.out.push(',');
        }
        close_list(&mut self.out, "]");
        if !target.hashes_scoped_slots() {
            // With no hash to tell one branch's slots from another's, the child has to be updated.
            self.out.push_str(if is_unstable || is_in_branch { ",true" } else { "" });
        } else if is_unstable {
            self.out.push_str(",null,true");
        } else if is_in_branch {
            let hash = content_hash(&self.out[start..self.out.len() - 1]);
            self.out.push_str(",null,false,");
            push_number(&mut self.out, hash);
        }
        self.out.push_str("),");
    }

    fn scoped_slot(&mut self, id: ElementId) {
        let (element, start) = (&self.tree[id], self.out.len());
        // With `slot-scope` a `v-if` is inside the slot and sees its parameters; with `v-slot` it is outside.
        let tests_inside = element.filled_attribute("slot-scope").is_some()
            && self.options.target.tests_inside_scoped_slot();
        if has_pending_condition(element) && !tests_inside {
            return self.branches(id, "null", Self::scoped_slot);
        }
        if has_pending_loop(element) {
            return self.for_loop(id, "_l", Self::scoped_slot);
        }
        // A `v-else` branch that is not itself a scoped slot has always been given this parameter.
        let parameters = element.slot_scope.unwrap_or("undefined");
        let parameters = if parameters == EMPTY_SLOT_SCOPE { "" } else { parameters };
        let name = element.slot_target.unwrap_or("\"default\"");
        push!(self.out, "{key:", name, ",fn:function(", parameters, "){return ");
        match element.condition.filter(|_| tests_inside) {
            _ if element.tag != "template" => self.element(id),
            Some(condition) => {
                push!(self.out, "(", condition, ")?");
                self.children_or(id, "undefined", Self::element);
                self.out.push_str(":undefined");
            }
            None => self.children_or(id, "undefined", Self::element),
        }
        self.out.push_str(if parameters.is_empty() { "},proxy:true}" } else { "}}" });
        self.record_region(start, self.tree[id].origin.span);
    }

    /// `_t(name, fallback, props, boundObject)`
    pub(super) fn slot_outlet(&mut self, id: ElementId) {
        push!(self.out, "_t(", self.tree[id].slot_name.unwrap_or("\"default\""));
        let has_fallback = !self.tree[id].links.children.is_empty();
        if has_fallback {
            let is_deferred = self.options.target.defers_slot_fallback();
            self.out.push_str(if is_deferred { ",function(){return " } else { "," });
            self.children_or(id, "", Self::element);
            self.out.push_str(if is_deferred { "}" } else { "" });
        }
        let element = &self.tree[id];
        let has_props = element.attrs.is_some() || element.dynamic_attrs.is_some();
        let object = element.filled_attribute("v-bind");
        if !has_fallback && (has_props || object.is_some()) {
            self.out.push_str(",null");
        }
        if has_props {
            let camelized =
                |attr: &Property<'a>| Property { name: self.tree.keep(camelize(attr.name)), ..*attr };
            let props: Vec<_> =
                element.attrs.iter().chain(&element.dynamic_attrs).flatten().map(camelized).collect();
            self.out.push(',');
            push_properties(&mut self.out, &props);
        }
        if let Some(object) = object {
            push!(self.out, if has_props { "," } else { ",null," }, object);
        }
        self.out.push(')');
    }
}
