//! What changed between releases of Vue, and in which. `docs/versions.md` says how to follow a new one.
//!
//! Each row becomes a method of [`Target`], which is true for the releases that have the change:
//!
//! - `Compiler(3, 5, 44)`: from that release on. Its code runs on any runtime of 3.5.
//! - `Runtime(3, 5, 40)`: the same, but its code needs the runtime of that release or of a later one.
//! - `Vue3_6`: new in 3.6.
//! - `Vue2(6, 7)`: from Vue 2.6.7 on.
//!
//! From 3.5.22 on, each change of bytes has a row. Before that, only those that change what a component does.

use super::Target;

#[derive(Clone, Copy)]
enum Since {
    Compiler(u8, u8, u8),
    Runtime(u8, u8, u8),
    Vue3_6,
    Vue2(u8, u8),
}

/// A minor and a patch number in one, so that a row costs one comparison.
pub(super) const fn ordinal(minor: u8, patch: u8) -> u16 {
    u16::from_be_bytes([minor, patch])
}

impl Since {
    #[inline(always)]
    fn holds_for(self, target: Target) -> bool {
        match self {
            Self::Compiler(major, minor, patch) | Self::Runtime(major, minor, patch) => {
                debug_assert_eq!(major, 3);
                let level = if matches!(self, Self::Runtime(..)) { target.runtime } else { target.compiler };
                level >= ordinal(minor, patch)
            }
            Self::Vue3_6 => target.is_3_6,
            Self::Vue2(minor, patch) => target.vue2 >= ordinal(minor, patch),
        }
    }
}

macro_rules! changes {
    ($($(#[$doc:meta])+ $name:ident: $since:expr,)+) => {
        /// The table of changes. These serve Olivine's own compilers, and may change in any release.
        impl Target {
            $($(#[$doc])+
            #[inline]
            pub fn $name(self) -> bool {
                use Since::*;
                $since.holds_for(self)
            })+
        }
    };
}

changes! {
    /// Vue 2's `_u` takes whether slots are unstable as its third argument, and a hash of them as its fourth.
    hashes_scoped_slots: Vue2(6, 7),
    /// Vue 2's `_t` takes a function that renders a slot's fallback, and not only the nodes.
    defers_slot_fallback: Vue2(6, 13),

    /// The server marks the variables of `v-bind()` with a colon, so that nullish ones become `initial`.
    marks_server_css_vars: Runtime(3, 5, 18),
    /// `renderSlot` takes the key of a branch or a loop as an argument, and not among the slot's props.
    passes_slot_key_apart: Runtime(3, 5, 40),
    /// `ssrRenderDynamicModel` takes `true-value`, and renders every checkbox.
    renders_checkbox_at_run_time: Runtime(3, 5, 47),

    /// The vnode form of a server's slot ignores the `v-memo` of a loop, as it has no cache.
    ignores_loop_memo_on_server: Compiler(3, 5, 49),
    /// A lone space that is cached has the flag `CACHED` too.
    flags_cached_space: Compiler(3, 5, 48),
    /// The key in the test of a loop's `v-memo` is in brackets.
    brackets_memo_key: Compiler(3, 5, 44),
    /// `<svg>` and `<math>` stay blocks in a loop of fixed length.
    keeps_foreign_blocks: Compiler(3, 5, 47),
    /// Production builds, too, drop the blanks in a `<Transition>` and mark it `persisted` for `v-show`.
    prepares_transition_in_production: Compiler(3, 5, 44),
    /// `playsinline`, `webkitdirectory` and the two `disable…` attributes of media are boolean.
    knows_more_boolean_attributes: Compiler(3, 5, 44),
    /// Static HTML has the text of a `v-html` whose value is `0` or `false`.
    stringifies_falsy_html: Compiler(3, 5, 44),
    /// `webkitFoo` in a style is written `-webkit-foo`.
    dashes_vendor_prefixes: Compiler(3, 5, 47),
    /// Static HTML leaves out each boolean attribute whose value is falsy, except on custom elements.
    stringifies_switches_by_value: Compiler(3, 5, 45),
    /// Asset URLs are joined to the path of a `base` that has a host, and keep their query as it is.
    joins_asset_base_as_url: Compiler(3, 5, 47),
    /// The server writes a fixed `style` as HTML, and not through `ssrRenderStyle`.
    writes_fixed_style_as_html: Compiler(3, 5, 45),
    /// The server writes a fixed `className` or `htmlFor` under the attribute's name.
    renames_fixed_properties: Compiler(3, 5, 46),
    /// The server tells the runtime when attributes are those of an SVG element.
    passes_svg_tag: Compiler(3, 5, 47),
    /// The server renders `v-model` on a custom element.
    renders_custom_element_model: Compiler(3, 5, 47),
    /// The server sets the variables of `v-bind()` through loops, `<template>`s and built-in components.
    sets_css_vars_through_wrappers: Compiler(3, 5, 46),
    /// The vnode form of a server's slot in a loop knows the loop's variables.
    scopes_looped_slot_fallback: Compiler(3, 5, 47),
    /// Type arguments stay known inside nested, mapped, indexed and imported types.
    scopes_type_arguments: Compiler(3, 5, 46),
    /// A custom element's `defineModel` keeps its type in production.
    keeps_custom_element_model_type: Compiler(3, 5, 47),
    /// The default of a destructured prop gets a factory unless the prop can only be a function.
    wraps_default_of_function_union: Compiler(3, 5, 47),

    /// There is a Vapor mode, and so the modifier `.delegate`.
    has_vapor: Vue3_6,
    /// Any SVG or MathML tag starts its namespace, and not only `<svg>` and `<math>`.
    infers_namespace_from_any_tag: Vue3_6,
    /// A tag can name a parameter of an enclosing slot.
    takes_slot_props_as_tags: Vue3_6,
    /// The modifiers of the models `modelValue` and `model` are `modelModifiers` and `modelModifiers$`.
    keeps_model_modifiers_apart: Vue3_6,
    /// The imports in a `srcset` add up to a simple expression.
    joins_srcset_as_simple: Vue3_6,
    /// The server takes only `v-else` and `v-else-if` for later branches, and not any name with `else` in it.
    knows_branches_by_name: Vue3_6,
    /// An inlined template reads `$props`, `$emit`, `$attrs` and `$slots` from locals of `setup`.
    reads_instance_from_setup: Vue3_6,
    /// `v-bind()` in styles knows the props of a type, as it does those of an object.
    binds_typed_props_for_styles: Vue3_6,
}
