//! The props of a component or a `<slot>`: an object of getters, with the sources to merge under `$`.
//! Official: `genRawProps`.

use olivine_base::text::{camelize, capitalize};
use olivine_js::tree::ast::Expression as Js;
use olivine_js::tree::{is_primitive_literal, substitutions};

use super::events::{Receiver, gen_guarded_handler};
use super::writer::Writer;
use crate::analysis::modifiers::model_modifiers_prop;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::Expression;
use crate::names::NameSet;
use crate::output::buffer::Write;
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

pub(super) fn gen_prop_value<'a>(out: &mut Writer<'a, '_>, prop: &Prop<'a>) {
    if prop.more.is_empty() {
        return out.value(prop.value);
    }
    out.push("[");
    out.commas(prop.values(), Writer::value);
    out.push("]");
}

fn listener_key<'a>(out: &Writer<'a, '_>, event: &str, modifiers: &Modifiers<'_>) -> &'a str {
    let mut key = oxc_allocator::StringBuilder::with_capacity_in(event.len() + 2, out.arena);
    key.push_str(if event.is_empty() { "" } else { "on" });
    key.push_str(&capitalize(&camelize(event)));
    modifiers.options.iter().for_each(|option| key.push_str(&capitalize(option)));
    key.into_str()
}

/// The key of a prop. For a listener, that must be code.
pub(super) fn gen_prop_key<'a>(out: &mut Writer<'a, '_>, prop: &Prop<'a>) {
    if let Some(name) = prop.key.as_string() {
        let is_marked = !prop.mark().is_empty()
            && out.options.target.fixes(olivine_base::Fix::VAPOR_MODIFIER_LOST, prop.key.span);
        let name = if is_marked { out.arena.concat([prop.mark(), name]) } else { name };
        return out.mapped(prop.key.span, |out| out.key(name));
    }
    out.push("[");
    match prop.kind {
        PropKind::Handler(modifiers) => {
            out.callee(Helper::ToHandlerKey);
            out.value(prop.key);
            out.end_call(Helper::ToHandlerKey);
            if !modifiers.options.is_empty() {
                out.push(" + ");
                out.quoted(listener_key(out, "", modifiers));
            }
        }
        PropKind::Marked { mark, is_camel } if is_camel || !mark.is_empty() => {
            if !mark.is_empty() {
                out.push_all(["\"", mark, "\" + "]);
            }
            if is_camel {
                out.callee(Helper::Camelize)
            } else {
                out.push("(")
            }
            out.value(prop.key);
            out.push(" || \"\"");
            if is_camel { out.end_call(Helper::Camelize) } else { out.push(")") }
        }
        _ => out.value(prop.key),
    }
    out.push("]");
}

/// `first` stands for the first layer, if that is a list.
pub(super) fn gen_props<'a>(out: &mut Writer<'a, '_>, first: &'a [Prop<'a>], later: &[Layer<'a>]) {
    let entries = entries(out, first);
    let is_multiline = entries.len() + usize::from(!later.is_empty()) > 1;
    if is_multiline {
        out.open("{")
    } else {
        out.push("{ ")
    }
    let of_entries = out.defer(|out| {
        if entries.iter().any(|entry| matches!(entry, Entry::Handlers(_, props) if props.len() > 1)) {
            out.dry_run(|out| first.iter().for_each(|prop| gen_props(out, std::slice::from_ref(prop), &[])));
        }
        out.lines(&entries, gen_entry);
    });
    if !later.is_empty() {
        if !entries.is_empty() {
            out.next_item();
        }
        out.open("$: [");
        out.lines(later, gen_layer);
        out.close("]");
    }
    out.release(of_entries);
    if is_multiline { out.close("}") } else { out.push(" }") }
}

fn entries<'a>(out: &Writer<'a, '_>, props: &'a [Prop<'a>]) -> ArenaVec<'a, Entry<'a>> {
    let mut entries = out.arena.vec(props.len());
    // The keys of the handlers, and the index of each one's entry.
    let (mut keys, mut indices) = (NameSet::default(), out.arena.vec(0));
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
            PropKind::Handler(modifiers) => listener_key(out, prop.key.text, modifiers),
            PropKind::Model(_) => out.arena.concat(["onUpdate:", &camelize(prop.key.text)]),
            _ => continue,
        };
        if !may_share_keys || keys.insert(key) {
            indices.push(entries.len());
            entries.push(Entry::Handlers(key, out.arena.vec(1)));
        }
        if let Entry::Handlers(_, handlers) = &mut entries[indices[keys.position(key).unwrap_or_default()]] {
            handlers.push(prop);
        }
        if let PropKind::Model(modifiers @ [_, ..]) = prop.kind {
            entries.push(Entry::Modifiers(prop, modifiers));
        }
    }
    entries
}

/// Whether reading it touches no state, so that it needs no getter.
fn is_fixed_data<'a>(out: &Writer<'a, '_>, value: &Value<'a>) -> bool {
    match value.form {
        Form::String => true,
        Form::Name => is_literal_word(value.text) || value.text == "undefined",
        _ => value.has_no_variables() && out.values.tree(value).is_some_and(is_data),
    }
}

fn gen_entry<'a>(out: &mut Writer<'a, '_>, entry: &Entry<'a>) {
    match entry {
        Entry::Value(prop) => {
            let is_direct = prop.more.is_empty()
                && !matches!(prop.kind, PropKind::Model(_))
                && is_fixed_data(out, prop.value);
            gen_prop_key(out, prop);
            out.push(if is_direct { ": " } else { ": () => (" });
            if let PropKind::Displayed = prop.kind {
                out.callee(Helper::ToDisplayString);
                gen_prop_value(out, prop);
                out.end_call(Helper::ToDisplayString);
            } else {
                gen_prop_value(out, prop);
            }
            out.push(if is_direct { "" } else { ")" });
        }
        Entry::Handlers(key, handlers) => {
            out.mapped(handlers[0].key.span, |out| out.key(key));
            out.push(": () => ");
            if let [only] = handlers[..] {
                return gen_handler_of(out, only);
            }
            out.open("[");
            out.lines(handlers, |out, prop| gen_handler_of(out, prop));
            out.close("]");
        }
        Entry::Modifiers(prop, modifiers) => {
            out.key(out.arena.concat(model_modifiers_prop(prop.key.text, out.options.target)));
            out.push(": ");
            out.modifiers(modifiers);
        }
    }
}

fn gen_handler_of<'a>(out: &mut Writer<'a, '_>, prop: &Prop<'a>) {
    match prop.kind {
        PropKind::Handler(modifiers) => {
            gen_guarded_handler(out, Some(prop.value), modifiers, Receiver::Component)
        }
        _ => out.setter(prop.value),
    }
}

fn gen_layer<'a>(out: &mut Writer<'a, '_>, layer: &Layer<'a>) {
    match layer {
        Layer::List(props) => gen_props(out, props, &[]),
        Layer::Spread(object) => out.getter(object),
        Layer::Handlers(object) => {
            out.push("() => (");
            out.callee(Helper::ToHandlers);
            out.value(object);
            out.end_call(Helper::ToHandlers);
            out.push(")");
        }
        Layer::Single(prop) => gen_prop_of_unknown_name(out, prop),
    }
}

fn gen_prop_of_unknown_name<'a>(out: &mut Writer<'a, '_>, prop: &Prop<'a>) {
    let is_model = matches!(prop.kind, PropKind::Model(_));
    out.dry_run(|out| out.value(prop.value));
    if is_model {
        out.open("() => ({")
    } else {
        out.push("() => ({ ")
    }
    gen_prop_key(out, prop);
    out.push(": ");
    if let PropKind::Handler(_) = prop.kind {
        gen_handler_of(out, prop)
    } else {
        out.value(prop.value)
    }
    let PropKind::Model(modifiers) = prop.kind else { return out.push(" })") };
    out.next_item();
    out.push("[\"onUpdate:\" + ");
    out.value(prop.key);
    out.push("]: ");
    out.setter(prop.value);
    if !modifiers.is_empty() {
        out.next_item();
        out.push("[");
        out.value(prop.key);
        out.push(" + \"Modifiers\"]: ");
        out.modifiers(modifiers);
    }
    out.close("})");
}

/// The first layer if it is a list, and the others.
pub(super) fn split_layers<'a>(layers: &'a [Layer<'a>]) -> (&'a [Prop<'a>], &'a [Layer<'a>]) {
    match layers {
        [Layer::List(first), later @ ..] => (first, later),
        _ => (&[], layers),
    }
}
