//! The directives that decide whether, and how often, an element is rendered.

use olivine_base::text::{is_js_whitespace, trim};

use super::Builder;
use crate::message::excerpt;
use crate::tree::{Attribute, Branch, Element, ElementId, Flags, Loop};

/// Splits `(item, key, index) in list`.
fn parse_loop(text: &str) -> Option<Loop<'_>> {
    let is_keyword = |&at: &usize| {
        matches!(&text.as_bytes()[at..at + 2], b"in" | b"of")
            && text[..at].ends_with(is_js_whitespace)
            && text[at + 2..].starts_with(is_js_whitespace)
    };
    let keyword = (0..text.len().saturating_sub(2)).find(is_keyword)?;
    let source = trim(&text[keyword + 2..]);
    let names = trim(&text[..keyword]);
    let names = names.strip_prefix('(').unwrap_or(names);
    let names = names.strip_suffix(')').unwrap_or(names);

    // The iterators follow the last two commas outside the item's pattern.
    let pattern_end = names.rfind(['}', ']']).map_or(0, |at| at + 1);
    let Some((comma, _)) = names[pattern_end..].rmatch_indices(',').take(2).last() else {
        return Some(Loop { source, alias: names, iterators: [None, None] });
    };
    let mut iterators = names[pattern_end + comma + 1..].split(',');
    let iterators = [iterators.next().map(trim), iterators.next().filter(|name| !name.is_empty()).map(trim)];
    Some(Loop { source, alias: trim(&names[..pattern_end + comma]), iterators })
}

/// Takes an attribute so that no later look-up finds it.
fn forget_attribute<'a>(element: &mut Element<'a>, name: &str) -> Option<&'a str> {
    let value = element.take_attribute(name)?;
    element.attrs_map.to_mut().retain(|attribute| attribute.name != name);
    Some(value)
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn read_structural_directives(&mut self, id: ElementId) {
        if !self.tree[id].attrs_map.iter().any(|attribute| attribute.name.starts_with("v-")) {
            return;
        }
        self.read_loop(id);
        let element = &mut self.tree[id];
        if let condition @ Some(_) = element.take_attribute("v-if").filter(|code| !code.is_empty()) {
            element.condition = condition;
            element.links.branches.push(Branch { condition, block: id });
        } else {
            if element.take_attribute("v-else").is_some() {
                element.flags |= Flags::ELSE;
            }
            element.else_if =
                element.take_attribute("v-else-if").filter(|code| !code.is_empty()).or(element.else_if);
        }
        if element.take_attribute("v-once").is_some() {
            element.flags |= Flags::ONCE;
        }
    }

    fn read_loop(&mut self, id: ElementId) {
        let element = &mut self.tree[id];
        let Some(text) = element.take_attribute("v-for").filter(|text| !text.is_empty()) else { return };
        if let Some(for_loop) = parse_loop(text) {
            element.for_loop = Some(Box::new(for_loop));
        } else {
            let origin = element.origin_of(&["v-for"]);
            self.tree.error(format!("v-for must read \"item in list\", not \"{}\".", excerpt(text)), origin);
        }
    }

    /// `v-model` compiles differently for each type of `<input>`, so an input whose type is only known at
    /// run time becomes a `v-if` chain of a checkbox, a radio button and a text field.
    pub(super) fn expand_dynamic_input(&mut self, id: ElementId) -> Option<ElementId> {
        let element = &self.tree[id];
        if element.tag != "input" || element.filled_attribute("v-model").is_none() {
            return None;
        }
        let spread =
            element.filled_attribute("v-bind").filter(|_| element.filled_attribute("type").is_none());
        let is_bound =
            element.filled_attribute(":type").or(element.filled_attribute("v-bind:type")).is_some();
        let bound =
            if is_bound { self.tree.take_binding(id, [":type", "v-bind:type", "type"]) } else { None };
        let input_type = bound.or_else(|| Some(self.tree.concat(["(", spread?, ").type"])))?;

        let element = &mut self.tree[id];
        let own_condition = forget_attribute(element, "v-if").filter(|code| !code.is_empty());
        let is_else = forget_attribute(element, "v-else").is_some();
        let else_if = forget_attribute(element, "v-else-if").filter(|code| !code.is_empty());
        let also = own_condition.map_or("", |code| self.tree.concat(["&&(", code, ")"]));
        let [is_checkbox, is_radio] = ["checkbox", "radio"]
            .map(|kind| Some(self.tree.concat(["(", input_type, ")==='", kind, "'", also])));

        let head = self.input_variant(id, "type", "checkbox", true);
        let branches = [
            Branch { condition: is_checkbox, block: head },
            Branch { condition: is_radio, block: self.input_variant(id, "type", "radio", false) },
            Branch { condition: own_condition, block: self.input_variant(id, ":type", input_type, false) },
        ];
        let element = &mut self.tree[head];
        element.links.branches.extend(branches);
        element.condition = is_checkbox;
        element.flags |= if is_else { Flags::PROCESSED | Flags::ELSE } else { Flags::PROCESSED };
        element.else_if = else_if.filter(|_| !is_else);
        Some(head)
    }

    /// A finished copy of an input, with one more attribute. The head of the chain keeps the `v-for`.
    fn input_variant(&mut self, input: ElementId, name: &'a str, value: &'a str, is_head: bool) -> ElementId {
        let Element { tag, facts, parent, origin, ref attrs_list, .. } = self.tree[input];
        let (attributes, origin) = (self.tree.arena.alloc_slice_copy(attrs_list), origin.unranged());
        let id = self.add_element(tag, facts, attributes, parent, origin);
        if is_head {
            self.read_loop(id);
        } else {
            forget_attribute(&mut self.tree[id], "v-for");
        }
        let element = &mut self.tree[id];
        element.attrs_map.to_mut().push(Attribute { name, value, origin });
        element.attrs_list.push(Attribute { name, value, origin });
        self.read_attributes(id);
        id
    }
}
