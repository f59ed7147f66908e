//! The code that refers to a component or a directive.
//! Official: `resolveComponentType`, `buildDirectiveArgs`.

use olivine_base::text::quoted;

use super::Builder;
use super::props::AppliedDirective;
use crate::analysis::tags::*;
use crate::arena::ArenaExt;
use crate::ast::Element;
use crate::bindings::BindingType;
use crate::compat::CompatFeature;
use crate::helpers::Helper;
use crate::hooks::Runtime;
use crate::html::Builtin;
use crate::render::ir::{Js, Property};

#[derive(Debug, Clone, Copy)]
pub(crate) enum ComponentType<'a> {
    Builtin(Builtin),
    /// The call that resolves `<component :is>`.
    Dynamic(Js<'a>),
    /// The code that refers to it.
    Named(&'a str),
}

impl<'a> Builder<'a, '_> {
    pub(crate) fn resolve_component(&mut self, element: &Element<'a>) -> ComponentType<'a> {
        let is = self.takes_is(element).then(|| element.prop("is")?.value()).flatten();
        if let Some(is) = is.or_else(|| v_is(element.props.iter(), self.options.target)) {
            return ComponentType::Dynamic(self.call(Helper::ResolveDynamicComponent, &[is.into()]));
        }
        let name = component_name(element);
        if let Some(builtin) = Builtin::of(name) {
            return ComponentType::Builtin(builtin);
        }
        if self.scope.has_names_for_tags() {
            let (first, members) = split_namespace(name).unwrap_or((name, ""));
            if let Some(variable) = casings(self.arena, first).find(|name| self.scope.is_for_tags(name)) {
                return ComponentType::Named(self.arena.concat([variable, members]));
            }
        }
        if let Some(reference) = self.setup_reference(name) {
            return ComponentType::Named(reference);
        }
        if let Some((first, members)) = split_namespace(name)
            && let Some(namespace) = self.setup_reference(first)
        {
            return ComponentType::Named(self.arena.concat([namespace, members]));
        }
        self.helper(Helper::ResolveComponent);
        self.module.components.insert(asset_name(self.arena, self.options, name));
        ComponentType::Named(asset_variable(self.arena, "_component_", name))
    }

    /// Whether `is` names the component to render, and is no prop.
    pub(super) fn takes_is(&self, element: &Element<'a>) -> bool {
        is_dynamic_component_tag(element.tag.get()) || self.options.has(CompatFeature::IsOnElement)
    }

    /// The code that refers to what `<script setup>` declares under some casing of `name`.
    fn setup_reference(&mut self, name: &'a str) -> Option<&'a str> {
        use BindingType::*;
        const BY_PRIORITY: [BindingType; 7] =
            [SetupConst, SetupReactiveConst, LiteralConst, SetupLet, SetupRef, SetupMaybeRef, Props];

        let takes_props = self.options.target.takes_props_as_tags();
        let ranked = setup_bindings(self.arena, self.options, name)
            .filter(|it| it.1 != Props || takes_props)
            .filter_map(|(name, binding)| {
                Some((BY_PRIORITY.iter().position(|&other| other == binding)?, name, binding))
            });
        let (_, name, binding) = ranked.min_by_key(|candidate| candidate.0)?;
        let inline = self.options.inline;
        Some(if binding == Props {
            self.arena.concat([
                self.helper(Helper::Unref),
                if inline { "(__props[" } else { "($props[" },
                &quoted(name),
                "])",
            ])
        } else if !inline {
            self.arena.concat(["$setup[", &quoted(name), "]"])
        } else if binding.may_be_ref() {
            self.arena.concat([self.helper(Helper::Unref), "(", name, ")"])
        } else {
            name
        })
    }

    /// `[directive, value, argument, modifiers]`, up to the last one that is there.
    pub(crate) fn directive_arguments(
        &mut self,
        &AppliedDirective { directive, runtime }: &AppliedDirective<'a>,
    ) -> &'a [Js<'a>] {
        let reference = if let Runtime::Imported(name) = runtime {
            self.module.helpers.add_named(name);
            self.arena.concat(["_", name])
        } else {
            self.setup_reference(self.arena.concat(["v-", directive.name])).unwrap_or_else(|| {
                self.helper(Helper::ResolveDirective);
                self.module.directives.insert(directive.name);
                asset_variable(self.arena, "_directive_", directive.name)
            })
        };
        let modifiers = (!directive.modifiers.is_empty()).then(|| {
            let on = self.code("true", crate::ast::Constancy::Dynamic, directive.span);
            Js::Object(
                self.arena.collect(directive.modifiers.iter().map(|modifier| Property::new(modifier, on))),
            )
        });
        let arguments = [
            Some(Js::Raw(reference)),
            directive.value.map(Js::from),
            directive.argument.map(Js::from),
            modifiers,
        ];
        let count = arguments.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.arena.collect(arguments[..count].iter().map(|argument| argument.unwrap_or(Js::Raw("void 0"))))
    }
}
