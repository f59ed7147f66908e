//! Finds what vue-template-compiler silently compiles to something else.

use olivine_base::trap::{Kind, Trap};
use olivine_js::is_simple_identifier;
use oxc_allocator::Allocator;

use crate::message::excerpt;
use crate::tree::{Element, Handler, ServerForm, in_output_order};
use crate::{NoHooks, Options, optimize_for_server, parse};

/// The traps of a template, in no order.
pub fn traps(source: &str, options: &Options) -> Vec<Trap> {
    let (arena, mut traps) = (Allocator::new(), Vec::new());
    let mut tree = parse(&arena, source, options, &mut NoHooks);
    if options.ssr {
        optimize_for_server(&mut tree);
    }
    for element in tree.elements() {
        for handlers in [&element.events, &element.native_events].into_iter().flatten() {
            in_handlers(handlers, &mut traps);
        }
        in_attributes(element, &mut traps);
    }
    // An `<input>` with a bound type is copied for each type.
    traps.sort_by_key(|trap| trap.span.start);
    traps.dedup();
    traps
}

fn in_handlers(handlers: &[Handler], traps: &mut Vec<Trap>) {
    for Handler { value, origin, .. } in handlers {
        if !value.is_ascii() && value.split('.').all(is_simple_identifier) {
            let message = format!(
                "`{0}` is never called: Vue 2 takes only a name in ASCII for a method. Write `{0}($event)`.",
                excerpt(value)
            );
            traps.push(Kind::HandlerNotCalled.at(origin.span, message));
        }
    }
    for listeners in in_output_order(handlers).chunk_by(|a, b| a.event == b.event) {
        if let [first, second, ..] = listeners
            && first.is_dynamic
        {
            let message = format!(
                "Two listeners for `[{}]` listen for that text, and not for the event that it names. Write one \
                 listener that does both.",
                excerpt(first.event)
            );
            traps.push(Kind::DynamicEventTwice.at(second.origin.span, message));
        }
    }
}

fn in_attributes(element: &Element, traps: &mut Vec<Trap>) {
    if !matches!(element.server_form, Some(ServerForm::String | ServerForm::StringAroundNodes)) {
        return;
    }
    for attribute in element.attrs.iter().flatten() {
        if attribute.is_dynamic.is_none() && attribute.value.contains("\\\"") {
            let message = format!(
                "On the server, the `\"` in `{}` is not escaped, and ends the attribute. Bind the value to a variable.",
                excerpt(attribute.name)
            );
            traps.push(Kind::ServerUnescapedAttribute.at(attribute.origin.span, message));
        }
    }
}
