//! Applies to the tree what a JavaScript hook did to its copy of an element, one field at a time.

use olivine_base::limits;
use olivine_vue2::tree::{
    Attribute, Branch, Directive, ElementId, Flags, Handler, Model, Node, Property, Text, Wrapper,
};
use olivine_vue2::{Allocator, Origin, Tree};
use serde_json::Value;

use super::element_id;
use super::offsets::Offsets;
use super::write::FLAG_NAMES;

/// The fields that hold other nodes.
pub(super) const LINK_FIELDS: [&str; 3] = ["children", "ifConditions", "scopedSlots"];

/// The fields that a static element may have. Vue takes any other for a sign of something dynamic.
#[rustfmt::skip]
const STATIC_FIELDS: [&str; 13] = [
    "type", "tag", "attrsList", "attrsMap", "rawAttrsMap", "plain", "parent", "children", "attrs", "start", "end",
    "staticClass", "staticStyle",
];

pub(super) fn is_truthy(value: &Value) -> bool {
    !(value.is_null() || value == false || value == "" || value == 0)
}

/// `None` for a value that is not there, and `Some(None)` for one that `read` cannot make sense of.
fn optional<T>(value: &Value, read: impl FnOnce(&Value) -> Option<T>) -> Option<Option<T>> {
    if is_truthy(value) { read(value).map(Some) } else { Some(None) }
}

/// Reads values from JavaScript. Each method gives `None` for a value of the wrong shape.
pub(super) struct Reader<'r, 'a> {
    pub arena: &'a Allocator,
    pub offsets: &'r Offsets<'a>,
    pub element_count: usize,
    /// The origin for what comes without a range.
    pub nearby: Origin,
}

impl<'a> Reader<'_, 'a> {
    fn string(&self, value: &Value) -> Option<&'a str> {
        match value {
            Value::String(text) => Some(self.arena.alloc_str(text)),
            Value::Number(_) | Value::Bool(_) => Some(self.arena.alloc_str(&value.to_string())),
            _ => None,
        }
    }

    fn code(&self, value: &Value) -> Option<Option<&'a str>> {
        optional(value, |value| self.string(value))
    }

    fn code_or_empty(&self, value: &Value) -> Option<&'a str> {
        self.code(value).map(Option::unwrap_or_default)
    }

    fn origin(&self, value: &Value) -> Origin {
        self.offsets.origin(value).unwrap_or(self.nearby)
    }

    fn id(&self, value: &Value) -> Option<ElementId> {
        element_id(value, self.element_count)
    }

    fn list<T>(&self, value: &Value, item: fn(&Self, &Value) -> Option<T>) -> Option<Option<Vec<T>>> {
        optional(value, |value| value.as_array()?.iter().map(|value| item(self, value)).collect())
    }

    fn attribute(&self, value: &Value) -> Option<Attribute<'a>> {
        Some(Attribute {
            name: self.string(&value["name"])?,
            value: self.code_or_empty(&value["value"])?,
            origin: self.origin(value),
        })
    }

    fn property(&self, value: &Value) -> Option<Property<'a>> {
        let (name, is_dynamic) = (self.string(&value["name"])?, value.get("dynamic").map(is_truthy));
        Some(Property { name, value: self.string(&value["value"])?, is_dynamic, origin: self.origin(value) })
    }

    fn modifiers(&self, value: &Value) -> Option<Option<Vec<&'a str>>> {
        optional(&value["modifiers"], |value| {
            Some(value.as_object()?.keys().map(|name| self.arena.alloc_str(name)).collect())
        })
    }

    fn handlers(&self, events: &Value) -> Option<Vec<Handler<'a>>> {
        let mut handlers = Vec::new();
        for (event, group) in events.as_object()? {
            for value in group.as_array().map_or(std::slice::from_ref(group), Vec::as_slice) {
                handlers.push(Handler {
                    event: self.arena.alloc_str(event),
                    value: self.string(&value["value"])?,
                    modifiers: self.modifiers(value)?,
                    is_dynamic: is_truthy(&value["dynamic"]),
                    runs_first: false,
                    origin: self.origin(value),
                });
            }
        }
        Some(handlers)
    }

    fn directive(&self, value: &Value) -> Option<Directive<'a>> {
        Some(Directive {
            name: self.string(&value["name"])?,
            raw_name: self.string(&value["rawName"]).unwrap_or("undefined"),
            value: self.code_or_empty(&value["value"])?,
            argument: self.code(&value["arg"])?,
            is_dynamic_argument: is_truthy(&value["isDynamicArg"]),
            modifiers: self.modifiers(value)?,
            origin: self.origin(value),
        })
    }

    fn node(&self, value: &Value) -> Option<Node<'a>> {
        if value.is_number() {
            return self.id(value).map(Node::Element);
        }
        let expression = if value["type"] == 2 { Some(self.string(&value["expression"])?) } else { None };
        let text = self.string(&value["text"]).or(expression)?;
        Some(Node::Text(Text {
            text,
            expression,
            is_comment: is_truthy(&value["isComment"]),
            origin: self.origin(value),
        }))
    }

    fn branch(&self, value: &Value) -> Option<Branch<'a>> {
        Some(Branch { condition: self.code(&value["exp"])?, block: self.id(&value["block"])? })
    }

    fn scoped_slots(&self, value: &Value) -> Option<Vec<(&'a str, ElementId)>> {
        value
            .as_object()?
            .iter()
            .map(|(name, slot)| Some((self.arena.alloc_str(name), self.id(slot)?)))
            .collect()
    }

    fn model(&self, value: &Value) -> Option<Box<Model<'a>>> {
        let [value, callback, expression] =
            ["value", "callback", "expression"].map(|key| self.string(&value[key]));
        Some(Box::new(Model { value: value?, callback: callback?, expression: expression? }))
    }

    /// Sets one field. `null` is a field that was deleted or is undefined.
    pub fn apply(&self, tree: &mut Tree<'a>, id: ElementId, field: &str, value: &Value) -> Option<()> {
        let element = &mut tree[id];
        if !value.is_null() && !STATIC_FIELDS.contains(&field) {
            element.flags |= Flags::NEVER_STATIC;
        }
        let wrapper = || is_truthy(value).then(|| Box::new(Wrapper::Hook));
        match field {
            "type" if value != 1 => return None,
            "tag" => element.tag = self.string(value)?,
            "parent" if value.is_null() => element.parent = None,
            "parent" => element.parent = Some(self.id(value)?),
            "children" => element.links.children = self.list(value, Self::node)??,
            "ifConditions" => element.links.branches = self.list(value, Self::branch)?.unwrap_or_default(),
            "scopedSlots" => element.links.scoped_slots = optional(value, |value| self.scoped_slots(value))?,
            "attrsList" => element.attrs_list = self.list(value, Self::attribute)??,
            "attrsMap" => {
                let entry = |(name, value): (&String, &Value)| {
                    let written = element.raw_attrs.iter().rfind(|attribute| attribute.name == name);
                    let origin = written.map_or(self.nearby, |attribute| attribute.origin);
                    Some(Attribute { name: self.arena.alloc_str(name), value: self.string(value)?, origin })
                };
                let entries = value.as_object()?.iter().filter(|(_, value)| !value.is_null());
                element.attrs_map = entries.map(entry).collect::<Option<Vec<_>>>()?.into();
            }
            "attrs" => element.attrs = self.list(value, Self::property)?,
            "dynamicAttrs" => element.dynamic_attrs = self.list(value, Self::property)?,
            "props" => element.props = self.list(value, Self::property)?,
            "events" => element.events = optional(value, |value| self.handlers(value))?,
            "nativeEvents" => element.native_events = optional(value, |value| self.handlers(value))?,
            "directives" => element.directives = self.list(value, Self::directive)?.unwrap_or_default(),
            "model" => element.model = optional(value, |value| self.model(value))?,
            "wrapData" => element.wrap_data = wrapper(),
            "wrapListeners" => element.wrap_listeners = wrapper(),
            "for" if value.is_null() => element.for_loop = None,
            "alias" | "iterator1" | "iterator2" if value.is_null() && element.for_loop.is_none() => {}
            "for" => element.for_loop.get_or_insert_default().source = self.code_or_empty(value)?,
            "alias" => element.for_loop.get_or_insert_default().alias = self.code_or_empty(value)?,
            "iterator1" => element.for_loop.get_or_insert_default().iterators[0] = self.code(value)?,
            "iterator2" => element.for_loop.get_or_insert_default().iterators[1] = self.code(value)?,
            "ns" => element.namespace = self.code(value)?,
            "if" => element.condition = self.code(value)?,
            "elseif" => element.else_if = self.code(value)?,
            "key" => element.key = self.code(value)?,
            "ref" => element.template_ref = self.code(value)?,
            "component" => element.component = self.code(value)?,
            "slotName" => element.slot_name = self.code(value)?,
            "slotTarget" => element.slot_target = self.code(value)?,
            "slotScope" => element.slot_scope = self.code(value)?,
            "staticClass" => element.static_class = self.code(value)?,
            "classBinding" => element.class_binding = self.code(value)?,
            "staticStyle" => element.static_style = self.code(value)?,
            "styleBinding" => element.style_binding = self.code(value)?,
            _ => {
                if let Some(&(flag, _)) = FLAG_NAMES.iter().find(|(_, name)| *name == field) {
                    element.flags.set(flag, is_truthy(value));
                }
            }
        }
        Some(())
    }
}

/// Whether the elements below `id` nest within the limit, which they do not if a hook has made a cycle.
pub(super) fn is_within_depth(tree: &Tree, id: ElementId, depth: usize) -> bool {
    let links = &tree[id].links;
    let is_own_branch = |index: usize, branch: &Branch| index == 0 && branch.block == id;
    let branches = links.branches.iter().enumerate().filter(|(index, branch)| !is_own_branch(*index, branch));
    let mut below = (links.children.iter().filter_map(Node::element))
        .chain(branches.map(|(_, branch)| branch.block))
        .chain(links.scoped_slots.iter().flatten().map(|&(_, slot)| slot));
    // A branch or a slot is one step further than its markup is deep.
    depth <= 3 * limits::MARKUP_DEPTH && below.all(|id| is_within_depth(tree, id, depth + 1))
}
