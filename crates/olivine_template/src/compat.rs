//! The features of Vue 2 that `@vue/compat` keeps: the option `compatConfig`.

use olivine_base::{Diagnostic, Span};

macro_rules! features {
    ($($(#[$doc:meta])+ $name:ident $key:literal $advice:literal)+) => {
        /// Something that Vue 2's compiler did, and Vue 3's does only for `@vue/compat`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum CompatFeature {
            $($(#[$doc])+ $name,)+
        }

        const FEATURES: &[(CompatFeature, &str, &str)] = &[$((CompatFeature::$name, $key, $advice),)+];
    };
}

features! {
    /// `is` makes a component of any element.
    IsOnElement "COMPILER_IS_ON_ELEMENT"
    "In Vue 3, `is` leaves an element as it is. Write `<component :is>`, or start the name with `vue:`."
    /// `:name.sync` is `v-model:name`.
    SyncModifier "COMPILER_V_BIND_SYNC"
    "Vue 3 has no `.sync`. Write `v-model:name` for `:name.sync`."
    /// Single attributes win over `v-bind="object"`, wherever it stands.
    BindOrder "COMPILER_V_BIND_OBJECT_ORDER"
    "In Vue 3, this object overrides the attributes before it. Move `v-bind` to the front to keep them."
    /// `.native` listens on a component's root element.
    NativeModifier "COMPILER_V_ON_NATIVE"
    "Vue 3 has no `.native`. A listener reaches the root element unless the component declares its event."
    /// `v-if` beside `v-for` gets a warning.
    IfForPrecedence "COMPILER_V_IF_V_FOR_PRECEDENCE"
    "`v-if` now runs before `v-for`, and cannot see its variables. Move one of them to a `<template>`."
    /// A `<template>` with no directive renders its content.
    NativeTemplate "COMPILER_NATIVE_TEMPLATE"
    "In Vue 3, a `<template>` with no directive becomes an element, whose content does not show. Remove it."
    /// `inline-template` makes a component's content its template.
    InlineTemplate "COMPILER_INLINE_TEMPLATE"
    "Vue 3 has no `inline-template`. Pass the content as a slot."
    /// `value | filter`
    Filters "COMPILER_FILTERS"
    "In Vue 3, `|` is the bitwise operator. Call a method in place of the filter."
}

impl CompatFeature {
    /// Its key in `compatConfig`, which is also the name of its warning.
    pub fn key(self) -> &'static str {
        FEATURES[self as usize].1
    }

    /// The feature that has this [`key`](Self::key).
    pub fn from_key(key: &str) -> Option<Self> {
        FEATURES.iter().find(|row| row.1 == key).map(|row| row.0)
    }

    #[cold]
    pub(crate) fn warning(self, span: Span) -> Diagnostic {
        let (_, key, advice) = FEATURES[self as usize];
        Diagnostic::warning(format!("(deprecation {key}) {advice}"), span).with_name(key)
    }
}

/// Which features are on. By default none is, as with `MODE: 3`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CompatConfig {
    enabled: u16,
    silent: u16,
}

impl CompatConfig {
    /// Every feature, as with `MODE: 2`.
    pub fn vue2() -> Self {
        Self { enabled: u16::MAX, silent: 0 }
    }

    /// Turns a feature on or off.
    pub fn set(&mut self, feature: CompatFeature, is_enabled: bool) {
        self.enabled = self.enabled & !(1 << feature as u16) | u16::from(is_enabled) << feature as u16;
    }

    /// Drops the warning that each use of a feature gets in development.
    pub fn suppress_warning(&mut self, feature: CompatFeature) {
        self.silent |= 1 << feature as u16;
    }

    #[inline]
    pub(crate) fn has(self, feature: CompatFeature) -> bool {
        self.enabled & (1 << feature as u16) != 0
    }

    pub(crate) fn has_any(self) -> bool {
        self.enabled != 0
    }

    pub(crate) fn warns_of(self, feature: CompatFeature) -> bool {
        self.silent & (1 << feature as u16) == 0
    }
}
