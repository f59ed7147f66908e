//! The server variant: what [`optimize_for_server`](crate::optimize_for_server) allows is written as a sum
//! of strings inside `_ssrNode(...)`, and the rest as on the client.

use std::borrow::Cow;

use olivine_base::text::{push_escaped, push_quoted, quoted};
use olivine_base::{Fix, Span, Target};
use rustc_hash::FxHashSet;

use super::data::push_properties;
use super::{Generator, has_pending_condition, has_pending_loop};
use crate::parse::is_line_break;
use crate::tags;
use crate::tree::{Element, ElementId, Flags, Node, Property, ServerForm, Text};

/// The state of a sum of strings that is being written. Neighbouring pieces of HTML share one literal.
#[derive(Default)]
struct Sum {
    has_terms: bool,
    in_literal: bool,
}

impl Sum {
    fn start_term(&mut self, out: &mut String) {
        self.end_literal(out);
        if std::mem::replace(&mut self.has_terms, true) {
            out.push('+');
        }
    }

    fn end_literal(&mut self, out: &mut String) {
        if std::mem::take(&mut self.in_literal) {
            out.push('"');
        }
    }

    fn html(&mut self, out: &mut String, pieces: &[&str]) {
        for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
            if !self.in_literal {
                self.start_term(out);
                out.push('"');
                self.in_literal = true;
            }
            push_escaped(out, piece);
        }
    }

    fn code(&mut self, out: &mut String, pieces: &[&str]) {
        self.start_term(out);
        out.extend(pieces.iter().copied());
    }

    fn attribute(&mut self, out: &mut String, attribute: &Property, target: Target) {
        let &Property { name, value: code, origin, .. } = attribute;
        let literal = string_literal_body(code);
        let value = match (name, literal) {
            (_, Some(_)) if tags::is_boolean_attribute(name) => Some(name.into()),
            ("contenteditable" | "draggable" | "spellcheck", Some(body)) => {
                Some(if body == "false" { "false" } else { "true" }.into())
            }
            _ => literal.and_then(unescape),
        };
        match value.as_deref() {
            Some("") => self.html(out, &[" ", name]),
            Some(value) => {
                self.html(out, &[" ", name, "=\"", &attribute_value(value, origin.span, target), "\""])
            }
            None => self.code(out, &["(_ssrAttr(", &quoted(name), ",", code, "))"]),
        }
    }
}

/// What stands between the quotes, if `code` is one string literal.
fn string_literal_body(code: &str) -> Option<&str> {
    let quote = code.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let body = code[1..].strip_suffix(quote)?;
    let mut chars = body.chars();
    while let Some(c) = chars.next() {
        if c == quote || (c == '\\' && chars.next().is_none_or(is_line_break)) {
            return None;
        }
    }
    Some(body)
}

/// The value of a string literal, if it has only JSON's escapes. Any other is left to run time.
fn unescape(body: &str) -> Option<Cow<'_, str>> {
    if body.bytes().all(|byte| byte >= b' ' && byte != b'\\' && byte != b'"') {
        return Some(body.into());
    }
    serde_json::from_str::<String>(&["\"", body, "\""].concat()).ok().map(Cow::Owned)
}

fn escape_html(text: &str) -> Cow<'_, str> {
    if !text.contains(['&', '<', '>', '"']) {
        return text.into();
    }
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").into()
}

/// A fixed value for between double quotes. The official compiler escapes nothing, which is right for most.
fn attribute_value(value: &str, place: Span, target: Target) -> Cow<'_, str> {
    // The parser has decoded these once. It leaves other references to the browser, and pages lean on that.
    const DECODED: [&str; 7] = ["&lt;", "&gt;", "&quot;", "&amp;", "&#39;", "&#10;", "&#9;"];
    let is_misread =
        value.contains('"') || value.contains('&') && DECODED.iter().any(|it| value.contains(it));
    if is_misread && target.fixes(Fix::SERVER_UNESCAPED_ATTRIBUTE, place) {
        escape_html(value)
    } else {
        value.into()
    }
}

/// Writes the DOM properties that HTML has an attribute for, unless that attribute is given too.
fn props_as_attributes(sum: &mut Sum, out: &mut String, element: &Element, target: Target) {
    let Some(props) = &element.props else { return };
    let given: FxHashSet<_> = element.attrs.iter().flatten().map(|attr| attr.name).collect();
    for prop in props {
        let name = match prop.name {
            "acceptCharset" => "accept-charset",
            "className" => "class",
            "htmlFor" => "for",
            "httpEquiv" => "http-equiv",
            name => &name.to_lowercase(),
        };
        let is_attribute =
            tags::is_known_attribute(name) || name.starts_with("data-") || name.starts_with("aria-");
        if is_attribute && !given.contains(name) {
            sum.attribute(out, &Property { name, ..*prop }, target);
        }
    }
}

fn class_and_style(sum: &mut Sum, out: &mut String, element: &Element, target: Target) {
    let (class, binding) = (element.static_class, element.class_binding);
    if let Some(class) = class.filter(|_| binding.is_none()).and_then(string_literal_body).and_then(unescape)
    {
        sum.html(
            out,
            &[" class=\"", &attribute_value(&class, element.origin_of(&["class"]).span, target), "\""],
        );
    } else if class.or(binding).is_some() {
        sum.code(out, &["(_ssrClass(", class.unwrap_or("null"), ",", binding.unwrap_or("null"), "))"]);
    }

    let (style, binding, shown) =
        (element.static_style, element.style_binding, element.filled_attribute("v-show"));
    if let (Some(_), Some(css), None) = (style, element.filled_attribute("style"), binding.or(shown)) {
        // The official compiler quotes it as JSON, whose escapes mean something else in HTML and in CSS.
        let as_json = quoted(css);
        if as_json.contains('\\')
            && target.fixes(Fix::SERVER_UNESCAPED_ATTRIBUTE, element.origin_of(&["style"]).span)
        {
            sum.html(out, &[" style=\"", &escape_html(css), "\""]);
        } else {
            sum.html(out, &[" style=", &as_json]);
        }
    } else if style.or(binding).or(shown).is_some() {
        let display =
            shown.map_or("null".to_owned(), |shown| format!("{{ display: ({shown}) ? '' : 'none' }}"));
        sum.code(
            out,
            &["(_ssrStyle(", style.unwrap_or("null"), ",", binding.unwrap_or("null"), ", ", &display, "))"],
        );
    }
}

impl Generator<'_, '_> {
    pub(super) fn server_element(&mut self, id: ElementId) {
        if self.must_stop(id) {
            return;
        }
        let element = &self.tree[id];
        if has_pending_loop(element) {
            return self.for_loop(id, "_l", Self::server_element);
        }
        if has_pending_condition(element) {
            return self.branches(id, "_e()", Self::server_element);
        }
        let (tag, is_fragment) = (element.tag, element.tag == "template" && element.slot_target.is_none());
        match element.server_form {
            Some(ServerForm::String) if is_fragment => self.children_as_string_node(id),
            _ if is_fragment => self.children_or(id, "void 0", Self::server_element),
            None | Some(ServerForm::Nodes) => self.element(id),
            Some(ServerForm::String) => {
                self.out.push_str("_ssrNode(");
                self.element_as_string(id);
                self.out.push(')');
            }
            Some(ServerForm::StringAroundNodes) => {
                self.out.push_str("_ssrNode(");
                let tags = |this: &mut Self| {
                    this.sum(id, Self::start_tag_terms);
                    this.out.push(',');
                    push_quoted(&mut this.out, &["</", tag, ">"].concat());
                };
                self.in_reverse(tags, |this| this.children_arguments(id, Self::server_element));
                self.out.push(')');
            }
            Some(form @ (ServerForm::NodeAroundString | ServerForm::NodeAroundMixed)) => {
                push!(self.out, "_c('", tag, "'");
                if !element.is(Flags::PLAIN) {
                    self.out.push(',');
                    self.data(id);
                }
                if form == ServerForm::NodeAroundString {
                    self.out.push_str(",[");
                    self.children_as_string_node(id);
                    self.out.push(']');
                } else {
                    self.children_arguments(id, Self::server_element);
                }
                self.out.push(')');
            }
        }
    }

    /// Writes the sum of the terms that `terms` adds, and returns whether there was any.
    fn sum(&mut self, id: ElementId, terms: fn(&mut Self, &mut Sum, ElementId)) -> bool {
        let mut sum = Sum::default();
        terms(self, &mut sum, id);
        sum.end_literal(&mut self.out);
        sum.has_terms
    }

    fn children_as_string_node(&mut self, id: ElementId) {
        if !self.tree[id].links.children.is_empty() {
            self.out.push_str("_ssrNode(");
            self.sum(id, Self::content_terms);
            self.out.push(')');
        }
    }

    fn element_as_string(&mut self, id: ElementId) {
        self.out.push('(');
        let has_terms = self.sum(id, Self::element_terms);
        self.out.push_str(if has_terms { ")" } else { "\"\")" });
    }

    fn element_terms(&mut self, sum: &mut Sum, id: ElementId) {
        if self.must_stop(id) {
            return;
        }
        let element = &self.tree[id];
        let (tag, is_void) = (element.tag, element.facts.is_void);
        if has_pending_loop(element) {
            sum.code(&mut self.out, &["("]);
            self.for_loop(id, "_ssrList", Self::element_as_string);
            self.out.push(')');
        } else if has_pending_condition(element) {
            sum.code(&mut self.out, &["("]);
            self.branches(id, "\"<!---->\"", Self::element_as_string);
            self.out.push(')');
        } else if tag == "template" {
            self.content_terms(sum, id);
        } else {
            self.start_tag_terms(sum, id);
            self.content_terms(sum, id);
            if !is_void {
                sum.html(&mut self.out, &["</", tag, ">"]);
            }
        }
    }

    fn start_tag_terms(&mut self, sum: &mut Sum, id: ElementId) {
        if let Some(index) = self.tree[id].directives.iter().position(|directive| directive.name == "model") {
            self.compile_directive(id, index, &mut None);
            // The value of a `<textarea>` is its content.
            if let Element { tag: "textarea", props: Some(props), .. } = &mut self.tree[id] {
                props.retain(|prop| prop.name != "value");
            }
        }
        let (out, element, target) = (&mut self.out, &self.tree[id], self.options.target);
        sum.html(out, &["<", element.tag]);
        for attr in element.attrs.iter().flatten() {
            sum.attribute(out, attr, target);
        }
        if let Some(attrs @ [first, ..]) = element.dynamic_attrs.as_deref()
            && target.fixes(Fix::SERVER_DROPS_COMPUTED_NAME, first.origin.span)
        {
            sum.code(out, &["(_ssrAttrs("]);
            push_properties(out, attrs);
            out.push_str("))");
        }
        props_as_attributes(sum, out, element, target);
        for (name, helper) in [("v-bind", "(_ssrAttrs("), ("v-bind.prop", "(_ssrDOMProps(")] {
            if let Some(object) = element.filled_attribute(name) {
                sum.code(out, &[helper, object, "))"]);
            }
        }
        class_and_style(sum, out, element, target);
        if let Some(scope_id) = self.options.scope_id.as_deref().filter(|scope_id| !scope_id.is_empty()) {
            sum.html(out, &[" ", scope_id]);
        }
        sum.html(out, &[">"]);
    }

    fn content_terms(&mut self, sum: &mut Sum, id: ElementId) {
        let element = &self.tree[id];
        let model = || element.filled_attribute("v-model").filter(|_| element.tag == "textarea");
        if let Some(code) = element.filled_attribute("v-html") {
            return sum.code(&mut self.out, &["(_s(", code, "))"]);
        }
        if let Some(code) = element.filled_attribute("v-text").or_else(model) {
            return sum.code(&mut self.out, &["_ssrEscape(_s(", code, "))"]);
        }
        for child in element.links.children.clone() {
            match child {
                Node::Element(child) => self.element_terms(sum, child),
                Node::Text(Text { expression: Some(code), .. }) => {
                    sum.code(&mut self.out, &["_ssrEscape(", code, ")"])
                }
                Node::Text(Text { text, is_comment: true, .. }) => {
                    sum.html(&mut self.out, &["<!--", &escape_html(text), "-->"])
                }
                Node::Text(Text { text, .. }) => sum.html(&mut self.out, &[&escape_html(text)]),
            }
        }
    }
}
