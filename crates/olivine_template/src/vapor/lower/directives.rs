//! The directives that set a prop, or do something to their element.

use olivine_base::Span;
use olivine_base::text::camelize;
use olivine_js::expression::{Role, Shape};
use olivine_js::{is_allowed_global, is_simple_identifier};

use super::Lowering;
use super::attributes::{is_checkbox_value, is_reserved_prop};
use super::props::Owner;
use crate::analysis::tags::casings;
use crate::arena::ArenaExt;
use crate::ast::{Directive, DirectiveKind, Element, ElementKind};
use crate::bindings::BindingType;
use crate::fault::Fault;
use crate::html;
use crate::vapor::faults;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::{Form, Value};

impl<'a> Lowering<'_, 'a, '_> {
    /// An empty string, in the place of a value that is missing.
    pub(super) fn no_value(&self) -> &'a Value<'a> {
        self.values.string("", Span::default())
    }

    /// The variable that `<script setup>` declares under some casing of `name`.
    pub(super) fn setup_variable(&self, name: &'a str) -> Option<&'a str> {
        let bindings = self.options.bindings.filter(|it| !it.is_plain_script() && !it.is_empty())?;
        casings(self.arena, name).find(|name| bindings.get(name).is_some())
    }

    /// The value of a `v-bind` with an argument, which stands for it if it has none.
    pub(super) fn bound_value(&mut self, directive: &Directive<'a>) -> &'a Value<'a> {
        match (directive.value, directive.argument) {
            (Some(value), _) => self.values.of(value),
            (None, Some(name)) if name.is_static => {
                let variable = self.arena.intern(camelize(name.text));
                if !is_simple_identifier(variable) {
                    self.fail(Fault::BindWithoutExpression, directive.span);
                }
                self.values.name(variable, name.span)
            }
            (None, name) => {
                self.fail(Fault::SameNameWithDynamicArgument, name.map_or(directive.span, |name| name.span));
                self.no_value()
            }
        }
    }

    /// Returns the prop that it sets, if any.
    pub(super) fn directive(
        &mut self,
        owner: &mut Owner<'_, 'a>,
        directive: &'a Directive<'a>,
    ) -> Option<Prop<'a>> {
        let is_outlet = owner.element.is(ElementKind::Outlet);
        let kind = match directive.kind {
            DirectiveKind::Bind => return self.bind(owner, directive),
            DirectiveKind::On => return self.listener(owner, directive),
            DirectiveKind::Html => return self.inner_html(owner, directive),
            DirectiveKind::Text => return self.text_content(owner, directive),
            DirectiveKind::Model => match self.model_target(directive)? {
                target if owner.element.is(ElementKind::Component) => {
                    let name = directive.argument.map_or_else(
                        || self.values.string("modelValue", Span::default()),
                        |it| self.values.of(it),
                    );
                    return Some(Prop::new(name, target, PropKind::Model(directive.modifiers)));
                }
                _ => DirectiveUse::Model(self.model_helper(owner.element, directive)?),
            },
            DirectiveKind::Show if directive.value.is_none() => {
                return self.refuse(Fault::ShowWithoutExpression, directive.span);
            }
            DirectiveKind::Show | DirectiveKind::Custom if is_outlet => {
                return self.refuse(Fault::DirectiveOnSlotOutlet, directive.span);
            }
            DirectiveKind::Show => DirectiveUse::Show,
            DirectiveKind::Custom => {
                let variable = self.setup_variable(self.arena.concat(["v-", directive.name]));
                if variable.is_none() {
                    self.declarations.directives.insert(directive.name);
                }
                DirectiveUse::Custom { variable }
            }
            _ => return None,
        };
        let id = self.id_of(owner.part);
        self.operation(id, Action::Directive { directive, kind, is_once: owner.is_in_once });
        None
    }

    fn refuse<T>(&mut self, fault: Fault, span: Span) -> Option<T> {
        self.fail(fault, span);
        None
    }

    fn bind(&mut self, owner: &Owner<'_, 'a>, directive: &Directive<'a>) -> Option<Prop<'a>> {
        let mut value = self.bound_value(directive);
        if value.is_blank() {
            self.fail(Fault::BindWithoutExpression, directive.span);
            value = self.no_value();
        }
        let mut key = self.values.resolve(self.values.of(directive.argument?), true);
        if key.as_string().is_some_and(is_reserved_prop) {
            return None;
        }
        if matches!(value.form, Form::Code(_)) && value.identifiers().is_empty() {
            let keeps_type = !owner.element.is(ElementKind::Plain)
                || self.is_custom_element(owner.element.tag.get())
                || key.as_string().is_none_or(|name| self.keeps_number(owner.element, name, directive));
            value = self.values.resolve(value, !keeps_type);
        }
        if directive.modifiers.is_empty() {
            return Some(Prop::new(key, value, PropKind::Plain));
        }
        let is_camel = directive.has_modifier("camel");
        if let Some(name) = key.as_string().filter(|_| is_camel) {
            key = self.values.string(self.arena.intern(camelize(name)), key.span);
        }
        let mark = [("prop", "."), ("attr", "^")]
            .into_iter()
            .find(|it| directive.has_modifier(it.0))
            .map_or("", |it| it.1);
        Some(Prop::new(key, value, PropKind::Marked { mark, is_camel }))
    }

    /// Whether a number that is bound to `name` means something else than its text does.
    fn keeps_number(&self, element: &Element<'a>, name: &str, directive: &Directive<'a>) -> bool {
        let is_model_value =
            name == "value" && matches!(element.tag.get(), "input" | "option" | "textarea" | "select");
        matches!(
            name,
            "allowfullscreen"
                | "formnovalidate"
                | "ismap"
                | "itemscope"
                | "nomodule"
                | "novalidate"
                | "readonly"
        ) || is_checkbox_value(element, name)
            || (!directive.has_modifier("attr") && (self.is_switch(name) || is_model_value))
    }

    fn required_value(&mut self, directive: &Directive<'a>, missing: Fault) -> &'a Value<'a> {
        directive
            .value
            .map(|value| self.values.of(value))
            .or_else(|| self.refuse(missing, directive.span))
            .unwrap_or_else(|| self.no_value())
    }

    fn inner_html(&mut self, owner: &mut Owner<'_, 'a>, directive: &Directive<'a>) -> Option<Prop<'a>> {
        let value = self.required_value(directive, Fault::HtmlWithoutExpression);
        if owner.element.is(ElementKind::Component) {
            return Some(Prop::new(self.values.string("innerHTML", directive.span), value, PropKind::Plain));
        }
        let id = self.id_of(owner.part);
        self.effect(self.arena.alloc([value]), owner.is_in_once, id, Action::SetHtml(value));
        None
    }

    fn text_content(&mut self, owner: &mut Owner<'_, 'a>, directive: &Directive<'a>) -> Option<Prop<'a>> {
        let (element, value) = (owner.element, self.required_value(directive, Fault::TextWithoutExpression));
        let (tag, values) = (element.tag.get(), &*self.arena.alloc([value]));
        if !element.children.is_empty() {
            self.fail(Fault::TextWithChildren, directive.span);
        }
        if html::is_void_tag(tag) {
            return None;
        }
        if element.is(ElementKind::Component) {
            let kind = if self.is_fixed_text(value) { PropKind::Plain } else { PropKind::Displayed };
            return Some(Prop::new(self.values.string("textContent", Span::default()), value, kind));
        }
        let is_literal = self.values.literal(value, true).is_some();
        if !(owner.takes_props || (is_literal && html::is_raw_text_tag(tag))) {
            self.html.truncate(owner.content_start);
            self.set_inner_text(owner.part, values, owner.is_in_once);
            return None;
        }
        let text = self.text_node(element.namespace);
        if is_literal {
            self.set_text(&text, values, owner.is_in_once);
        }
        let parent = self.id_of(owner.part);
        self.operation(text.id?, Action::AppendTo(parent));
        if !is_literal {
            self.set_text(&text, values, owner.is_in_once);
        }
        (owner.part.children, owner.part.has_dynamic_child) = (self.arena.alloc([text]), true);
        None
    }

    /// Whether the client's compiler would take the value of a `v-text` for a constant, and pass it as it is.
    fn is_fixed_text(&self, value: &Value<'a>) -> bool {
        let is_state = |name| !is_allowed_global(name) && name != "require";
        match value.form {
            _ if self.values.is_constant(value) => true,
            Form::Name => self.options.binding(value.text).is_some_and(BindingType::is_const),
            Form::Code(analysis) => !analysis.identifiers.iter().any(|it| {
                it.is_operand || (matches!(it.role, Role::Free | Role::Local) && is_state(it.name))
            }),
            _ => false,
        }
    }

    /// What a `v-model` writes to, if that can be written to.
    fn model_target(&mut self, directive: &Directive<'a>) -> Option<&'a Value<'a>> {
        let Some(target) = directive.value.map(|value| self.values.of(value)) else {
            return self.refuse(Fault::ModelWithoutExpression, directive.span);
        };
        match self.options.binding(target.text) {
            Some(BindingType::Props | BindingType::PropsAliased) => {
                self.refuse(Fault::ModelOnProp, target.span)
            }
            _ if target.shape() != Shape::Place => self.refuse(Fault::ModelNotAssignable, target.span),
            _ => {
                self.report.diagnostics.extend(
                    faults::misplaced_assignment(self.values, target)
                        .map(|_| faults::model_warning(target.span)),
                );
                Some(target)
            }
        }
    }

    /// The helper that suits a form control.
    fn model_helper(&mut self, element: &Element<'a>, directive: &Directive<'a>) -> Option<Helper> {
        if let Some(argument) = directive.argument {
            self.fail(Fault::ModelArgumentOnElement, argument.span);
        }
        let helper = match element.tag.get() {
            tag if tag == "input" || self.is_custom_element(tag) => {
                match element.prop_value("type").map(|it| it.1.as_static()) {
                    Some(Some("radio")) => Helper::ApplyRadioModel,
                    Some(Some("checkbox")) => Helper::ApplyCheckboxModel,
                    Some(Some("file")) => return self.refuse(Fault::ModelOnFileInput, directive.span),
                    Some(None) => Helper::ApplyDynamicModel,
                    None if element.binds_unknown_names() => Helper::ApplyDynamicModel,
                    _ => Helper::ApplyTextModel,
                }
            }
            "select" => Helper::ApplySelectModel,
            "textarea" => Helper::ApplyTextModel,
            _ => return self.refuse(Fault::ModelOnOtherElement, directive.span),
        };
        // Upstream looks for a conflicting value in the first binding only.
        let first = element.directives().find(|it| it.kind == DirectiveKind::Bind && it.value.is_some());
        if let Some(first) =
            first.filter(|first| helper == Helper::ApplyTextModel && first.bound_name() == Some("value"))
        {
            self.fail(Fault::ModelWithValue, first.span);
        }
        Some(helper)
    }
}
