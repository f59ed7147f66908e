//! `v-model`.

use olivine_base::text::{camelize, push_quoted, trim};
use olivine_js::expression::Shape;
use olivine_js::is_simple_identifier;

use super::{Compiled, Properties};
use crate::analysis::modifiers::model_modifiers_prop;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::bindings::BindingType;
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::render::Builder;
use crate::render::ir::{CacheKind, Js, Property};

impl<'a> Builder<'a, '_> {
    pub(crate) fn compile_model(
        &mut self,
        directive: &Directive<'a>,
        element: &Element<'a>,
        out: &mut Properties<'a>,
    ) -> Compiled<'a> {
        let Some(target) = directive.value else {
            self.fail(Fault::ModelWithoutExpression, directive.span);
            return Compiled::default();
        };
        let Some(setter) = self.model_setter(target) else { return Compiled::default() };
        let [name, event, modifiers_name] = self.model_prop_names(directive.argument);
        let is_component = element.is(ElementKind::Component);
        // On the client's elements, a run-time directive carries the value.
        let needs_runtime = !is_component && !self.renders_html;
        if !needs_runtime || directive.argument.is_some() {
            out.push(Property::new(name, target));
        }
        out.push(Property::new(event, setter));
        if needs_runtime {
            if let Some(argument) = directive.argument {
                self.fail(Fault::ModelArgumentOnElement, argument.span);
            }
            return self
                .model_runtime(directive, element)
                .map(|helper| self.with_runtime(helper))
                .unwrap_or_default();
        }
        if is_component && !directive.modifiers.is_empty() {
            let object = self.code(
                self.arena.alloc_str(&modifiers_object(directive.modifiers)),
                Constancy::Cacheable,
                directive.span,
            );
            out.push(Property::new(modifiers_name, object));
        }
        Compiled::default()
    }

    /// The names of the value, of its listener and of its modifiers.
    fn model_prop_names(&self, argument: Option<&'a Expression<'a>>) -> [Js<'a>; 3] {
        let string = |text| Js::from(self.string(text, olivine_base::Span::default()));
        match argument {
            None => ["modelValue", "onUpdate:modelValue", "modelModifiers"].map(string),
            Some(name) if name.is_static => [
                name.into(),
                string(self.arena.concat(["onUpdate:", &camelize(name.text)])),
                string(self.arena.concat(model_modifiers_prop(name.text, self.options.target))),
            ],
            Some(name) => [
                name.into(),
                self.concat(&[Js::Raw("\"onUpdate:\" + "), name.into()]),
                self.concat(&[name.into(), Js::Raw(" + \"Modifiers\"")]),
            ],
        }
    }

    /// The function that writes a new value to `target`, if it can be written to.
    fn model_setter(&mut self, target: &'a Expression<'a>) -> Option<Js<'a>> {
        let name = trim(target.written().text);
        let binding = self.options.binding(name);
        let may_be_ref = self.options.inline && binding.is_some_and(BindingType::may_be_ref);
        // Any name that has been given a prefix is a property now, even a keyword.
        let is_prefixed_name = !target.is_compound() && target.text.len() != target.written().text.len();
        let fault = match binding {
            Some(BindingType::Props | BindingType::PropsAliased) => Some(Fault::ModelOnProp),
            Some(BindingType::LiteralConst | BindingType::SetupConst)
                if self.options.target.refuses_model_on_constant() =>
            {
                Some(Fault::ModelOnConstant)
            }
            _ if !may_be_ref && !is_prefixed_name && self.shape(target) != Shape::Place => {
                Some(Fault::ModelNotAssignable)
            }
            _ => self.scope.contains(name).then_some(Fault::ModelOnScopeVariable),
        };
        if let Some(fault) = fault {
            self.fail(fault, target.span);
            return None;
        }
        let start = Js::Raw(if self.options.typescript { "($event: any) => (" } else { "$event => (" });
        let variable = self.code(name, Constancy::Dynamic, target.span).into();
        let setter = if !may_be_ref {
            self.concat(&[start, Js::Raw("("), target.into(), Js::Raw(") = $event)")])
        } else if binding == Some(BindingType::SetupRef) {
            self.concat(&[start, Js::Raw("("), variable, Js::Raw(").value = $event)")])
        } else {
            let test = self.arena.concat([self.helper(Helper::IsRef), "(", name, ") ? ("]);
            let otherwise = if binding == Some(BindingType::SetupLet) {
                self.arena.concat([name, " = $event)"])
            } else {
                "null)"
            };
            self.concat(&[start, Js::Raw(test), variable, Js::Raw(").value = $event : "), Js::Raw(otherwise)])
        };
        let is_cached = self.options.prefixes()
            && self.options.caches_handlers()
            && !self.is_in_once
            && !self.scope.is_used_by(target);
        Some(if is_cached { self.cache(setter, CacheKind::Value) } else { setter })
    }

    /// The run-time directive that suits a form control.
    fn model_runtime(&mut self, directive: &Directive<'a>, element: &Element<'a>) -> Option<Helper> {
        let tag = element.tag.get();
        let helper = if tag == "input" || self.is_custom_element(tag) {
            match element.prop_value("type") {
                Some((Prop::Directive(_), _)) => Helper::VModelDynamic,
                Some((_, value)) if value.text == "radio" => Helper::VModelRadio,
                Some((_, value)) if value.text == "checkbox" => Helper::VModelCheckbox,
                Some((_, value)) if value.text == "file" => {
                    self.fail(Fault::ModelOnFileInput, directive.span);
                    return None;
                }
                None if element.binds_unknown_names() => Helper::VModelDynamic,
                _ => Helper::VModelText,
            }
        } else if tag == "select" {
            Helper::VModelSelect
        } else if tag == "textarea" {
            Helper::VModelText
        } else {
            self.fail(Fault::ModelOnOtherElement, directive.span);
            return None;
        };
        // Upstream looks for a conflicting value in the first binding only.
        if helper == Helper::VModelText
            && !self.options.production
            && let Some(first) =
                element.directives().find(|it| it.kind == DirectiveKind::Bind && it.value.is_some())
            && first.bound_name() == Some("value")
        {
            self.fail(Fault::ModelWithValue, first.span);
        }
        Some(helper)
    }
}

fn modifiers_object(modifiers: &[Expression<'_>]) -> String {
    let mut object = String::new();
    for modifier in modifiers {
        object.push_str(if object.is_empty() { "{ " } else { ", " });
        if is_simple_identifier(modifier.text) {
            object.push_str(modifier.text)
        } else {
            push_quoted(&mut object, modifier.text)
        }
        object.push_str(": true");
    }
    object + " }"
}
