//! The props of a component or a `<slot>`: an object of getters, with the sources to merge under `$`.

use olivine_base::Span;
use olivine_base::text::{camelize, capitalize};
use olivine_js::tree::ast::Expression as Js;
use olivine_js::tree::{is_primitive_literal, substitutions};

use super::Generator;
use super::events::Receiver;
use crate::analysis::modifiers::model_modifiers_prop;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::Expression;
use crate::names::NameSet;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::{Form, Value, is_literal_word};

/// One property of the object.
enum Entry<'a> {
    Value(&'a Prop<'a>),
    /// The listeners and the `v-model`s that share a key.
    Handlers(&'a str, ArenaVec<'a, &'a Prop<'a>>),
    Modifiers(&'a Prop<'a>, &'a [Expression<'a>]),
}

fn is_primitive(tree: &Js<'_>) -> bool {
    match tree {
        Js::TemplateLiteral(it) => substitutions(it).is_some_and(|it| it.iter().all(is_primitive)),
        _ => tree.is_undefined() || is_primitive_literal(tree),
    }
}

fn is_data(tree: &Js<'_>) -> bool {
    match tree {
        Js::ArrayExpression(it) => {
            it.elements.iter().all(|it| it.is_elision() || it.as_expression().is_some_and(is_data))
        }
        Js::ObjectExpression(it) => it
            .properties
            .iter()
            .all(|it| it.as_property().is_some_and(|it| !it.computed && is_data(&it.value))),
        _ => is_primitive(tree),
    }
}

impl<'a> Generator<'a, '_> {
    pub(super) fn prop_value(&mut self, prop: &Prop<'a>) {
        if prop.more.is_empty() {
            return self.value(prop.value);
        }
        self.push("[");
        self.commas(prop.values(), Self::value);
        self.push("]");
    }

    fn listener_key(&self, event: &str, modifiers: &Modifiers<'_>) -> &'a str {
        let mut key = oxc_allocator::StringBuilder::with_capacity_in(event.len() + 2, self.arena);
        key.push_str(if event.is_empty() { "" } else { "on" });
        key.push_str(&capitalize(&camelize(event)));
        modifiers.options.iter().for_each(|option| key.push_str(&capitalize(option)));
        key.into_str()
    }

    fn mapped_key(&mut self, name: &str, span: Span) {
        let start = self.code.len();
        self.key(name);
        self.map(start, span);
    }

    /// The key of a prop. For a listener, that must be code.
    pub(super) fn prop_key(&mut self, prop: &Prop<'a>) {
        if let Some(name) = prop.key.as_string() {
            return self.mapped_key(name, prop.key.span);
        }
        self.push("[");
        match prop.kind {
            PropKind::Handler(modifiers) => {
                self.callee(Helper::ToHandlerKey);
                self.value(prop.key);
                self.end_call(Helper::ToHandlerKey);
                if !modifiers.options.is_empty() {
                    self.push(" + ");
                    self.quoted(self.listener_key("", modifiers));
                }
            }
            PropKind::Marked { mark, is_camel } if is_camel || !mark.is_empty() => {
                if !mark.is_empty() {
                    self.push_all(["\"", mark, "\" + "]);
                }
                if is_camel {
                    self.callee(Helper::Camelize)
                } else {
                    self.push("(")
                }
                self.value(prop.key);
                self.push(" || \"\"");
                if is_camel { self.end_call(Helper::Camelize) } else { self.push(")") }
            }
            _ => self.value(prop.key),
        }
        self.push("]");
    }

    /// `first` stands for the first layer, if that is a list.
    pub(super) fn props(&mut self, first: &'a [Prop<'a>], later: &[Layer<'a>]) {
        let entries = self.entries(first);
        let is_multiline = entries.len() + usize::from(!later.is_empty()) > 1;
        if is_multiline {
            self.open("{")
        } else {
            self.push("{ ")
        }
        let of_entries = self.hold(|out| {
            if entries.iter().any(|entry| matches!(entry, Entry::Handlers(_, props) if props.len() > 1)) {
                out.rehearse(|out| first.iter().for_each(|prop| out.props(std::slice::from_ref(prop), &[])));
            }
            out.lines(&entries, Self::entry);
        });
        if !later.is_empty() {
            if !entries.is_empty() {
                self.next_item();
            }
            self.open("$: [");
            self.lines(later, Self::layer);
            self.close("]");
        }
        self.release(of_entries);
        if is_multiline { self.close("}") } else { self.push(" }") }
    }

    fn entries(&self, props: &'a [Prop<'a>]) -> ArenaVec<'a, Entry<'a>> {
        let mut entries = self.arena.vec(props.len());
        // The keys of the handlers, and the index of each one's entry.
        let (mut keys, mut indices) = (NameSet::default(), self.arena.vec(0));
        let may_share_keys = props
            .iter()
            .filter(|it| matches!(it.kind, PropKind::Handler(_) | PropKind::Model(_)))
            .nth(1)
            .is_some();
        for prop in props {
            if !matches!(prop.kind, PropKind::Handler(_)) {
                entries.push(Entry::Value(prop));
            }
            let key = match prop.kind {
                PropKind::Handler(modifiers) => self.listener_key(prop.key.text, modifiers),
                PropKind::Model(_) => self.arena.concat(["onUpdate:", &camelize(prop.key.text)]),
                _ => continue,
            };
            if !may_share_keys || keys.insert(key) {
                indices.push(entries.len());
                entries.push(Entry::Handlers(key, self.arena.vec(1)));
            }
            if let Entry::Handlers(_, handlers) =
                &mut entries[indices[keys.position(key).unwrap_or_default()]]
            {
                handlers.push(prop);
            }
            if let PropKind::Model(modifiers @ [_, ..]) = prop.kind {
                entries.push(Entry::Modifiers(prop, modifiers));
            }
        }
        entries
    }

    /// Whether reading it touches no state, so that it needs no getter.
    fn is_fixed_data(&self, value: &Value<'a>) -> bool {
        match value.form {
            Form::String => true,
            Form::Name => is_literal_word(value.text) || value.text == "undefined",
            _ => value.has_no_variables() && self.values.tree(value).is_some_and(is_data),
        }
    }

    fn entry(&mut self, entry: &Entry<'a>) {
        match entry {
            Entry::Value(prop) => {
                let is_direct = prop.more.is_empty()
                    && !matches!(prop.kind, PropKind::Model(_))
                    && self.is_fixed_data(prop.value);
                self.prop_key(prop);
                self.push(if is_direct { ": " } else { ": () => (" });
                if let PropKind::Displayed = prop.kind {
                    self.callee(Helper::ToDisplayString);
                    self.prop_value(prop);
                    self.end_call(Helper::ToDisplayString);
                } else {
                    self.prop_value(prop);
                }
                self.push(if is_direct { "" } else { ")" });
            }
            Entry::Handlers(key, handlers) => {
                self.mapped_key(key, handlers[0].key.span);
                self.push(": () => ");
                if let [only] = handlers[..] {
                    return self.handler_of(only);
                }
                self.open("[");
                self.lines(handlers, |out, prop| out.handler_of(prop));
                self.close("]");
            }
            Entry::Modifiers(prop, modifiers) => {
                self.key(self.arena.concat(model_modifiers_prop(prop.key.text, self.options.target)));
                self.push(": ");
                self.modifiers(modifiers);
            }
        }
    }

    fn handler_of(&mut self, prop: &Prop<'a>) {
        match prop.kind {
            PropKind::Handler(modifiers) => {
                self.guarded_handler(Some(prop.value), modifiers, Receiver::Component)
            }
            _ => self.setter(prop.value),
        }
    }

    fn layer(&mut self, layer: &Layer<'a>) {
        match layer {
            Layer::List(props) => self.props(props, &[]),
            Layer::Spread(object) => self.getter(object),
            Layer::Handlers(object) => {
                self.push("() => (");
                self.callee(Helper::ToHandlers);
                self.value(object);
                self.end_call(Helper::ToHandlers);
                self.push(")");
            }
            Layer::Single(prop) => self.prop_of_unknown_name(prop),
        }
    }

    fn prop_of_unknown_name(&mut self, prop: &Prop<'a>) {
        let is_model = matches!(prop.kind, PropKind::Model(_));
        self.rehearse(|out| out.value(prop.value));
        if is_model {
            self.open("() => ({")
        } else {
            self.push("() => ({ ")
        }
        self.prop_key(prop);
        self.push(": ");
        if let PropKind::Handler(_) = prop.kind {
            self.handler_of(prop)
        } else {
            self.value(prop.value)
        }
        let PropKind::Model(modifiers) = prop.kind else { return self.push(" })") };
        self.next_item();
        self.push("[\"onUpdate:\" + ");
        self.value(prop.key);
        self.push("]: ");
        self.setter(prop.value);
        if !modifiers.is_empty() {
            self.next_item();
            self.push("[");
            self.value(prop.key);
            self.push(" + \"Modifiers\"]: ");
            self.modifiers(modifiers);
        }
        self.close("})");
    }
}

/// The first layer if it is a list, and the others.
pub(super) fn split_layers<'a>(layers: &'a [Layer<'a>]) -> (&'a [Prop<'a>], &'a [Layer<'a>]) {
    match layers {
        [Layer::List(first), later @ ..] => (first, later),
        _ => (&[], layers),
    }
}
