//! A `<script>` with no `<script setup>` beside it.

use olivine_base::Diagnostic;
use olivine_template::Bindings;
use oxc_allocator::Allocator;

use super::default_export::{DEFAULT, write_with_default_as};
use super::options_api::{declare_options, exported_options};
use super::{CompiledScript, Helpers, Parsed, ScriptInput, ScriptOptions};
use crate::css_vars;
use crate::editor::Code;

pub(super) fn compile<'a>(
    arena: &'a Allocator,
    script: Parsed<'a>,
    input: &ScriptInput<'a, '_>,
    options: &ScriptOptions<'a>,
) -> Result<CompiledScript<'a>, Diagnostic> {
    let mut bindings = Bindings::default();
    if let Some(component) = exported_options(script.program) {
        bindings.set_plain_script(true);
        bindings.reserve(28);
        declare_options(component, &mut bindings);
    }

    let mut code = Code::new(input.source.len() * 2, options.source_map);
    if input.css_vars.is_empty() && options.default_as.is_none() {
        code.copy(input.source, script.extent());
    } else {
        let name = options.default_as.unwrap_or(DEFAULT);
        write_with_default_as(script, input.source, name, &mut code);
        if !input.css_vars.is_empty() && !options.ssr {
            code.text += &format!(
                "\nimport {{ useCssVars as _useCssVars }} from 'vue'\n\
                 const __injectCSSVars__ = () => {{\n{}}}\n\
                 const __setup__ = {name}.setup\n\
                 {name}.setup = __setup__\n  \
                 ? (props, ctx) => {{ __injectCSSVars__();return __setup__(props, ctx) }}\n  \
                 : __injectCSSVars__\n",
                css_vars::use_css_vars(arena, input, options, None)?
            );
        }
        if options.default_as.is_none() {
            code.push(["\nexport default ", name]);
        }
    }
    Ok(CompiledScript {
        helpers: Helpers::default(),
        code,
        slot: None,
        bindings,
        imports: Default::default(),
    })
}
