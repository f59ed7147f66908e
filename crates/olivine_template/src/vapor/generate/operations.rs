//! What is done to a node that exists.

use super::Generator;
use super::module::REF_SETTER;
use super::writer::Arguments;
use crate::analysis::tags::push_asset_variable;
use crate::bindings::BindingType;
use crate::html;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::Value;

/// The helper that sets a prop. These are the choices that the runtime makes for a prop of unknown name.
fn setter_of(tag: &str, is_svg: bool, name: &str, mark: &str) -> Helper {
    let is = |tags: &[&str]| tags.iter().any(|it| tag.eq_ignore_ascii_case(it));
    let is_aria = || {
        name.match_indices("aria").any(|(at, _)| name[at + 4..].starts_with(|c: char| c.is_ascii_uppercase()))
    };
    match name {
        _ if mark == "^" => Helper::SetAttr,
        "value" if !is(&["progress"]) && !tag.contains('-') => Helper::SetValue,
        "class" => Helper::SetClass,
        "style" => Helper::SetStyle,
        "innerHTML" => Helper::SetHtml,
        "textContent" => Helper::SetElementText,
        _ if mark == "."
            || (name.len() > 4 && name.bytes().any(|it| it.is_ascii_uppercase()) && is_aria()) =>
        {
            Helper::SetDomProp
        }
        "spellcheck" | "draggable" | "translate" | "autocorrect" | "form" => Helper::SetAttr,
        "list" if is(&["input"]) => Helper::SetAttr,
        "type" if is(&["textarea"]) => Helper::SetAttr,
        "sandbox" if is(&["iframe"]) => Helper::SetAttr,
        "width" | "height" if is(&["img", "video", "canvas", "source"]) => Helper::SetAttr,
        _ if is_svg || name.contains('-') => Helper::SetAttr,
        _ => Helper::SetProp,
    }
}

impl<'a> Generator<'a, '_> {
    pub(super) fn statement(&mut self, operation: &Operation<'a>) {
        if let Action::AppendTo(parent) = operation.action {
            return self.insert(operation.node, parent, None);
        }
        self.newline();
        self.operation(operation);
    }

    pub(super) fn operation(&mut self, &Operation { node, action }: &Operation<'a>) {
        match action {
            Action::SetKey(value) => self.call_with_value(Helper::SetBlockKey, node, value),
            Action::SetHtml(value) => self.call_with_value(Helper::SetHtml, node, value),
            Action::ListenToAll(value) => self.call_with_value(Helper::SetDynamicEvents, node, value),
            Action::SetProp { prop, tag } => self.set_prop(node, prop, tag),
            Action::SetProps { layers, tag } => self.set_props(node, layers, tag),
            Action::SetText { values, is_inner } => self.set_text(node, values, is_inner),
            Action::Listen(listener) => self.listener(node, listener),
            Action::SetRef { value, is_in_loop } => self.set_ref(node, value, is_in_loop),
            Action::GetText => {
                self.push("const x");
                self.number(node);
                self.push(" = ");
                self.call(Helper::Txt);
                self.node(node);
                self.push(")");
            }
            Action::Directive { directive, kind, is_once } => self.once(is_once, |out| {
                out.call(if let DirectiveUse::Model(helper) = kind { helper } else { Helper::ApplyVShow });
                out.node(node);
                if let Some(value) = directive.value.map(|value| out.values.of(value)) {
                    out.push(", ");
                    out.getter(value);
                    if let DirectiveUse::Model(_) = kind {
                        out.push(", ");
                        out.setter(value);
                        if Arguments::or("null").next(out, !directive.modifiers.is_empty()) {
                            out.modifiers(directive.modifiers);
                        }
                    }
                }
                out.push(")");
            }),
            Action::AppendTo(_) => {}
        }
    }

    fn call_with_value(&mut self, helper: Helper, node: Id, value: &Value<'a>) {
        self.call(helper);
        self.node(node);
        self.push(", ");
        self.value(value);
        self.push(")");
    }

    /// With `is_once`, the effects that the call makes run only once.
    fn once(&mut self, is_once: bool, call: impl FnOnce(&mut Self)) {
        if is_once {
            self.callee(Helper::WithOnce);
            self.push("() => ");
        }
        call(self);
        if is_once {
            self.end_call(Helper::WithOnce);
        }
    }

    fn set_prop(&mut self, node: Id, prop: &Prop<'a>, tag: &str) {
        let is_svg = html::is_svg_tag(tag);
        let helper = setter_of(tag, is_svg, prop.key.text, prop.mark());
        if helper == Helper::SetClass && !is_svg && self.set_class_names(node, prop) {
            return;
        }
        self.callee(helper);
        self.node(node);
        self.push(", ");
        if matches!(helper, Helper::SetAttr | Helper::SetProp | Helper::SetDomProp) {
            self.value(prop.key);
            self.push(", ");
        }
        self.prop_value(prop);
        if is_svg && matches!(helper, Helper::SetAttr | Helper::SetClass) {
            self.push(", true");
        }
        self.end_call(helper);
    }

    fn set_props(&mut self, node: Id, layers: &[Layer<'a>], tag: &str) {
        self.callee(Helper::SetDynamicProps);
        self.node(node);
        self.push(", [");
        self.commas(layers, |out, layer| {
            let props = match layer {
                Layer::List(props) => props,
                Layer::Single(prop) => std::slice::from_ref(prop),
                Layer::Spread(object) | Layer::Handlers(object) => return out.value(object),
            };
            out.push("{ ");
            out.commas(props, |out, prop| {
                out.prop_key(prop);
                out.push(": ");
                out.prop_value(prop);
            });
            out.push(" }");
        });
        self.push(if html::is_svg_tag(tag) { "], true" } else { "]" });
        self.end_call(Helper::SetDynamicProps);
    }

    fn set_text(&mut self, node: Id, values: &[&'a Value<'a>], is_inner: bool) {
        self.callee(Helper::SetText);
        self.push(if is_inner { "x" } else { "n" });
        self.number(node);
        for (index, value) in values.iter().enumerate() {
            self.push(if index > 0 { " + " } else { ", " });
            if self.values.literal(value, false).is_some() {
                self.value(value);
            } else {
                self.callee(Helper::ToDisplayString);
                self.value(value);
                self.end_call(Helper::ToDisplayString);
            }
        }
        self.end_call(Helper::SetText);
    }

    /// Writes what takes the element. Returns its name if that is a variable of the script, which is passed as it is.
    fn ref_target(&mut self, value: &Value<'a>) -> Option<&'a str> {
        let is_hidden = !value.is_string() && self.scope.find(value.text, false).is_some();
        if self.options.inline
            && !is_hidden
            && self.options.binding(value.text).is_some_and(BindingType::may_be_ref)
        {
            self.push(value.text);
            return Some(value.text);
        }
        self.value(value);
        None
    }

    fn ref_arguments(&mut self, mut arguments: Arguments, is_in_loop: bool, key: Option<&str>) {
        arguments.text(self, is_in_loop.then_some("true"));
        if arguments.next(self, key.is_some()) {
            self.quoted(key.unwrap_or_default());
        }
    }

    fn set_ref(&mut self, node: Id, value: &Value<'a>, is_in_loop: bool) {
        let is_fixed = value.is_string() && !is_in_loop;
        self.needs_ref_setter |= !is_fixed;
        if is_fixed {
            self.call(Helper::SetStaticTemplateRef)
        } else {
            self.push_all([REF_SETTER, "("])
        }
        self.node(node);
        self.push(", ");
        let key = self.ref_target(value);
        self.ref_arguments(Arguments::or("null"), is_in_loop, key);
        self.push(")");
    }

    /// A `:ref` that is the only effect around, and so makes its own.
    pub(super) fn ref_binding(&mut self, node: Id, value: &Value<'a>) {
        self.newline();
        self.callee(Helper::SetTemplateRefBinding);
        self.node(node);
        self.push(", () => ");
        // An object would be read as the function's body.
        let is_object = value.text.trim_ascii_start().starts_with('{');
        self.push(if is_object { "(" } else { "" });
        let key = self.ref_target(value);
        self.push(if is_object { ")" } else { "" });
        self.ref_arguments(Arguments::or("undefined"), false, key);
        self.end_call(Helper::SetTemplateRefBinding);
    }

    /// The custom directives of one node.
    pub(super) fn custom_directives(&mut self, operations: &[&Operation<'a>]) {
        self.newline();
        self.once(matches!(operations[0].action, Action::Directive { is_once: true, .. }), |out| {
            out.callee(Helper::WithVaporDirectives);
            out.node(operations[0].node);
            out.push(", [");
            out.commas(operations, |out, operation| {
                let Action::Directive { directive, kind: DirectiveUse::Custom { variable }, .. } =
                    operation.action
                else {
                    return;
                };
                out.push("[");
                match variable {
                    Some(variable) => out.reference(variable),
                    None => push_asset_variable(&mut out.code, "_directive_", directive.name),
                }
                let mut arguments = Arguments::or("void 0");
                for expression in [directive.value, directive.argument] {
                    arguments.next(out, expression.is_some());
                    expression.into_iter().for_each(|expression| out.getter(out.values.of(expression)));
                }
                if arguments.next(out, !directive.modifiers.is_empty()) {
                    out.modifiers(directive.modifiers);
                }
                out.push("]");
            });
            out.push("]");
            out.end_call(Helper::WithVaporDirectives);
        });
    }
}
