//! The names of listeners, and the modifiers of `v-on` and `v-model`: `resolveModifiers`.

use olivine_base::Target;

use crate::arena::{Arena, ArenaExt};

/// The modifiers of `v-on`, by their effect.
#[derive(Clone, Copy, Default)]
pub(crate) struct Modifiers<'a> {
    pub keys: &'a [&'a str],
    /// Tests of the event, and calls on it.
    pub guards: &'a [&'a str],
    /// The options of `addEventListener`.
    pub options: &'a [&'a str],
}

impl<'a> Modifiers<'a> {
    /// `event` is its name, if that is fixed. With `is_native`, `.native` is an option, as `@vue/compat` has it.
    pub fn sort(
        arena: &'a Arena,
        names: impl Iterator<Item = &'a str>,
        event: Option<&str>,
        is_native: bool,
    ) -> Self {
        let is_keyboard = event
            .map(|event| ["keyup", "keydown", "keypress"].iter().any(|it| event.eq_ignore_ascii_case(it)));
        let [mut keys, mut guards, mut options] = [(); 3].map(|()| arena.vec(0));
        for name in names {
            match name {
                "passive" | "once" | "capture" => options.push(name),
                "native" if is_native => options.push(name),
                "stop" | "prevent" | "self" | "ctrl" | "shift" | "alt" | "meta" | "exact" | "middle" => {
                    guards.push(name)
                }
                _ => {
                    // These name both keys and buttons of the mouse.
                    guards.extend(
                        (matches!(name, "left" | "right") && is_keyboard != Some(true)).then_some(name),
                    );
                    keys.extend((is_keyboard != Some(false)).then_some(name));
                }
            }
        }
        let [keys, guards, options] = [keys, guards, options].map(|names| names.into_arena_slice());
        Self { keys, guards, options }
    }

    /// Browsers fire no `click` for the other buttons, so `@click.right` listens to `contextmenu`.
    pub fn click_replacements(&self) -> impl Iterator<Item = &'static str> {
        let buttons = [("right", "contextmenu"), ("middle", "mouseup")];
        buttons.into_iter().filter(|(button, _)| self.guards.contains(button)).map(|(_, event)| event)
    }
}

/// `vue:mounted` is the event `vnode-mounted`.
#[inline]
pub(crate) fn without_vue_prefix<'a>(arena: &'a Arena, event: &'a str) -> &'a str {
    event.strip_prefix("vue:").map_or(event, |moment| arena.concat(["vnode-", moment]))
}

/// Whether a prop of this name is a listener.
pub(crate) fn is_listener(name: &str) -> bool {
    matches!(name.as_bytes(), [b'o', b'n', third, ..] if !third.is_ascii_lowercase())
}

/// The name of the prop that holds the modifiers of `v-model:name`, in two parts.
pub fn model_modifiers_prop(name: &str, target: Target) -> [&str; 2] {
    match name {
        "modelValue" | "model-value" if target.keeps_model_modifiers_apart() => ["model", "Modifiers"],
        "model" if target.keeps_model_modifiers_apart() => [name, "Modifiers$"],
        _ => [name, "Modifiers"],
    }
}
