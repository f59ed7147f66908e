//! Finds what a component's tag, or a directive's name, refers to.

use olivine_base::text::{camelize, capitalize, is_word_byte, quoted};

use super::Context;
use super::props::AppliedDirective;
use crate::arena::ArenaExt;
use crate::ast::{Element, Prop};
use crate::helpers::Helper;
use crate::ir::{Js, Property};
use crate::{BindingType, Runtime};

#[derive(Debug, Clone, Copy)]
pub(super) enum ComponentType<'a> {
    Builtin(Helper),
    /// The call that resolves `<component :is>`.
    Dynamic(Js<'a>),
    /// The code that refers to it.
    Named(&'a str),
}

pub(super) fn is_dynamic_component_tag(tag: &str) -> bool {
    matches!(tag, "component" | "Component")
}

/// The component's name: its tag, or what follows `vue:` in its `is`.
pub(super) fn component_name<'a>(element: &Element<'a>) -> &'a str {
    let renamed = match element.prop("is") {
        Some(Prop::Attribute(is)) => is.value.and_then(|value| value.text.strip_prefix("vue:")),
        _ => None,
    };
    renamed.unwrap_or(element.tag.get())
}

/// Appends the variable for a component or a directive that is looked up at run time.
pub(crate) fn push_asset_variable(out: &mut String, prefix: &str, name: &str) {
    out.push_str(prefix);
    if name.bytes().all(is_word_byte) {
        return out.push_str(name);
    }
    for unit in name.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'-') => out.push('_'),
            Ok(byte) if is_word_byte(byte) => out.push(char::from(byte)),
            _ => olivine_base::text::push_number(out, unit),
        }
    }
}

/// Whether a component of this name is the one that the file defines.
fn is_named_after(name: &str, filename: &str) -> bool {
    let path = filename.split('?').next().unwrap_or_default();
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let Some((stem, extension)) = file.rsplit_once('.') else { return false };
    // Most names differ in their last letter, whose case alone the conversions can change.
    let last = |text: &str| text.bytes().next_back().map(|byte| byte.to_ascii_lowercase());
    (last(name) == last(stem) || !stem.is_ascii())
        && !extension.is_empty()
        && extension.bytes().all(is_word_byte)
        && capitalize(&camelize(name)) == capitalize(&camelize(stem))
}

impl<'a> Context<'a, '_> {
    pub(super) fn resolve_component(&mut self, element: &Element<'a>) -> ComponentType<'a> {
        if is_dynamic_component_tag(element.tag.get())
            && let Some(is) = element.prop("is").and_then(|is| is.value())
        {
            return ComponentType::Dynamic(self.call(Helper::ResolveDynamicComponent, &[is.into()]));
        }
        let name = component_name(element);
        if let Some(helper) = Helper::of_builtin_component(name) {
            return ComponentType::Builtin(helper);
        }
        if let Some(reference) = self.setup_reference(name) {
            return ComponentType::Named(reference);
        }
        if let Some(dot) = name.find('.').filter(|&dot| dot > 0)
            && let Some(namespace) = self.setup_reference(&name[..dot])
        {
            return ComponentType::Named(self.arena.concat([namespace, &name[dot..]]));
        }
        self.helper(Helper::ResolveComponent);
        let is_self = self.options.filename.is_some_and(|filename| is_named_after(name, filename));
        self.module.components.insert(if is_self { self.arena.concat([name, "__self"]) } else { name });
        ComponentType::Named(self.asset_variable("_component_", name))
    }

    fn asset_variable(&self, prefix: &str, name: &str) -> &'a str {
        if name.bytes().all(is_word_byte) {
            return self.arena.concat([prefix, name]);
        }
        let mut variable = String::with_capacity(prefix.len() + name.len());
        push_asset_variable(&mut variable, prefix, name);
        self.arena.alloc_str(&variable)
    }

    /// The code that refers to what `<script setup>` declares under some casing of `name`.
    fn setup_reference(&mut self, name: &'a str) -> Option<&'a str> {
        use BindingType::*;
        const BY_PRIORITY: [BindingType; 7] =
            [SetupConst, SetupReactiveConst, LiteralConst, SetupLet, SetupRef, SetupMaybeRef, Props];
        let bindings = self.options.bindings.filter(|bindings| !bindings.is_plain_script())?;
        let camel = self.arena.intern(camelize(name));
        let pascal = self.arena.intern(capitalize(camel));
        let casings =
            [Some(name), (camel.len() != name.len()).then_some(camel), (pascal != camel).then_some(pascal)];
        let ranked = casings.into_iter().flatten().filter_map(|name| {
            let binding = bindings.get(name)?;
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
    pub(super) fn directive_arguments(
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
                self.asset_variable("_directive_", directive.name)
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
