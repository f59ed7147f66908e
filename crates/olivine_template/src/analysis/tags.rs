//! What the tag of a component, or the name of a directive, refers to.

use olivine_base::Target;
use olivine_base::text::{camelize, capitalize, is_word_byte};

use crate::arena::{Arena, ArenaExt};
use crate::ast::{Element, Expression, Prop};
use crate::bindings::BindingType;
use crate::options::Options;

pub(crate) fn is_dynamic_component_tag(tag: &str) -> bool {
    matches!(tag, "component" | "Component")
}

/// The value of the `v-is` among `props`, if `target` still has that directive.
pub(crate) fn v_is<'a>(props: impl Iterator<Item = Prop<'a>>, target: Target) -> Option<&'a Expression<'a>> {
    if target.drops_deprecated_directives() {
        return None;
    }
    props.filter_map(Prop::as_directive).find(|directive| directive.name == "is")?.value
}

/// The component's name: its tag, or what follows `vue:` in its `is`.
pub(crate) fn component_name<'a>(element: &Element<'a>) -> &'a str {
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

/// The variable for a component or a directive that is looked up at run time.
pub(crate) fn asset_variable<'a>(arena: &'a Arena, prefix: &str, name: &str) -> &'a str {
    if name.bytes().all(is_word_byte) {
        return arena.concat([prefix, name]);
    }
    let mut variable = String::with_capacity(prefix.len() + name.len());
    push_asset_variable(&mut variable, prefix, name);
    arena.alloc_str(&variable)
}

/// The variables that `name` can stand for: itself, and its distinct forms in camel case and Pascal case.
pub(crate) fn casings<'a>(arena: &'a Arena, name: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let camel = arena.intern(camelize(name));
    let pascal = arena.intern(capitalize(camel));
    [Some(name), (camel.len() != name.len()).then_some(camel), (pascal != camel).then_some(pascal)]
        .into_iter()
        .flatten()
}

/// What `<script setup>` declares under some casing of `name`: `resolveSetupReference`.
pub(crate) fn setup_bindings<'a>(
    arena: &'a Arena,
    options: &Options<'_>,
    name: &'a str,
) -> impl Iterator<Item = (&'a str, BindingType)> {
    let bindings = options.bindings.filter(|it| !it.is_plain_script() && !it.is_empty());
    bindings
        .into_iter()
        .flat_map(move |it| casings(arena, name).filter_map(|name| Some((name, it.get(name)?))))
}

/// `Ui.Item` as `Ui` and `.Item`.
pub(crate) fn split_namespace(name: &str) -> Option<(&str, &str)> {
    name.find('.').filter(|&dot| dot > 0).map(|dot| name.split_at(dot))
}

/// The name to look a component up by. It ends in `__self` if it may be the one that the file defines.
pub(crate) fn asset_name<'a>(arena: &'a Arena, options: &Options<'_>, name: &'a str) -> &'a str {
    let is_self = options.filename.is_some_and(|filename| is_named_after(name, filename));
    if is_self { arena.concat([name, "__self"]) } else { name }
}
