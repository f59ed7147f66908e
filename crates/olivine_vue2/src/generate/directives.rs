//! The directives that are compiled away, wholly or in part: `v-model`, `v-text`, `v-html`, `v-cloak`,
//! and `v-bind` and `v-on` with an object.

use olivine_base::limits;
use olivine_base::text::trim;

use super::Generator;
use crate::assignment::assignment;
use crate::message::Origin;
use crate::tree::{Directive, ElementId, Handler, Model, Property, Wrapper};

/// What a `v-model` is on.
#[derive(Clone, Copy)]
pub(super) enum Control<'a> {
    Component,
    Select,
    Checkbox { value: &'a str, on: &'a str, off: &'a str },
    Radio { value: &'a str },
    Text { is_range: bool },
}

/// `_n(code)`, if the directive has `.number`.
fn cast(directive: &Directive, code: &str) -> String {
    if directive.has("number") { ["_n(", code, ")"].concat() } else { code.to_owned() }
}

impl<'a> Generator<'_, 'a> {
    /// Compiles an element's directives, and gives those that the runtime needs too.
    pub(super) fn compile_directives(&mut self, id: ElementId) -> Vec<Directive<'a>> {
        let (mut at_run_time, mut control) = (Vec::new(), None);
        for index in 0..self.tree[id].directives.len() {
            if self.compile_directive(id, index, &mut control) {
                at_run_time.extend(self.tree[id].directives.get(index).cloned());
            }
            // Each `v-model` of a checkbox repeats its values, and none of that is written out yet.
            if index > 0 && self.tree.arena.used_bytes() > 4 * limits::OUTPUT_BYTES {
                self.tree.abandon(limits::output_too_large(self.tree[id].origin.span));
                break;
            }
        }
        at_run_time
    }

    /// `control` remembers what the element is, from one `v-model` to the next.
    pub(super) fn compile_directive(
        &mut self,
        id: ElementId,
        index: usize,
        control: &mut Option<Control<'a>>,
    ) -> bool {
        if let Some(is_needed) = self.hooks.directive(self.tree, id, index) {
            return is_needed;
        }
        let Some(directive) = self.tree[id].directives.get(index).cloned() else { return false };
        let Directive { value, origin, .. } = directive;
        match directive.name {
            "model" => {
                let control = *control.get_or_insert_with(|| self.control(id));
                self.model(id, &directive, control);
                return !matches!(control, Control::Component);
            }
            "text" if !value.is_empty() => self.add_prop(id, "textContent", ["_s(", value, ")"], origin),
            "html" if !value.is_empty() => self.add_prop(id, "innerHTML", ["_s(", value, ")"], origin),
            "on" => self.tree[id].wrap_listeners = Some(Box::new(Wrapper::Arguments(value))),
            "bind" => {
                let as_props = if directive.has("prop") { ",true" } else { ",false" };
                let sync = if directive.has("sync") { ",true" } else { "" };
                let arguments = self.tree.concat(["'", self.tree[id].tag, "',", value, as_props, sync]);
                self.tree[id].wrap_data = Some(Box::new(Wrapper::Arguments(arguments)));
            }
            "text" | "html" | "cloak" => {}
            _ => return true,
        }
        if directive.name == "on" && directive.modifiers.is_some() {
            self.tree.tip("Modifiers have no effect on a v-on with no event name.", origin);
        }
        false
    }

    fn add_prop<const N: usize>(&mut self, id: ElementId, name: &'a str, code: [&str; N], origin: Origin) {
        let value = self.tree.concat(code);
        self.tree[id].add_prop(Property { name, value, is_dynamic: None, origin });
    }

    fn listen(&mut self, id: ElementId, event: &'a str, code: &str, runs_first: bool) {
        let (value, origin) = (self.tree.arena.alloc_str(trim(code)), self.tree[id].origin.unranged());
        self.tree[id].add_handler(
            Handler { event, value, modifiers: None, is_dynamic: false, runs_first, origin },
            false,
        );
    }

    fn control(&mut self, id: ElementId) -> Control<'a> {
        let element = &self.tree[id];
        let (tag, input_type, is_component) =
            (element.tag, element.attribute("type"), element.component.is_some());
        if (tag, input_type) == ("input", Some("file")) {
            let text = "v-model cannot set the value of a file input. Listen for change instead.";
            self.tree.error(text, element.origin_of(&["v-model"]));
        }
        let mut binding = |names, default| self.tree.take_binding(id, names).unwrap_or(default);
        const VALUE: [&str; 3] = [":value", "v-bind:value", "value"];
        match (tag, input_type) {
            _ if is_component => Control::Component,
            ("select", _) => Control::Select,
            ("input", Some("checkbox")) => Control::Checkbox {
                value: binding(VALUE, "null"),
                on: binding([":true-value", "v-bind:true-value", "true-value"], "true"),
                off: binding([":false-value", "v-bind:false-value", "false-value"], "false"),
            },
            ("input", Some("radio")) => Control::Radio { value: binding(VALUE, "null") },
            ("input" | "textarea", _) => {
                let element = &self.tree[id];
                let bound = |names: [&'static str; 2]| {
                    names.into_iter().find(|name| element.filled_attribute(name).is_some())
                };
                if let (Some(name), None) =
                    (bound(["v-bind:value", ":value"]), bound(["v-bind:type", ":type"]))
                {
                    self.tree.error(
                        format!("v-model binds the value already. Remove {name}."),
                        element.origin_of(&[name]),
                    );
                }
                Control::Text { is_range: input_type == Some("range") }
            }
            _ => Control::Component,
        }
    }

    fn model(&mut self, id: ElementId, directive: &Directive<'a>, control: Control<'a>) {
        let (target, origin) = (directive.value, directive.origin.unranged());
        match control {
            Control::Component => {
                let value =
                    if directive.has("trim") { "(typeof $$v === 'string'? $$v.trim(): $$v)" } else { "$$v" };
                self.tree[id].model = Some(Box::new(Model {
                    value: self.tree.concat(["(", target, ")"]),
                    callback: self.tree.concat([
                        "function ($$v) {",
                        &assignment(target, &cast(directive, value)),
                        "}",
                    ]),
                    expression: self.tree.quoted(target),
                }));
            }
            Control::Select => {
                let code = [
                    "var $$selectedVal = Array.prototype.filter.call($event.target.options,function(o){return o.selected})",
                    ".map(function(o){var val = \"_value\" in o ? o._value : o.value;return ",
                    &cast(directive, "val"),
                    "}); ",
                    &assignment(target, "$event.target.multiple ? $$selectedVal : $$selectedVal[0]"),
                ];
                self.listen(id, "change", &code.concat(), true);
            }
            Control::Checkbox { value, on, off } => self.checkbox_model(id, directive, value, on, off),
            Control::Radio { value } => {
                let value = cast(directive, value);
                self.add_prop(id, "checked", ["_q(", target, ",", &value, ")"], origin);
                self.listen(id, "change", &assignment(target, &value), true);
            }
            Control::Text { is_range } => {
                let (event, guard) = match (directive.has("lazy"), is_range) {
                    (true, _) => ("change", ""),
                    // The runtime replaces this name by the event that the browser has for sliders.
                    (false, true) => ("__r", ""),
                    (false, false) => ("input", "if($event.target.composing)return;"),
                };
                let value =
                    if directive.has("trim") { "$event.target.value.trim()" } else { "$event.target.value" };
                self.add_prop(id, "value", ["(", target, ")"], origin);
                self.listen(id, event, &[guard, &assignment(target, &cast(directive, value))].concat(), true);
                if directive.has("trim") || directive.has("number") {
                    self.listen(id, "blur", "$forceUpdate()", false);
                }
            }
        }
    }

    /// A checkbox toggles its value in an array, or else switches between two values.
    fn checkbox_model(&mut self, id: ElementId, directive: &Directive<'a>, value: &str, on: &str, off: &str) {
        let (target, origin) = (directive.value, directive.origin.unranged());
        let is_on = if on == "true" { format!("({target})") } else { format!("_q({target},{on})") };
        self.add_prop(
            id,
            "checked",
            ["Array.isArray(", target, ")?_i(", target, ",", value, ")>-1:", &is_on],
            origin,
        );
        let item = cast(directive, value);
        let [add, remove, switch] = ["$$a.concat([$$v])", "$$a.slice(0,$$i).concat($$a.slice($$i+1))", "$$c"]
            .map(|value| assignment(target, value));
        let code = format!(
            "var $$a={target},$$el=$event.target,$$c=$$el.checked?({on}):({off});\
             if(Array.isArray($$a)){{var $$v={item},$$i=_i($$a,$$v);\
             if($$el.checked){{$$i<0&&({add})}}else{{$$i>-1&&({remove})}}}}else{{{switch}}}"
        );
        self.listen(id, "change", &code, true);
    }
}
