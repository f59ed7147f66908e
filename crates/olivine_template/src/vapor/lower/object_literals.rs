//! `v-bind="{ a, b }"` and `v-on="{ a }"`, which become single props where that means the same.
//! Official: `resolveObjectLiteralProps`.

use olivine_base::Span;
use olivine_base::text::{camelize, capitalize};
use olivine_js::tree;
use olivine_js::tree::ast::Expression as Js;
use rustc_hash::FxHashSet;

use super::Lowering;
use super::attributes::{is_reserved_prop, is_safe_attribute_name};
use super::events::{button_event, sort_modifiers};
use super::props::Owner;
use crate::analysis::modifiers::{is_listener, model_modifiers_prop, without_vue_prefix};
use crate::arena::ArenaExt;
use crate::ast::{self, Directive, DirectiveKind};
use crate::names::NameSet;
use crate::vapor::ir::{Prop, PropKind};
use crate::vapor::value::Value;

/// The names that the props of one element set. For a component, they are in camel case.
#[derive(Default)]
pub(super) struct PropNames<'a> {
    single: FxHashSet<&'a str>,
    /// The keys of the object literals that are bound, and those of them that several objects have.
    in_objects: FxHashSet<&'a str>,
    in_several: FxHashSet<&'a str>,
    objects: usize,
    /// Some prop could have any name.
    has_unknown: bool,
}

impl<'a> Lowering<'_, 'a, '_> {
    fn entries(&self, object: &Value<'a>) -> Option<Vec<(&'a str, &'a Js<'a>)>> {
        let Js::ObjectExpression(object) = object.text.contains('{').then(|| self.values.tree(object))??
        else {
            return None;
        };
        object.properties.iter().map(|property| tree::entry(self.arena, property)).collect()
    }

    /// The props that `object` lists, unless it is no plain literal or shares a name with another prop.
    pub(super) fn literal_props(
        &mut self,
        owner: &mut Owner<'_, 'a>,
        object: &'a Value<'a>,
        is_bind: bool,
    ) -> Option<&'a [Prop<'a>]> {
        let entries = self.entries(object)?;
        let (element, is_component) = (owner.element, owner.takes_props);
        let others = owner.names.get_or_insert_with(|| Box::new(self.prop_names(element, is_component)));
        if others.has_unknown || (!is_component && others.objects > 1) {
            return None;
        }
        let (mut own, mut props) = (NameSet::default(), self.arena.vec(entries.len()));
        for (key, value) in entries {
            let name = if is_bind { key } else { self.listener_name(key) };

            let needs_runtime = !is_component
                && (!is_safe_attribute_name(name) || is_listener(name) || name.starts_with(['.', '^']));
            let compared = if is_component { self.arena.intern(camelize(name)) } else { name };
            let is_shared = others.single.contains(compared)
                || if is_bind { &others.in_several } else { &others.in_objects }.contains(compared);
            if key == "__proto__"
                || (is_bind && is_reserved_prop(name))
                || needs_runtime
                || is_shared
                || !own.insert(name)
            {
                return None;
            }
            let value = self.values.resolve(self.values.part(object, tree::span(value)), false);
            props.push(Prop::new(self.values.string(name, Span::default()), value, PropKind::Plain));
        }
        Some(props.into_arena_slice())
    }

    fn listener_name(&self, event: &str) -> &'a str {
        if event.is_empty() { "" } else { self.arena.concat(["on", &capitalize(event)]) }
    }

    fn prop_names(&self, element: &ast::Element<'a>, is_component: bool) -> PropNames<'a> {
        let mut names = PropNames::default();
        let compared = |name| if is_component { self.arena.intern(camelize(name)) } else { name };
        for prop in element.props.iter() {
            let ast::Prop::Directive(directive) = prop else {
                names.single.extend(prop.sets().map(compared));
                continue;
            };
            let argument = directive.argument.map(|argument| argument.as_static());
            match (directive.kind, argument) {
                (DirectiveKind::Bind, None) => {
                    names.objects += 1;
                    let entries = directive.value.and_then(|object| self.entries(self.values.of(object)));
                    let keys: FxHashSet<_> =
                        entries.into_iter().flatten().map(|(key, _)| compared(key)).collect();
                    names.in_several.extend(keys.into_iter().filter(|key| !names.in_objects.insert(key)));
                }
                (DirectiveKind::Bind, Some(Some(name))) if !is_reserved_prop(name) => {
                    names.single.insert(if directive.has_modifier("camel") {
                        self.arena.intern(camelize(name))
                    } else {
                        compared(name)
                    });
                }
                (DirectiveKind::Bind, _) => names.has_unknown |= !is_component,
                _ if !is_component => {}
                (DirectiveKind::On, Some(Some(event))) => {
                    _ = names.single.insert(self.full_listener_name(event, directive))
                }
                (DirectiveKind::Model, Some(None)) => names.has_unknown = true,
                (DirectiveKind::Model, _) => {
                    let name = argument.flatten().unwrap_or("modelValue");
                    let modifiers = (!directive.modifiers.is_empty())
                        .then(|| self.arena.concat(model_modifiers_prop(name, self.options.target)));
                    names.single.extend(
                        [name, self.arena.concat(["onUpdate:", name])]
                            .into_iter()
                            .chain(modifiers)
                            .map(compared),
                    );
                }
                _ => {}
            }
        }
        names
    }

    fn full_listener_name(&self, event: &'a str, directive: &Directive<'a>) -> &'a str {
        let event = without_vue_prefix(self.arena, event);
        let modifiers = sort_modifiers(self.arena, directive, Some(event));
        let name = self.listener_name(&camelize(button_event(event, &modifiers)));
        self.arena
            .concat([name, &modifiers.options.iter().map(|option| capitalize(option)).collect::<String>()])
    }
}
