//! What changed between releases of Vue, and in which. `docs/versions.md` says how to follow a new one.

use super::Target;
use super::release::{Release, Stage};

pub(super) const OLDEST_2: Release = Release::new(2, 6, 0);
pub(super) const KNOWN_2: Release = Release::new(2, 7, 16);
pub(super) const OLDEST_3: Release = Release::new(3, 5, 0);
pub(super) const KNOWN_3_5: Release = Release::new(3, 5, 48);
pub(super) const KNOWN_3_6: Release = Release { stage: Stage::Candidate(9), ..Release::new(3, 6, 0) };
/// The last release of 3.5 whose changes [`KNOWN_3_6`] has.
const MERGED_INTO_3_6: Release = Release::new(3, 5, 43);
/// The oldest release of 3.5 whose faults are copied, to have its bytes.
const OLDEST_MATCHED: Release = Release::new(3, 5, 43);
pub(super) const MATCHED_EXACTLY: [Release; 4] = [KNOWN_2, OLDEST_MATCHED, KNOWN_3_5, KNOWN_3_6];

/// Which releases get the code of a change.
#[derive(Clone, Copy)]
enum Since {
    /// It needs the runtime of this release, or of a later one.
    Runtime(u16, u16, u16),
    /// It came with this release, but works on any runtime. So releases whose bytes are not matched get it too.
    Compiler(u16, u16, u16),
    /// It is new in 3.6.
    Vue3_6,
}

impl Since {
    fn holds_for(self, release: Release) -> bool {
        let is_3_6 = release.line() >= KNOWN_3_6.line();
        // Each compiler asks only about its own major version, and takes the other's for its newest.
        let of_major = |major| match major {
            2 => release.min(KNOWN_2),
            _ if is_3_6 => MERGED_INTO_3_6,
            _ if release.major == 2 => KNOWN_3_5,
            _ => release,
        };
        match self {
            Self::Runtime(major, minor, patch) => of_major(major) >= Release::new(major, minor, patch),
            Self::Compiler(major, minor, patch) => {
                !(OLDEST_MATCHED..Release::new(major, minor, patch)).contains(&of_major(major))
            }
            Self::Vue3_6 => is_3_6,
        }
    }
}

macro_rules! changes {
    ($($(#[$doc:meta])+ $name:ident: $since:expr,)+) => {
        #[allow(non_camel_case_types)]
        enum Row {
            $($name,)+
        }

        const TABLE: &[Since] = { use Since::*; &[$($since,)+] };

        #[doc(hidden)]
        impl Target {
            $($(#[$doc])+
            #[inline]
            pub fn $name(self) -> bool {
                let is_default = !matches!(TABLE[Row::$name as usize], Since::Vue3_6);
                is_default != (self.differences & (1 << Row::$name as u32) != 0)
            })+
        }
    };
}

/// The rows in which `release` differs from the default.
pub(super) fn differences(release: Release) -> u64 {
    let differs = |since: &Since| since.holds_for(release) == matches!(since, Since::Vue3_6);
    TABLE.iter().enumerate().map(|(row, since)| u64::from(differs(since)) << row).sum()
}

changes! {
    /// Vue 2's `_u` takes whether slots are unstable as its third argument, and a hash of them as its fourth.
    hashes_scoped_slots: Runtime(2, 6, 7),
    /// Vue 2's `_t` takes a function that renders a slot's fallback, and not only the nodes.
    defers_slot_fallback: Runtime(2, 6, 13),

    /// The server marks the variables of `v-bind()` with a colon, so that nullish ones become `initial`.
    marks_server_css_vars: Runtime(3, 5, 18),
    /// `renderSlot` takes the key of a branch or a loop as an argument, and not among the slot's props.
    passes_slot_key_apart: Runtime(3, 5, 40),
    /// `ssrRenderDynamicModel` takes `true-value`, and renders every checkbox.
    renders_checkbox_at_run_time: Runtime(3, 5, 47),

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
