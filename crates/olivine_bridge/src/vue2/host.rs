//! Runs JavaScript's `modules`, `directives` and platform predicates as [`Hooks`].
//!
//! JavaScript keeps a copy of the tree. Each request carries the elements that have changed since the
//! last one, and each reply the fields that the callbacks changed.

use std::collections::HashMap;

use olivine_base::Diagnostic;
use olivine_base::text::{push_number, push_quoted};
use olivine_vue2::tree::{Element, ElementId};
use olivine_vue2::{Allocator, Hooks, Message, NoHooks, TagFacts, Tree, Wrapped};
use serde::Deserialize;
use serde_json::{Value, json};

use super::edits::{LINK_FIELDS, Reader, is_truthy, is_within_depth};
use super::write::TreeWriter;
use super::{Values, element_id};

/// Takes the JSON of a request, and gives the JSON of the reply, or nothing if there is nothing to say.
pub type Host<'h> = &'h mut dyn FnMut(&str) -> String;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reply {
    /// A callback threw. The host keeps the exception, and throws it once the compiler returns.
    has_thrown: bool,
    /// How many elements the callbacks made. They take the next ids.
    created: usize,
    /// The element, the field and its new value.
    edits: Vec<(Value, String, Value)>,
    messages: Vec<Value>,
    result: Value,
}

pub(super) struct HostHooks<'h, 'w, 'a> {
    host: Host<'h>,
    arena: &'a Allocator,
    wanted: &'w Values,
    writer: TreeWriter<'w, 'a>,
    request: String,
    tag_facts: HashMap<String, TagFacts<'a>>,
}

impl<'h, 'w, 'a> HostHooks<'h, 'w, 'a> {
    pub fn new(host: Host<'h>, arena: &'a Allocator, wanted: &'w Values, writer: TreeWriter<'w, 'a>) -> Self {
        Self { host, arena, wanted, writer, request: String::new(), tag_facts: HashMap::new() }
    }

    fn wants(&self, kind: &str) -> bool {
        self.wanted.hooks.iter().any(|wanted| wanted == kind)
    }

    fn exchange(host: Host<'_>, request: &str) -> Reply {
        match &*host(request) {
            "" => Reply::default(),
            reply => serde_json::from_str(reply).unwrap_or(Reply { has_thrown: true, ..Reply::default() }),
        }
    }

    /// Asks a question that is not about an element.
    fn ask(&mut self, kind: &str, argument: Value) -> Value {
        Self::exchange(self.host, &json!({ "kind": kind, "argument": argument }).to_string()).result
    }

    /// Runs the callbacks of one kind on an element, and gives their result.
    fn call(&mut self, kind: &str, tree: &mut Tree<'a>, id: ElementId, argument: &str) -> Value {
        if tree.is_abandoned() {
            return Value::Null;
        }
        let request = &mut self.request;
        request.clear();
        request.extend(["{\"kind\":\"", kind, "\",\"id\":"]);
        push_number(request, id.0);
        request.push_str(",\"argument\":");
        push_quoted(request, argument);
        request.push_str(",\"elements\":");
        let (changes, is_parsing) = (tree.take_changes(), kind.ends_with("Node"));
        self.writer.changes(tree, changes, |other| is_parsing && other != id, request);
        request.push('}');

        let reply = Self::exchange(self.host, request);
        if let Err(text) = self.apply(&reply, tree, id) {
            tree.abandon(Diagnostic::error(text, tree[id].origin.span));
        }
        reply.result
    }

    fn apply(&mut self, reply: &Reply, tree: &mut Tree<'a>, current: ElementId) -> Result<(), String> {
        if reply.has_thrown {
            return Err("A module or a directive failed.".to_owned());
        }
        let (offsets, nearby) = (self.writer.offsets, tree[current].origin.unranged());
        for message in &reply.messages {
            let (text, origin) =
                (message["msg"].as_str().unwrap_or_default(), offsets.origin(message).unwrap_or(nearby));
            tree.messages.push(if message["isTip"] == true {
                Message::tip(text, origin)
            } else {
                Message::error(text, origin)
            });
        }
        for _ in 0..reply.created {
            let id = tree.add(Element::default());
            tree[id].origin = nearby;
        }
        let reader = Reader { arena: self.arena, offsets, element_count: tree.elements().len(), nearby };
        let mut relinked = Vec::new();
        for (id, field, value) in &reply.edits {
            let error = || {
                format!(
                    "A module or a directive gave an element's `{field}` a value that cannot be compiled."
                )
            };
            let id = element_id(id, reader.element_count).ok_or_else(error)?;
            reader.apply(tree, id, field, value).ok_or_else(error)?;
            if field == "tag" {
                tree[id].facts = self.tag_facts(tree[id].tag);
            } else if LINK_FIELDS.contains(&&**field) {
                relinked.push(id);
            }
        }
        for id in relinked {
            self.writer.mark_sent(tree, id);
            if !is_within_depth(tree, id, 0) {
                return Err(
                    "A module or a directive put an element inside itself, or nested elements too deeply."
                        .to_owned(),
                );
            }
        }
        // JavaScript has these changes already: it made them.
        tree.take_changes();
        Ok(())
    }

    fn call_if_wanted(&mut self, kind: &str, tree: &mut Tree<'a>, id: ElementId, argument: &str) -> Value {
        if self.wants(kind) { self.call(kind, tree, id, argument) } else { Value::Null }
    }

    fn replacement(&mut self, kind: &str, tree: &mut Tree<'a>, id: ElementId) -> ElementId {
        element_id(&self.call_if_wanted(kind, tree, id, ""), tree.elements().len()).unwrap_or(id)
    }
}

fn into_string(value: Value) -> Option<String> {
    if let Value::String(text) = value { Some(text) } else { None }
}

impl<'a> Hooks<'a> for HostHooks<'_, '_, 'a> {
    fn pre_transform(&mut self, tree: &mut Tree<'a>, id: ElementId) -> ElementId {
        self.replacement("preTransformNode", tree, id)
    }

    fn transform(&mut self, tree: &mut Tree<'a>, id: ElementId) -> ElementId {
        self.replacement("transformNode", tree, id)
    }

    fn post_transform(&mut self, tree: &mut Tree<'a>, id: ElementId) {
        self.call_if_wanted("postTransformNode", tree, id, "");
    }

    fn directive(&mut self, tree: &mut Tree<'a>, id: ElementId, index: usize) -> Option<bool> {
        let name = tree[id].directives.get(index)?.name;
        let is_wanted = self.wanted.directives.iter().any(|wanted| wanted == name);
        is_wanted.then(|| is_truthy(&self.call("directive", tree, id, &index.to_string())))
    }

    fn data(&mut self, tree: &mut Tree<'a>, id: ElementId) -> Option<String> {
        into_string(self.call_if_wanted("genData", tree, id, ""))
    }

    fn wrap(&mut self, tree: &mut Tree<'a>, id: ElementId, which: Wrapped, code: &str) -> Option<String> {
        into_string(self.call(
            if which == Wrapped::Data { "wrapData" } else { "wrapListeners" },
            tree,
            id,
            code,
        ))
    }

    fn transform_code(&mut self, tree: &mut Tree<'a>, id: ElementId, code: &str) -> Option<String> {
        into_string(self.call_if_wanted("transformCode", tree, id, code))
    }

    fn tag_facts(&mut self, tag: &str) -> TagFacts<'a> {
        let mut facts = TagFacts::of(tag);
        if !self.wants("tagFacts") {
            return facts;
        }
        if let Some(&known) = self.tag_facts.get(tag) {
            return known;
        }
        let answers = self.ask("tagFacts", tag.into());
        for (predicate, fact) in [
            ("isReservedTag", &mut facts.is_reserved),
            ("isUnaryTag", &mut facts.is_void),
            ("isPreTag", &mut facts.is_pre),
            ("canBeLeftOpenTag", &mut facts.has_optional_end),
        ] {
            *fact = answers.get(predicate).map_or(*fact, is_truthy);
        }
        if let Some(namespace) = answers.get("getTagNamespace") {
            facts.namespace = namespace.as_str().map(|namespace| self.arena.alloc_str(namespace));
        }
        self.tag_facts.insert(tag.to_owned(), facts);
        facts
    }

    fn must_use_prop(&mut self, tag: &str, input_type: Option<&str>, attribute: &str) -> bool {
        if self.wants("mustUseProp") {
            is_truthy(&self.ask("mustUseProp", json!([tag, input_type, attribute])))
        } else {
            NoHooks.must_use_prop(tag, input_type, attribute)
        }
    }
}
