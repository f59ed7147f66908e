//! Compiles the scripts of a component into one module.
//!
//! Scripts are edited by span and never printed again. A plain `<script>` stays almost as it is ([`plain`]).
//! `<script setup>` is read statement by statement ([`setup`], [`macros`]), and its parts are then written
//! around a `setup()` function ([`module`]).

mod awaits;
mod bindings;
mod default_export;
mod imports;
mod macros;
mod module;
mod options_api;
mod plain;
mod semicolons;
mod setup;
mod syntax;

use indexmap::IndexMap;
use olivine_base::{Diagnostic, Span};
use olivine_template::Bindings;
use oxc_allocator::Allocator;
use rustc_hash::FxBuildHasher;

pub use self::default_export::rewrite_default;
pub use self::imports::Import;
pub use self::module::{Helpers, InlineSlot};
use self::setup::Setup;
use crate::TemplateUsage;
use crate::editor::Code;
use crate::syntax::Parsed;
pub use crate::syntax::ScriptLang;
use crate::types::TypeCache;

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
    /// The variables follow the props.
    #[default]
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
    /// Leave out what only development needs.
    pub is_prod: bool,
    /// Compile for the server.
    pub ssr: bool,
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
    /// What destructuring the props does.
    pub props_destructure: PropsDestructure,
    /// Assign the component to a constant of this name, instead of exporting it.
    pub default_as: Option<&'a str>,
    /// Where to import Vue from, if not from `vue`.
    pub runtime_module: Option<&'a str>,
    /// The files whose global types the macros can use.
    pub global_type_files: &'a [String],
}

/// A compiled module. In order, it is the import of the helpers, then `code`, then what `slot` describes.
#[derive(Debug)]
pub struct CompiledScript<'a> {
    /// What to import from Vue.
    pub helpers: Helpers,
    /// The module, or its part up to the slot.
    pub code: Code,
    /// Set if a render function is to be inlined at the end of `code`.
    pub slot: Option<InlineSlot>,
    /// What each name is that the template can use.
    pub bindings: Bindings<'a>,
    /// The imports of both scripts by local name, if there is a `<script setup>`.
    pub imports: IndexMap<&'a str, Import<'a>, FxBuildHasher>,
}

/// What a compilation finds out, whether or not it succeeds.
#[derive(Debug, Default)]
pub struct Report {
    /// Likely mistakes.
    pub warnings: Vec<Diagnostic>,
    /// The files that types were read from.
    pub dependencies: Vec<String>,
}

/// Compiles the scripts of a component, or gives the first fault in them.
pub fn compile_script<'a>(
    arena: &'a Allocator,
    input: &ScriptInput<'a, '_>,
    options: &ScriptOptions<'a>,
    types: &TypeCache,
    report: &mut Report,
) -> Result<CompiledScript<'a>, Diagnostic> {
    let parse = |span| {
        let script = Parsed::new(arena, input.source, span, input.lang.dialect())?;
        if options.import_assertions {
            Ok(script)
        } else {
            imports::refuse_assertions(script).map(|()| script)
        }
    };
    match (input.script.map(parse).transpose()?, input.setup.map(parse).transpose()?) {
        (plain, Some(setup)) => Setup::new(arena, setup, plain, input, options, report).compile(types),
        (Some(script), None) => plain::compile(arena, script, input, options),
        (None, None) => Err(Diagnostic::error("The component has no <script> to compile.", None)),
    }
}
