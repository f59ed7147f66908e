//! `v-on` with an argument.
//! Official: `transformVOn`.

use olivine_base::{Diagnostic, Fix};
use olivine_js::expression::Grammar;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::props::Owner;
use crate::analysis::modifiers::without_vue_prefix;
use crate::arena::Arena;
use crate::ast::{Directive, DirectiveKind, Element, ElementKind, Expression};

use crate::vapor::ir::*;
use crate::vapor::value::Value;

/// What the listeners of one element mean for those that ask to be delegated.
#[derive(Default)]
pub(super) struct Delegates<'a> {
    /// The events that a listener stops, which so never reach the document.
    stopped: FxHashSet<&'a str>,
    counts: FxHashMap<&'a str, u32>,
}

/// Whether the event bubbles, and is common enough for the runtime to listen on the document.
#[rustfmt::skip]
fn can_be_delegated(event: &str) -> bool {
    matches!(
        event,
        "beforeinput" | "click" | "contextmenu" | "dblclick" | "focusin" | "focusout" | "input" | "keydown" | "keyup"
            | "mousedown" | "mousemove" | "mouseout" | "mouseover" | "mouseup" | "pointerdown" | "pointermove"
            | "pointerout" | "pointerover" | "pointerup" | "touchend" | "touchmove" | "touchstart"
    )
}

/// `event` is the name, if that is fixed.
pub(super) fn sort_modifiers<'a>(
    arena: &'a Arena,
    directive: &Directive<'a>,
    event: Option<&str>,
) -> Modifiers<'a> {
    if directive.modifiers.is_empty() {
        return Modifiers::default();
    }
    let names = directive.modifiers.iter().map(|modifier| modifier.text);
    Modifiers::sort(arena, names.filter(|&name| name != "delegate"), event, false)
}

/// The event that is listened to for `event`.
pub(super) fn button_event<'a>(event: &'a str, modifiers: &Modifiers<'_>) -> &'a str {
    modifiers.click_replacements().next().filter(|_| event.eq_ignore_ascii_case("click")).unwrap_or(event)
}

/// Whether `element` has a `v-model` that may assign at `event`.
fn updates_model(element: &Element<'_>, event: &str) -> bool {
    let model = matches!(event, "input" | "change" | "compositionend")
        .then(|| element.directive(DirectiveKind::Model));
    let Some(model) = model.flatten() else { return false };
    let kind = element.prop_value("type").map(|(_, kind)| kind.as_static());
    let waits_for_change = model.has_modifier("lazy")
        || element.tag.get() == "select"
        || matches!(kind, Some(Some("checkbox" | "radio")));
    kind == Some(None) || element.binds_unknown_names() || waits_for_change == (event == "change")
}

impl<'a> Lowering<'_, 'a, '_> {
    fn event(&self, argument: &Expression<'a>, directive: &Directive<'a>) -> (&'a Value<'a>, Modifiers<'a>) {
        let event = self.values.resolve(self.values.of(argument), true);
        let name = event.as_string().map(|name| without_vue_prefix(self.arena, name));
        let modifiers = sort_modifiers(self.arena, directive, name);
        let renamed =
            name.map(|name| button_event(name, &modifiers)).filter(|name| name.len() != event.text.len());
        (renamed.map_or(event, |name| self.values.string(name, event.span)), modifiers)
    }

    /// A prop, for a component or a `<slot>`. An element gets an operation.
    pub(super) fn listener(
        &mut self,
        owner: &mut Owner<'_, 'a>,
        directive: &'a Directive<'a>,
    ) -> Option<Prop<'a>> {
        let handler = directive.required_value(self.report);
        let (event, modifiers) = self.event(directive.argument?, directive);
        let grammar = |code: &str| if code.contains(';') { Grammar::Statements } else { Grammar::Expression };
        let handler = handler.map(|value| self.values.parsed(value, grammar(value.text)));
        let is_element = owner.element.is(ElementKind::Plain);

        let mut delegation = Delegation::None;
        if let Some(modifier) = directive.modifiers.iter().find(|modifier| modifier.text == "delegate") {
            let warning = match event.as_string() {
                _ if !is_element => "`.delegate` has no effect on a component or a `<slot>`.".to_owned(),
                None => "`.delegate` has no effect on an event whose name is dynamic.".to_owned(),
                Some(name) if !can_be_delegated(name) => {
                    format!("`.delegate` has no effect on the event `{name}`.")
                }
                Some(name) => {
                    let delegates =
                        owner.delegates.get_or_insert_with(|| Box::new(self.delegates(owner.element)));
                    if modifiers.options.is_empty() && !delegates.stopped.contains(name) {
                        delegation = if delegates.counts.get(name) > Some(&1) {
                            Delegation::Shared
                        } else {
                            Delegation::Sole
                        };
                    }
                    String::new()
                }
            };
            self.report
                .diagnostics
                .extend((!warning.is_empty()).then(|| Diagnostic::warning(warning, modifier.span)));
        }
        if !is_element {
            let handler = handler.unwrap_or_else(|| self.no_value());
            return Some(Prop::new(event, handler, PropKind::Handler(self.arena.alloc(modifiers))));
        }
        let follows_model = event.as_string().is_some_and(|event| updates_model(owner.element, event))
            && delegation == Delegation::None
            && self.options.target.fixes(Fix::VAPOR_LISTENER_BEFORE_MODEL, directive.span);
        let listener = &*self.arena.alloc(Listener { event, handler, modifiers, delegation, follows_model });
        let id = self.id_of(owner.part);
        self.effect(std::slice::from_ref(&listener.event), owner.is_in_once, id, Action::Listen(listener));
        None
    }

    fn delegates(&self, element: &Element<'a>) -> Delegates<'a> {
        let mut delegates = Delegates::default();
        for directive in element.directives().filter(|directive| directive.kind == DirectiveKind::On) {
            let Some((event, modifiers)) = directive.argument.map(|argument| self.event(argument, directive))
            else {
                continue;
            };
            let Some(name) = event.as_string() else { continue };
            if modifiers.guards.contains(&"stop") {
                delegates.stopped.insert(name);
            }
            *delegates.counts.entry(name).or_default() +=
                u32::from(directive.has_modifier("delegate") && modifiers.options.is_empty());
        }
        delegates
    }
}
