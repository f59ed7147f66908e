//! Listeners and their handlers.
//! Official: `genSetEvent`, `genEventHandler`.

use olivine_base::Span;
use olivine_js::expression::{Role, Shape};

use olivine_js::tree::{self, Node};

use super::writer::Writer;
use crate::bindings::BindingType;
use crate::output::buffer::Write;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::{Form, Value};

/// What a handler is given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Receiver {
    Element,
    /// The element's own property, which the document's listener calls as it is.
    Delegate,
    Component,
}

pub(super) fn gen_listener<'a>(
    out: &mut Writer<'a, '_>,
    node: Id,
    &Listener { event, handler, modifiers, delegation, .. }: &Listener<'a>,
) {
    if delegation != Delegation::None {
        out.delegated_events.insert(event.text);
    }
    if delegation == Delegation::Sole {
        out.node(node);
        out.push_all([".$evt", event.text, " = "]);
        if !modifiers.keys.is_empty() || !modifiers.guards.is_empty() {
            return gen_guarded_handler(out, handler, &modifiers, Receiver::Delegate);
        }
        out.call(Helper::CreateInvoker);
        gen_handler(out, handler, Receiver::Element);
        return out.push(")");
    }
    let helper = match delegation {
        _ if !event.is_string() => Helper::OnBinding,
        Delegation::None => Helper::On,
        _ => Helper::Delegate,
    };
    out.callee(helper);
    out.node(node);
    out.push(", ");
    if let Some(replacement) = modifiers.click_replacements().next().filter(|_| !event.is_string()) {
        out.push("(");
        out.value(event);
        out.push_all([") === \"click\" ? \"", replacement, "\" : ("]);
        out.value(event);
        out.push(")");
    } else {
        out.value(event);
    }
    out.uses(helper);
    out.push(", ");
    gen_guarded_handler(out, handler, &modifiers, Receiver::Element);
    if !modifiers.options.is_empty() {
        out.open(", {");
        out.lines(modifiers.options, |out, option| out.push_all([option, ": true"]));
        out.close("}");
    }
    out.push(")");
}

pub(super) fn gen_guarded_handler<'a>(
    out: &mut Writer<'a, '_>,
    handler: Option<&Value<'a>>,
    modifiers: &Modifiers<'a>,
    receiver: Receiver,
) {
    // Only the outermost wrapper of a delegated handler has to report errors.
    let is_delegate = receiver == Receiver::Delegate;
    let with_keys = if is_delegate { Helper::WithVaporKeys } else { Helper::WithKeys };
    let with_guards = if is_delegate && modifiers.keys.is_empty() {
        Helper::WithVaporModifiers
    } else {
        Helper::WithModifiers
    };
    let wrappers = [(with_guards, modifiers.guards), (with_keys, modifiers.keys)]
        .into_iter()
        .filter(|it| !it.1.is_empty());
    wrappers.clone().rev().for_each(|(helper, _)| out.callee(helper));
    gen_handler(out, handler, receiver);
    for (helper, names) in wrappers {
        out.push(", ");
        out.strings(names);
        out.end_call(helper);
    }
}

pub(super) fn gen_handler<'a>(out: &mut Writer<'a, '_>, handler: Option<&Value<'a>>, receiver: Receiver) {
    let Some(handler) = handler.filter(|handler| !handler.is_blank()) else {
        return out.push("() => {}");
    };
    let analysis = if let Form::Code(analysis) = handler.form { Some(analysis) } else { None };
    match handler.shape() {
        Shape::Place => gen_method(out, handler, receiver),
        Shape::Function => match analysis.and_then(|analysis| analysis.stray_semicolon) {
            Some(end) => out.part_of(handler, Span::new(0, end)),
            None => out.value(handler),
        },
        Shape::Other => {
            let (outer, has_statements) = (out.scope.len(), handler.text.contains(';'));
            let takes_event = handler.text.contains('$') && handler.text.contains("$event");
            if takes_event {
                out.scope.declare("$event");
            }
            out.push_all([
                if takes_event { "$event => " } else { "() => " },
                if has_statements { "{" } else { "(" },
            ]);
            out.value(handler);
            if analysis.is_some_and(|analysis| analysis.ends_in_comment) {
                out.newline();
            }
            out.push(if has_statements { "}" } else { ")" });
            out.scope.truncate(outer);
        }
    }
}

/// A handler that names a function. An element looks that up at each event, since it may have changed.
fn gen_method<'a>(out: &mut Writer<'a, '_>, method: &Value<'a>, receiver: Receiver) {
    let is_name = matches!(method.form, Form::Name);
    if receiver == Receiver::Component
        || (is_name && out.options.binding(method.text) == Some(BindingType::SetupConst))
    {
        return out.value(method);
    }
    let mut free =
        method.identifiers().iter().filter(|it| it.role == Role::Free).map(|it| it.name).chain([method.text]);
    let hides_variable = free.any(|name| name == "e") && is_written_as_it_is(out, "e");
    let event = if hides_variable { "$e" } else { "e" };
    let may_have_type = !is_name && method.text.contains([' ', '!', '<']);
    let has_type = may_have_type
        && out.values.tree(method).is_some_and(|it| {
            !std::ptr::eq(it, it.get_inner_expression())
                || matches!(tree::node(it), Node::TSNonNullExpression(_))
        });
    out.push_all([event, if has_type { " => (" } else { " => " }]);
    out.value(method);
    out.push_all([if has_type { ")(" } else { "(" }, event, ")"]);
}

fn is_written_as_it_is<'a>(out: &Writer<'a, '_>, name: &str) -> bool {
    match out.scope.find(name, true) {
        Some(index) => out.scope.variables[index].base == name,
        None => {
            out.options.inline
                && !matches!(out.options.binding(name), Some(BindingType::Props | BindingType::PropsAliased))
        }
    }
}

/// Gives each handler that is written in place a variable, so that the prop keeps its value. Returns the props
/// with those variables, which it leaves in scope.
pub(super) fn declare_handlers<'a>(out: &mut Writer<'a, '_>, props: &'a [Prop<'a>]) -> &'a [Prop<'a>] {
    if !props.iter().any(is_inline_handler) {
        return props;
    }
    let props = out.arena.alloc_slice_copy(props);
    for prop in props.iter_mut().filter(|prop| is_inline_handler(prop)) {
        let variable = out.names.handler_variable(&out.scope, prop.key.text);
        out.newline();
        out.push_all(["const ", variable, " = "]);
        gen_handler(out, Some(prop.value), Receiver::Element);
        out.scope.declare(variable);
        prop.value = out.values.name(variable, Span::default());
    }
    props
}

fn is_inline_handler(prop: &Prop<'_>) -> bool {
    matches!(prop.kind, PropKind::Handler(_)) && prop.value.shape() != Shape::Place
}
