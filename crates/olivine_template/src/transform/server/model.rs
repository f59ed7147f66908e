//! `v-model` and `v-show` on the server, which write the state of a control into its HTML.

use super::ServerPlan;
use crate::TagQuestion;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::ir::{Js, Property};
use crate::transform::Context;
use crate::transform::directives::{Compiled, Properties};

fn value_of<'a>(element: &Element<'a>, default: &'a str) -> Js<'a> {
    element.prop_value("value").map_or(Js::Raw(default), |(_, value)| value.into())
}

impl<'a> Context<'a, '_> {
    pub(in crate::transform) fn server_show(&self, condition: &'a Expression<'a>) -> Property<'a> {
        let hidden =
            self.object(&[self.property("display", self.string("none", olivine_base::Span::default()))]);
        self.property("style", self.ternary(condition.into(), Js::Raw("null"), hidden, false))
    }

    pub(in crate::transform) fn compile_server_model(
        &mut self,
        directive: &Directive<'a>,
        element: &Element<'a>,
        out: &mut Properties<'a>,
    ) -> Compiled<'a> {
        if !element.is(ElementKind::Plain) {
            return self.compile_model(directive, element, out);
        }
        let tag = element.tag.get();
        let is_custom = self.hooks.ask(TagQuestion::IsCustomElement, tag);
        match (if is_custom { "input" } else { tag }, directive.value) {
            ("input", Some(model)) => {
                let part = self.input_model(directive, element, model.into(), out);
                return Compiled { tag_parts: self.arena.slice(part.as_slice()), ..Compiled::default() };
            }
            ("textarea", Some(model)) => {
                self.check_no_value(element);
                self.set_text_content(element, model);
            }
            ("select", Some(model)) => self.select_options(&element.children, model.into()),
            ("input" | "textarea" | "select", None) => {
                self.fail(Fault::ModelWithoutExpression, directive.span)
            }
            _ => self.fail(Fault::ModelOnOtherElement, directive.span),
        }
        Compiled::default()
    }

    fn check_no_value(&mut self, element: &Element<'a>) {
        if let Some((value, _)) = element.prop_value("value") {
            self.fail(Fault::ModelWithValue, value.span());
        }
    }

    /// Adds the props of an `<input>` to `out`, or returns a call that writes its attributes.
    fn input_model(
        &mut self,
        directive: &Directive<'a>,
        element: &Element<'a>,
        model: Js<'a>,
        out: &mut Properties<'a>,
    ) -> Option<Js<'a>> {
        let value = value_of(element, "undefined");
        let kind = element.prop_value("type").map(|(_, kind)| kind);
        match (kind, kind.and_then(Expression::as_static)) {
            (Some(kind), None | Some("checkbox")) => {
                let true_value = element.prop_value("true-value").map(|(_, value)| Js::from(value));
                let arguments = self.arena.collect([kind.into(), model, value].into_iter().chain(true_value));
                return Some(self.call(Helper::SsrRenderDynamicModel, arguments));
            }
            (_, Some("radio")) => {
                let is_checked = self.call(Helper::SsrLooseEqual, &[model, value]);
                out.push(self.property("checked", is_checked));
            }
            (_, Some("file")) => self.fail(Fault::ModelOnFileInput, directive.span),
            // The type may be among the merged props, which then take care of the model.
            (None, _) if element.binds_unknown_names() => {}
            _ => {
                self.check_no_value(element);
                out.push(self.property("value", model));
            }
        }
        None
    }

    /// Has each `<option>` write `selected` if the model holds its value.
    fn select_options(&mut self, children: &Children<'a>, model: Js<'a>) {
        for child in children.iter() {
            match child {
                Node::Element(option) if option.tag.get() == "option" => self.select_option(option, model),
                Node::Element(group) if group.tag.get() == "optgroup" => {
                    self.select_options(&group.children, model)
                }
                Node::For(each) => self.select_options(&each.children, model),
                Node::If(conditional) => {
                    conditional.branches().for_each(|branch| self.select_options(&branch.children, model))
                }
                _ => {}
            }
        }
    }

    fn select_option(&mut self, option: &Element<'a>, model: Js<'a>) {
        let is_selected = option
            .props
            .iter()
            .any(|prop| matches!(prop, Prop::Attribute(attribute) if attribute.name.text == "selected"));
        let Some(ServerPlan::Element { start_tag, .. }) = option.server.get().filter(|_| !is_selected) else {
            return;
        };
        self.helper(Helper::SsrIncludeBooleanAttr);
        let pair = [model, value_of(option, "null")];
        let (contains, equals) =
            (self.call(Helper::SsrLooseContain, &pair), self.call(Helper::SsrLooseEqual, &pair));
        let holds = self.ternary(self.call_named("Array.isArray", &[model]), contains, equals, true);
        start_tag.push(self.arena, self.switch(" selected", holds));
    }
}
