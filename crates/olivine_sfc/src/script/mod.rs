//! Compiles the scripts of a component into one module.
//!
//! Scripts are edited by span and never printed again. A plain `<script>` stays almost as it is (`plain`).
//! `<script setup>` is read statement by statement (`setup`, `macros`), and its parts are then written around a
//! `setup()` function (`write`). Each of those passes adds methods to the one `state`, which knows none of them.

mod awaits;
mod bindings;
mod css_vars;
mod default_export;
mod imports;
mod input;
mod macros;
mod options_api;
mod output;
mod plain;
mod semicolons;
mod setup;
mod skimming;
mod state;
mod syntax;
mod write;

use olivine_base::{Diagnostic, Span};
use olivine_js::Dialect;
use oxc_allocator::Allocator;

pub use self::css_vars::server_css_vars;
pub use self::default_export::rewrite_default;
pub use self::input::{PropsDestructure, ScriptInput, ScriptOptions, TemplateKind};
pub use self::output::{CompiledScript, Helpers, Import, InlineSlot, Report};
use self::state::Setup;
use crate::errors::ErrorCode;
use crate::syntax::Parsed;
pub use crate::syntax::ScriptLang;
use crate::types::TypeCache;

/// Compiles the scripts of a component, or gives the first error in them.
pub fn compile_script<'a>(
    arena: &'a Allocator,
    input: &ScriptInput<'a, '_>,
    options: &ScriptOptions<'a>,
    types: &TypeCache,
    report: &mut Report,
) -> Result<CompiledScript<'a>, Diagnostic> {
    compile_parsed_by(skimming::parse, arena, input, options, types, report)
}

fn compile_parsed_by<'a>(
    parse: impl Fn(&'a Allocator, &'a str, Span, Dialect) -> Result<Parsed<'a>, Diagnostic>,
    arena: &'a Allocator,
    input: &ScriptInput<'a, '_>,
    options: &ScriptOptions<'a>,
    types: &TypeCache,
    report: &mut Report,
) -> Result<CompiledScript<'a>, Diagnostic> {
    if options.reactivity_transform && !options.target.drops_reactivity_transform() {
        return Err(ErrorCode::ReactivityTransform.error(None));
    }
    let parse = |span| {
        let script = parse(arena, input.source, span, input.lang.dialect())?;
        if options.import_assertions {
            Ok(script)
        } else {
            imports::refuse_assertions(script).map(|()| script)
        }
    };
    match (input.script.map(parse).transpose()?, input.setup.map(parse).transpose()?) {
        (plain, Some(setup)) => Setup::new(arena, setup, plain, input, options, report).compile(types),
        (Some(script), None) => plain::compile(arena, script, input, options),
        (None, None) => Err(ErrorCode::NoScript.error(None)),
    }
}

/// The error for a `<script>` and a `<script setup>` that name different languages.
pub fn mixed_languages() -> Diagnostic {
    ErrorCode::MixedLanguages.error(None)
}
