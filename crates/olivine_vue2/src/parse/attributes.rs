//! Sorts the attributes of an element into keys, classes, bindings, listeners and directives.

use std::borrow::Cow;

use olivine_base::text::{camelize, hyphenate, is_js_whitespace, trim};

use super::{Builder, apply_filters, is_line_break, style, text, without_directive_mark};
use crate::assignment::assignment;
use crate::key_order;
use crate::message::Origin;
use crate::message::excerpt;
use crate::tree::Tree;
use crate::tree::{Attribute, Directive, ElementId, Flags, Handler, Property};

pub(super) const KEY: [&str; 3] = [":key", "v-bind:key", "key"];

/// The code inside a dynamic argument, `[code]`.
pub(super) fn without_brackets(name: &str) -> Option<&str> {
    name.strip_prefix('[')?.strip_suffix(']').filter(|code| !code.contains(is_line_break))
}

/// Splits `@key[a.b].ctrl.enter` into `@key[a.b]` and its modifiers.
fn split_modifiers(name: &str) -> (Cow<'_, str>, Option<Vec<&str>>) {
    let argument_end = name.bytes().rposition(|byte| byte == b']').map_or(0, |at| at + 1);
    let Some(dot) = name[argument_end..].bytes().position(|byte| byte == b'.') else {
        return (name.into(), None);
    };
    let (mut head, mut modifiers) = (Cow::from(&name[..argument_end + dot]), Vec::new());
    for modifier in name[argument_end + dot + 1..].split('.') {
        if modifier.is_empty() { head.to_mut().push('.') } else { modifiers.push(modifier) }
    }
    (head, (!modifiers.is_empty()).then(|| key_order::assigned(modifiers, |modifier| modifier)))
}

impl<'a> Tree<'a> {
    /// Takes the first of `:name` and `v-bind:name` that has a value, and gives its code.
    fn take_bound(&mut self, id: ElementId, [short, long]: [&str; 2]) -> Option<&'a str> {
        let element = &mut self[id];
        let code = element
            .take_attribute(short)
            .filter(|code| !code.is_empty())
            .or_else(|| element.take_attribute(long))?;
        Some(self.keep(apply_filters(code)))
    }

    /// Takes `:name`, `v-bind:name` or else the plain `name`, and gives the code of its value.
    #[inline]
    pub(crate) fn take_binding(&mut self, id: ElementId, [short, long, plain]: [&str; 3]) -> Option<&'a str> {
        if !self[id].attrs_map.iter().any(|attribute| attribute.name.ends_with(plain)) {
            return None;
        }
        let code = self.take_bound(id, [short, long]);
        code.or_else(|| self[id].take_attribute(plain).map(|value| self.quoted(value)))
            .filter(|code| !code.is_empty())
    }
}

impl<'a> Builder<'_, 'a> {
    /// Reads every attribute that is left, and gives the element that a hook may have put in its place.
    pub(super) fn read_attributes(&mut self, id: ElementId) -> ElementId {
        self.read_key(id);
        let element = &mut self.tree[id];
        let needs_data =
            element.key.is_some() || element.links.scoped_slots.is_some() || !element.attrs_list.is_empty();
        element.flags.set(Flags::PLAIN, !needs_data);
        self.read_ref(id);
        self.read_slot_content(id);
        self.read_slot_outlet(id);
        self.read_component(id);
        self.read_class(id);
        self.read_style(id);
        let id = self.hooks.transform(&mut self.tree, id);

        let input_type = self.tree[id].attribute("type");
        let attributes = std::mem::take(&mut self.tree[id].attrs_list);
        let mut model_origin = None;
        for &attribute in &attributes {
            if without_directive_mark(attribute.name).is_some() {
                let directives = self.tree[id].directives.len();
                self.read_directive(id, attribute, input_type);
                if self.options.checks && self.tree[id].directives.len() > directives {
                    self.check_model_target(id, &mut model_origin);
                }
            } else {
                self.read_plain_attribute(id, attribute, input_type);
            }
        }
        self.tree[id].attrs_list = attributes;
        id
    }

    fn read_key(&mut self, id: ElementId) {
        let Some(key) = self.tree.take_binding(id, KEY) else { return };
        self.tree[id].key = Some(key);
        let element = &self.tree[id];
        let (is_template, origin) = (element.tag == "template", element.origin_of(&KEY));
        let index = element
            .active_loop()
            .and_then(|for_loop| for_loop.iterators.into_iter().flatten().rfind(|name| !name.is_empty()));
        let is_in_group = element.parent.is_some_and(|parent| self.tree[parent].tag == "transition-group");
        if is_template {
            self.tree.error("<template> cannot have a key. Put it on the elements inside.", origin);
        }
        if is_in_group && index == Some(key) {
            self.tree.tip(
                "An index does not tell the children of a <transition-group> apart. Key them by id.",
                origin,
            );
        }
    }

    fn read_ref(&mut self, id: ElementId) {
        let Some(code) = self.tree.take_binding(id, [":ref", "v-bind:ref", "ref"]) else { return };
        let is_in_loop =
            self.tree.ancestors(id).chain([&self.tree[id]]).any(|element| element.for_loop.is_some());
        let element = &mut self.tree[id];
        element.template_ref = Some(code);
        element.flags.set(Flags::REF_IN_FOR, is_in_loop);
    }

    fn read_component(&mut self, id: ElementId) {
        let component = self.tree.take_binding(id, [":is", "v-bind:is", "is"]);
        let element = &mut self.tree[id];
        element.component = component.or(element.component);
        if element.take_attribute("inline-template").is_some() {
            element.flags |= Flags::INLINE_TEMPLATE;
        }
    }

    /// Takes a plain `class` or `style` that is not empty.
    #[inline]
    fn take_static(&mut self, id: ElementId, name: &'a str) -> Option<&'a str> {
        let value = self.tree[id].take_attribute(name).filter(|value| !value.is_empty())?;
        if self.options.checks {
            self.check_no_interpolation(Attribute { name, value, origin: self.tree[id].origin_of(&[name]) });
        }
        Some(value)
    }

    fn read_class(&mut self, id: ElementId) {
        if let Some(class) = self.take_static(id, "class") {
            self.tree[id].static_class =
                Some(self.tree.quoted(&text::collapse(trim(class), is_js_whitespace)));
        }
        if let Some(code) =
            self.tree.take_bound(id, [":class", "v-bind:class"]).filter(|code| !code.is_empty())
        {
            self.tree[id].class_binding = Some(code);
        }
    }

    fn read_style(&mut self, id: ElementId) {
        if let Some(css) = self.take_static(id, "style") {
            self.tree[id].static_style = Some(self.tree.arena.alloc_str(&style::object_literal(css)));
        }
        if let Some(code) =
            self.tree.take_bound(id, [":style", "v-bind:style"]).filter(|code| !code.is_empty())
        {
            self.tree[id].style_binding = Some(code);
        }
    }

    fn check_no_interpolation(&mut self, Attribute { name, value, origin }: Attribute) {
        if text::has_interpolation(value, self.options.delimiters()) {
            let name = excerpt(name);
            self.tree.error(
                format!("An attribute cannot hold an interpolation. Bind it instead: :{name}=\"…\"."),
                origin,
            );
        }
    }

    fn must_use_prop(&mut self, id: ElementId, input_type: Option<&str>, name: &str) -> bool {
        self.tree[id].component.is_none() && self.hooks.must_use_prop(self.tree[id].tag, input_type, name)
    }

    fn read_plain_attribute(&mut self, id: ElementId, attribute: Attribute<'a>, input_type: Option<&str>) {
        if self.options.checks {
            self.check_no_interpolation(attribute);
        }
        let Attribute { name, value, origin } = attribute;
        let attr = Property { name, value: self.tree.quoted(value), is_dynamic: None, origin };
        self.tree[id].add_attr(attr);
        // Firefox ignores the attribute on a video that a script has created.
        if name == "muted" && self.must_use_prop(id, input_type, name) {
            self.tree[id].add_prop(Property { value: "true", ..attr });
        }
    }

    fn read_directive(&mut self, id: ElementId, attribute: Attribute<'a>, input_type: Option<&str>) {
        self.tree[id].flags |= Flags::HAS_BINDINGS;
        let (name, modifiers) = split_modifiers(attribute.name);
        let name = self.tree.keep(name);
        let after = |short: char, long: &str| name.strip_prefix(short).or_else(|| name.strip_prefix(long));
        if let Some(name) = after(':', "v-bind:") {
            self.read_binding(
                id,
                Attribute { name, ..attribute },
                &modifiers.unwrap_or_default(),
                input_type,
            );
        } else if let Some(name) = after('@', "v-on:") {
            self.read_listener(id, Attribute { name, ..attribute }, modifiers);
        } else {
            self.read_other_directive(id, attribute, without_directive_mark(name).unwrap_or(name), modifiers);
        }
    }

    fn read_binding(
        &mut self,
        id: ElementId,
        binding: Attribute<'a>,
        modifiers: &[&str],
        input_type: Option<&str>,
    ) {
        let computed = without_brackets(binding.name);
        let (mut name, origin) = (computed.unwrap_or(binding.name), binding.origin);
        let value = self.tree.keep(apply_filters(binding.value));
        if value.is_empty() {
            self.tree.error(format!("v-bind:{} needs an expression.", excerpt(name)), origin.unranged());
        }
        let is_prop = modifiers.contains(&"prop");
        if computed.is_none() && is_prop {
            name = self.tree.keep(camelize(name));
            name = if name == "innerHtml" { "innerHTML" } else { name };
        }
        if computed.is_none() && modifiers.contains(&"camel") {
            name = self.tree.keep(camelize(name));
        }
        let property = Property { name, value, is_dynamic: Some(computed.is_some()), origin };
        if modifiers.contains(&"sync") {
            self.add_sync_handlers(id, property);
        }
        if is_prop || self.must_use_prop(id, input_type, name) {
            self.tree[id].add_prop(property);
        } else {
            self.tree[id].add_attr(property);
        }
    }

    /// `.sync` listens for `update:name` in both spellings of the name.
    fn add_sync_handlers(
        &mut self,
        id: ElementId,
        Property { name, value, is_dynamic, origin }: Property<'a>,
    ) {
        let is_dynamic = is_dynamic == Some(true);
        let events = if is_dynamic {
            [Some(self.tree.concat(["\"update:\"+(", name, ")"])), None]
        } else {
            let (camel, kebab) = (camelize(name), hyphenate(name));
            [Some(&*camel), (kebab != camel).then_some(&*kebab)]
                .map(|name| Some(self.tree.concat(["update:", name?])))
        };
        let value = self.tree.arena.alloc_str(&assignment(value, "$event"));
        for event in events.into_iter().flatten() {
            self.tree[id].add_handler(
                Handler { event, value, modifiers: None, is_dynamic, runs_first: false, origin },
                false,
            );
        }
    }

    fn read_listener(&mut self, id: ElementId, listener: Attribute<'a>, mut modifiers: Option<Vec<&'a str>>) {
        let computed = without_brackets(listener.name);
        let (mut event, is_dynamic, origin) =
            (computed.unwrap_or(listener.name), computed.is_some(), listener.origin);
        let mut is_native = false;
        if let Some(modifiers) = &mut modifiers {
            event = self.event_with_marks(event, is_dynamic, modifiers, origin);
            is_native = remove(modifiers, "native");
        }
        let handler =
            Handler { event, value: trim(listener.value), modifiers, is_dynamic, runs_first: false, origin };
        self.tree[id].add_handler(handler, is_native);
    }

    /// Moves the modifiers that choose what is listened for into the event's name.
    fn event_with_marks(
        &mut self,
        mut event: &'a str,
        is_dynamic: bool,
        modifiers: &mut Vec<&str>,
        origin: Origin,
    ) -> &'a str {
        if modifiers.contains(&"prevent") && modifiers.contains(&"passive") {
            self.tree.error("A .passive listener cannot .prevent the default action.", origin);
        }
        // Browsers fire `click` for the left button only.
        let buttons = [("right", "contextmenu"), ("middle", "mouseup")];
        if let Some((button, instead)) = buttons.into_iter().find(|(button, _)| modifiers.contains(button)) {
            if is_dynamic {
                event = self.tree.concat(["(", event, ")==='click'?'", instead, "':(", event, ")"]);
            } else if event == "click" {
                event = instead;
                modifiers.retain(|&modifier| button != "right" || modifier != button);
            }
        }
        for (modifier, mark) in [("capture", "!"), ("once", "~"), ("passive", "&")] {
            if remove(modifiers, modifier) {
                event = if is_dynamic {
                    self.tree.concat(["_p(", event, ",\"", mark, "\")"])
                } else {
                    self.tree.concat([mark, event])
                };
            }
        }
        event
    }

    fn read_other_directive(
        &mut self,
        id: ElementId,
        attribute: Attribute<'a>,
        name: &'a str,
        modifiers: Option<Vec<&'a str>>,
    ) {
        let last_line = name.rsplit(is_line_break).next().unwrap_or(name);
        let argument = last_line.split_once(':').map(|(_, argument)| argument);
        let name = match argument {
            None | Some("") => name,
            Some(argument) => &name[..name.len() - argument.len() - 1],
        };
        let computed = argument.and_then(without_brackets);
        let Attribute { name: raw_name, value, origin } = attribute;
        let (argument, is_dynamic_argument) = (computed.or(argument), computed.is_some());
        let element = &mut self.tree[id];
        element.directives.push(Directive {
            name,
            raw_name,
            value,
            argument,
            is_dynamic_argument,
            modifiers,
            origin,
        });
        element.flags -= Flags::PLAIN;
    }

    /// Reports a `v-model` that writes to the item of a loop. `origin` is found once for an element.
    fn check_model_target(&mut self, id: ElementId, origin: &mut Option<Origin>) {
        let element = &self.tree[id];
        let Some(&Directive { name: "model", value, .. }) = element.directives.last() else { return };
        let origin = *origin.get_or_insert_with(|| element.origin_of(&["v-model"]));
        let loops = self.tree.ancestors(id).chain([element]).filter_map(|element| element.active_loop());
        for _ in 0..loops.filter(|for_loop| for_loop.alias == value).count() {
            let text = format!(
                "v-model cannot write to {}, a local of v-for. Bind a property of it.",
                excerpt(value)
            );
            self.tree.error(text, origin);
        }
    }
}

fn remove(modifiers: &mut Vec<&str>, name: &str) -> bool {
    modifiers.iter().position(|&modifier| modifier == name).map(|at| modifiers.remove(at)).is_some()
}
