//! `v-model`.
//! Official: `transformModel`.

use olivine_base::text::{camelize, trim};
use olivine_js::expression::Shape;

use super::{Compiled, Properties};
use crate::analysis::directives::{Control, model_target_error};
use crate::analysis::modifiers::model_modifiers_prop;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::bindings::BindingType;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::output::buffer::{Buffer, Write};
use crate::render::Builder;
use crate::render::ir::{CacheKind, Js, Property};
use crate::tag_rules::Tags;

impl<'a> Builder<'a, '_> {
    pub(crate) fn compile_model(
        &mut self,
        directive: &Directive<'a>,
        element: &Element<'a>,
        out: &mut Properties<'a>,
    ) -> Compiled<'a> {
        let Some(target) = directive.required_value(&mut self.report) else { return Compiled::default() };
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
            let is_custom = |tag: &str| Tags(self.hooks.tags).is_custom_element(tag);
            let helper = match Control::checked(
                element,
                directive,
                is_custom,
                !self.options.production,
                &mut self.report,
            ) {
                Some(Control::Input | Control::Textarea) => Helper::VModelText,
                Some(Control::Radio) => Helper::VModelRadio,
                Some(Control::Checkbox) => Helper::VModelCheckbox,
                Some(Control::Select) => Helper::VModelSelect,
                Some(Control::Dynamic) => Helper::VModelDynamic,
                None => return Compiled::default(),
            };
            return self.with_runtime(helper);
        }
        if is_component && !directive.modifiers.is_empty() {
            let object = self.code(
                Buffer::text(self.arena, |out| out.modifiers(directive.modifiers)),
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
        let is_assignable = || may_be_ref || is_prefixed_name || self.shape(target) == Shape::Place;
        let error =
            model_target_error(binding, self.options.target.refuses_model_on_constant(), is_assignable);
        if let Some(error) =
            error.or_else(|| self.scope.contains(name).then_some(ErrorCode::ModelOnScopeVariable))
        {
            self.error(error, target.span);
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
}
