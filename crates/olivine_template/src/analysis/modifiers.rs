//! The modifiers of `v-on` and `v-model`.

use olivine_base::Target;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ModifierKind {
    /// An option of `addEventListener`.
    Option,
    /// A test of the event, or a call on it.
    Guard,
    Key,
    /// `left` and `right` name both keys and mouse buttons.
    KeyOrButton,
}

pub(crate) fn modifier_kind(modifier: &str) -> ModifierKind {
    match modifier {
        "passive" | "once" | "capture" => ModifierKind::Option,
        "stop" | "prevent" | "self" | "ctrl" | "shift" | "alt" | "meta" | "exact" | "middle" => {
            ModifierKind::Guard
        }
        "left" | "right" => ModifierKind::KeyOrButton,
        _ => ModifierKind::Key,
    }
}

/// Whether the listener of this name, such as `onKeyup`, gets events of the keyboard.
pub(crate) fn is_keyboard_listener(name: &str) -> bool {
    ["onkeyup", "onkeydown", "onkeypress"].iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// The name of the prop that holds the modifiers of `v-model:name`, in two parts.
pub fn model_modifiers_prop(name: &str, target: Target) -> [&str; 2] {
    match name {
        "modelValue" | "model-value" if target.keeps_model_modifiers_apart() => ["model", "Modifiers"],
        "model" if target.keeps_model_modifiers_apart() => [name, "Modifiers$"],
        _ => [name, "Modifiers"],
    }
}
