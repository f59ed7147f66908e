//! The modifiers of `v-on`.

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
