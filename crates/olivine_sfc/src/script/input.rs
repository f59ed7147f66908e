//! What the compiler of scripts is given.

use olivine_base::{Span, Target};

use crate::syntax::ScriptLang;
use crate::usage::TemplateUsage;

/// The scripts of a component, and what they need to know about its other blocks.
#[derive(Debug, Clone, Copy)]
pub struct ScriptInput<'a, 'u> {
    /// The text of the file.
    pub source: &'a str,
    /// The path of the file. It names the component, and types are imported relative to it.
    pub filename: &'a str,
    /// The content of `<script>`.
    pub script: Option<Span>,
    /// The content of `<script setup>`.
    pub setup: Option<Span>,
    /// The language of both.
    pub lang: ScriptLang,
    /// The expressions of `v-bind()` in the styles.
    pub css_vars: &'a [String],
    /// Where the template is.
    pub template: TemplateKind,
    /// What the template uses.
    pub usage: &'u TemplateUsage<'a>,
}

/// Where the template of a component is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TemplateKind {
    /// It has none.
    Absent,
    /// In the file that `src` names.
    External,
    /// In the `<template>` block.
    Written,
}

/// What destructuring the result of `defineProps()` does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PropsDestructure {
    /// What the release does by default: `Reactive` since 3.5, and `Plain` before.
    #[default]
    ByRelease,
    /// The variables follow the props.
    Reactive,
    /// The variables keep the first values, as in plain JavaScript.
    Plain,
    /// It is an error.
    Forbidden,
}

/// How to compile the scripts.
#[derive(Debug, Clone, Copy, Default)]
pub struct ScriptOptions<'a> {
    /// The scope id, without `data-v-`.
    pub id: &'a str,
    /// The release of Vue to compile for.
    pub target: Target,
    /// Leave out what only development needs.
    pub is_prod: bool,
    /// Compile for the server.
    pub ssr: bool,
    /// Make a component for Vapor mode, if the target has that.
    pub vapor: bool,
    /// The template's comments are left out, and so are none of its roots.
    pub drops_comments: bool,
    /// Have `setup()` return the render function, and not its variables.
    pub inline_template: bool,
    /// Leave constants inside `setup()`.
    pub keep_constants: bool,
    /// Keep the types of props in production too.
    pub custom_element: bool,
    /// Accept `assert` in place of `with` in an import, which JavaScript has dropped.
    pub import_assertions: bool,
    /// Record mappings.
    pub source_map: bool,
    /// Take another way to a global, such as `Object`, whose name the scripts declare. The official compiler does not.
    pub reach_hidden_globals: bool,
    /// What destructuring the props does.
    pub props_destructure: PropsDestructure,
    /// Turn on `defineModel` in Vue 3.3, where it is experimental.
    pub define_model: bool,
    /// The caller asks for `$ref()` and its relatives, which is an error in the releases that have them.
    pub reactivity_transform: bool,
    /// Assign the component to a constant of this name, instead of exporting it.
    pub default_as: Option<&'a str>,
    /// Where to import Vue from, if not from `vue`.
    pub runtime_module: Option<&'a str>,
    /// The files whose global types the macros can use.
    pub global_type_files: &'a [String],
    /// Refuse the types that the official compiler refuses.
    pub official_types_only: bool,
    /// What TypeScript's checker said of the types that need it, as `js/checker` writes it.
    pub checked_types: Option<&'a str>,
}

impl ScriptOptions<'_> {
    pub(super) fn is_vapor(&self) -> bool {
        self.vapor && self.target.has_vapor()
    }

    /// The helper that sets the variables of `v-bind()` for a `<script setup>`.
    pub(super) fn css_vars_helper(&self) -> &'static str {
        if self.is_vapor() { "useVaporCssVars" } else { "useCssVars" }
    }
}
