//! Writes elements as JSON, with the field names of vue-template-compiler's AST.
//!
//! An element is `{ id, fields?, children?, ifConditions?, scopedSlots? }`, and names others by id. Each of
//! the three lists is `[kept, ...added]`: how many items of the list sent before still stand, and the rest.

use olivine_base::text::{push_number, push_quoted};
use olivine_vue2::tree::{
    Attribute, Branch, Change, Directive, Element, ElementId, Flags, Handler, Links, Node, Property,
    ServerForm, Text, Wrapper, in_output_order,
};
use olivine_vue2::{Options, Origin, TextPart, Tree, key_order, text_parts};

use super::offsets::Offsets;

/// The flags that JavaScript sees as `true` fields.
pub(super) const FLAG_NAMES: [(Flags, &str); 17] = [
    (Flags::PLAIN, "plain"),
    (Flags::PRE, "pre"),
    (Flags::ONCE, "once"),
    (Flags::ELSE, "else"),
    (Flags::HAS_BINDINGS, "hasBindings"),
    (Flags::REF_IN_FOR, "refInFor"),
    (Flags::SLOT_TARGET_DYNAMIC, "slotTargetDynamic"),
    (Flags::INLINE_TEMPLATE, "inlineTemplate"),
    (Flags::FORBIDDEN, "forbidden"),
    (Flags::PROCESSED, "processed"),
    (Flags::STATIC, "static"),
    (Flags::STATIC_ROOT, "staticRoot"),
    (Flags::STATIC_IN_FOR, "staticInFor"),
    (Flags::STATIC_PROCESSED, "staticProcessed"),
    (Flags::ONCE_PROCESSED, "onceProcessed"),
    (Flags::FOR_PROCESSED, "forProcessed"),
    (Flags::IF_PROCESSED, "ifProcessed"),
];

/// Writes `,"key":`.
fn key(out: &mut String, key: &str) {
    out.extend([",\"", key, "\":"]);
}

fn string_field(out: &mut String, name: &str, value: Option<&str>) {
    if let Some(value) = value {
        key(out, name);
        push_quoted(out, value);
    }
}

fn bool_field(out: &mut String, name: &str, value: bool) {
    key(out, name);
    out.push_str(if value { "true" } else { "false" });
}

fn number_field(out: &mut String, name: &str, value: u32) {
    key(out, name);
    push_number(out, value);
}

fn list<T>(
    out: &mut String,
    brackets: [&str; 2],
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    out.push_str(brackets[0]);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index > 0 { "," } else { "" });
        write(out, item);
    }
    out.push_str(brackets[1]);
}

fn array<T>(out: &mut String, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut String, T)) {
    list(out, ["[", "]"], items, write);
}

fn object<'k, T>(
    out: &mut String,
    entries: impl IntoIterator<Item = (&'k str, T)>,
    mut write: impl FnMut(&mut String, T),
) {
    list(out, ["{", "}"], entries, |out, (name, value)| {
        push_quoted(out, name);
        out.push(':');
        write(out, value);
    });
}

fn modifiers_field(out: &mut String, modifiers: Option<&[&str]>) {
    if let Some(modifiers) = modifiers {
        key(out, "modifiers");
        object(out, modifiers.iter().map(|&name| (name, ())), |out, ()| out.push_str("true"));
    }
}

/// Writes a list as `[kept, ...added]` if it differs from the one that was `sent`.
///
/// While parsing, the lists of open elements only change at their ends, and comparing `from_end` then keeps
/// a long list from being read again for each item that joins it.
fn list_change<T: Copy + PartialEq>(
    out: &mut String,
    name: &str,
    (sent, now): (&mut Vec<T>, &[T]),
    from_end: bool,
    write: impl Fn(&mut String, T),
) {
    let mut pairs = sent.iter().zip(now);
    let kept = if from_end {
        pairs.rposition(|(a, b)| a == b).map_or(0, |at| at + 1)
    } else {
        pairs.take_while(|(a, b)| a == b).count()
    };
    if kept < sent.len().max(now.len()) {
        key(out, name);
        out.push('[');
        push_number(out, kept);
        for &item in &now[kept..] {
            out.push(',');
            write(out, item);
        }
        out.push(']');
        sent.splice(kept.., now[kept..].iter().copied());
    }
}

pub(super) struct TreeWriter<'w, 'a> {
    pub offsets: &'w Offsets<'a>,
    options: &'w Options,
    has_ranges: bool,
    /// The links of each element, as JavaScript has them.
    sent: Vec<Links<'a>>,
}

impl<'w, 'a> TreeWriter<'w, 'a> {
    pub fn new(offsets: &'w Offsets<'a>, options: &'w Options, has_ranges: bool) -> Self {
        Self { offsets, options, has_ranges, sent: Vec::new() }
    }

    /// Writes every element.
    pub fn all(mut self, tree: &Tree<'a>, out: &mut String) {
        let changes = (0..tree.elements().len() as u32).map(|id| (ElementId(id), Change::Whole));
        self.changes(tree, changes, |_| false, out);
    }

    /// Writes the elements that have changed. `is_parsing_around` says which changed only as parsing goes on.
    pub fn changes(
        &mut self,
        tree: &Tree<'a>,
        changes: impl IntoIterator<Item = (ElementId, Change)>,
        is_parsing_around: impl Fn(ElementId) -> bool,
        out: &mut String,
    ) {
        let mut all_sent = std::mem::take(&mut self.sent);
        all_sent.resize_with(tree.elements().len(), Links::default);
        array(out, changes, |out, (id, change)| {
            let (element, sent, from_end) = (&tree[id], &mut all_sent[id.0 as usize], is_parsing_around(id));
            out.push_str("{\"id\":");
            push_number(out, id.0);
            if change == Change::Whole {
                key(out, "fields");
                self.fields(element, out);
                element.parent.inspect(|parent| number_field(out, "parent", parent.0));
                out.push('}');
            }
            let Links { children, branches, scoped_slots } = &element.links;
            list_change(
                out,
                "children",
                (&mut sent.children, children),
                from_end,
                |out, child| match child {
                    Node::Element(id) => push_number(out, id.0),
                    Node::Text(text) => self.text(text, element, out),
                },
            );
            list_change(out, "ifConditions", (&mut sent.branches, branches), from_end, |out, branch| {
                out.push_str("{\"block\":");
                push_number(out, branch.block.0);
                string_field(out, "exp", branch.condition);
                out.push('}');
            });
            if let Some(slots) = scoped_slots {
                let lists = (sent.scoped_slots.get_or_insert_default(), &slots[..]);
                list_change(out, "scopedSlots", lists, from_end, |out, (name, slot)| {
                    object(out, [(name, slot.0)], push_number);
                });
            }
            out.push('}');
        });
        self.sent = all_sent;
    }

    /// Notes that JavaScript has the element's links as they now are.
    pub fn mark_sent(&mut self, tree: &Tree<'a>, id: ElementId) {
        self.sent.resize_with(tree.elements().len(), Links::default);
        self.sent[id.0 as usize] = tree[id].links.clone();
    }

    /// Writes an element with the elements that it holds inside it.
    pub fn nested(&self, tree: &Tree<'a>, id: ElementId, out: &mut String) {
        let element = &tree[id];
        self.fields(element, out);
        key(out, "children");
        array(out, &element.links.children, |out, child| match *child {
            Node::Element(child) => self.nested(tree, child, out),
            Node::Text(text) => self.text(text, element, out),
        });
        if !element.links.branches.is_empty() {
            key(out, "ifConditions");
            array(out, &element.links.branches, |out, &Branch { condition, block }| {
                out.push_str("{\"block\":");
                if block == id {
                    out.push_str("\"self\"")
                } else {
                    self.nested(tree, block, out)
                }
                string_field(out, "exp", condition);
                out.push('}');
            });
        }
        if let Some(slots) = &element.links.scoped_slots {
            key(out, "scopedSlots");
            object(out, key_order::assigned(slots.clone(), |slot| slot.0), |out, slot| {
                self.nested(tree, slot, out)
            });
        }
        out.push('}');
    }

    /// Ends an object with its range, if it has one.
    fn close(&self, origin: Origin, out: &mut String) {
        self.range(origin, out);
        out.push('}');
    }

    fn range(&self, origin: Origin, out: &mut String) {
        if let Some(span) = origin.range.filter(|_| self.has_ranges) {
            number_field(out, "start", self.offsets.of_node(span.start));
            number_field(out, "end", self.offsets.of_node(span.end));
        }
    }

    fn text(&self, text: Text, parent: &Element, out: &mut String) {
        out.push_str(if text.expression.is_some() { "{\"type\":2" } else { "{\"type\":3" });
        string_field(out, "text", Some(text.text));
        if text.expression.is_some() {
            string_field(out, "expression", text.expression);
            key(out, "tokens");
            array(out, text_parts(text.text, self.options.delimiters()), |out, part| match part {
                TextPart::Literal(text) => push_quoted(out, text),
                TextPart::Code(code) => object(out, [("@binding", &*code)], push_quoted),
            });
        }
        if text.is_comment {
            bool_field(out, "isComment", true);
        }
        if parent.is(Flags::CHILDREN_MARKED) {
            bool_field(out, "static", text.expression.is_none());
        }
        if parent.server_form.is_some_and(|form| form != ServerForm::Nodes) {
            number_field(out, "ssrOptimizability", ServerForm::String as u32);
        }
        self.close(text.origin, out);
    }

    /// Opens an object with a name and a value.
    fn open_pair(name: &str, value: &str, out: &mut String) {
        out.push_str("{\"name\":");
        push_quoted(out, name);
        string_field(out, "value", Some(value));
    }

    fn attribute(&self, attribute: &Attribute, out: &mut String) {
        Self::open_pair(attribute.name, attribute.value, out);
        self.close(attribute.origin, out);
    }

    fn property(&self, property: &Property, out: &mut String) {
        Self::open_pair(property.name, property.value, out);
        property.is_dynamic.inspect(|&is_dynamic| bool_field(out, "dynamic", is_dynamic));
        self.close(property.origin, out);
    }

    fn handler(&self, handler: &Handler, out: &mut String) {
        out.push_str("{\"value\":");
        push_quoted(out, handler.value);
        bool_field(out, "dynamic", handler.is_dynamic);
        modifiers_field(out, handler.modifiers.as_deref());
        self.close(handler.origin, out);
    }

    fn directive(&self, directive: &Directive, out: &mut String) {
        Self::open_pair(directive.name, directive.value, out);
        string_field(out, "rawName", Some(directive.raw_name));
        string_field(out, "arg", directive.argument);
        bool_field(out, "isDynamicArg", directive.is_dynamic_argument);
        modifiers_field(out, directive.modifiers.as_deref());
        self.close(directive.origin, out);
    }

    /// Opens an object with all of an element but its links.
    fn fields(&self, element: &Element, out: &mut String) {
        out.push_str("{\"type\":1");
        string_field(out, "tag", Some(element.tag));
        key(out, "attrsList");
        array(out, &element.attrs_list, |out, attribute| self.attribute(attribute, out));
        key(out, "attrsMap");
        object(out, element.attrs_map.iter().map(|attribute| (attribute.name, attribute.value)), push_quoted);
        key(out, "rawAttrsMap");
        let raw_attrs = element.raw_attrs.iter().filter(|_| self.has_ranges);
        object(out, raw_attrs.map(|attribute| (attribute.name, attribute)), |out, attribute| {
            self.attribute(attribute, out)
        });
        self.range(element.origin, out);
        for (flag, name) in FLAG_NAMES {
            if element.is(flag) || flag == Flags::PLAIN {
                bool_field(out, name, element.is(flag));
            }
        }
        self.code_fields(element, out);
        for (name, properties) in
            [("attrs", &element.attrs), ("dynamicAttrs", &element.dynamic_attrs), ("props", &element.props)]
        {
            if let Some(properties) = properties {
                key(out, name);
                array(out, properties, |out, property| self.property(property, out));
            }
        }
        for (name, handlers) in [("events", &element.events), ("nativeEvents", &element.native_events)] {
            let Some(handlers) = handlers.as_deref().map(in_output_order) else { continue };
            key(out, name);
            let groups = handlers.chunk_by(|a, b| a.event == b.event).map(|group| (group[0].event, group));
            object(out, groups, |out, group| {
                let brackets = if group.len() == 1 { ["", ""] } else { ["[", "]"] };
                list(out, brackets, group, |out, handler| self.handler(handler, out));
            });
        }
        if !element.directives.is_empty() {
            key(out, "directives");
            array(out, &element.directives, |out, directive| self.directive(directive, out));
        }
        element.server_form.inspect(|&form| number_field(out, "ssrOptimizability", form as u32));
    }

    fn code_fields(&self, element: &Element, out: &mut String) {
        let for_loop = element.for_loop.as_deref();
        let [wrap_data, wrap_listeners] =
            [&element.wrap_data, &element.wrap_listeners].map(|wrapper| match wrapper.as_deref() {
                Some(Wrapper::Arguments(arguments)) => Some(*arguments),
                _ => None,
            });
        for (name, value) in [
            ("ns", element.namespace),
            ("for", for_loop.map(|for_loop| for_loop.source)),
            ("alias", for_loop.map(|for_loop| for_loop.alias)),
            ("iterator1", for_loop.and_then(|for_loop| for_loop.iterators[0])),
            ("iterator2", for_loop.and_then(|for_loop| for_loop.iterators[1])),
            ("if", element.condition),
            ("elseif", element.else_if),
            ("key", element.key),
            ("ref", element.template_ref),
            ("component", element.component),
            ("slotName", element.slot_name),
            ("slotTarget", element.slot_target),
            ("slotScope", element.slot_scope),
            ("staticClass", element.static_class),
            ("classBinding", element.class_binding),
            ("staticStyle", element.static_style),
            ("styleBinding", element.style_binding),
            ("wrapData", wrap_data),
            ("wrapListeners", wrap_listeners),
        ] {
            string_field(out, name, value);
        }
        if let Some(model) = &element.model {
            key(out, "model");
            object(
                out,
                [("value", model.value), ("expression", model.expression), ("callback", model.callback)],
                push_quoted,
            );
        }
    }
}
