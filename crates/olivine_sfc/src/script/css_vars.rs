//! The code that gives the styles their `v-bind()` values.

use olivine_base::{Diagnostic, Span, Target};
use olivine_template::{Arena, Bindings, Options};

use super::input::{ScriptInput, ScriptOptions};
use crate::errors::ErrorCode;

/// An object literal with a property for each expression.
fn object_literal(expressions: &[String], id: &str, is_prod: bool, server: Option<Target>) -> String {
    let mut out = String::from("{");
    for (index, expression) in expressions.iter().enumerate() {
        let name = olivine_css::var_name(id, expression, is_prod, server.is_some());
        // The server renderer resets the properties that start with a colon when they have no value.
        let prefix = server.map_or("", |target| if target.marks_server_css_vars() { ":--" } else { "--" });
        out.extend([if index == 0 { "\n  \"" } else { ",\n  \"" }, prefix, &name, "\": (", expression, ")"]);
    }
    out + "\n}"
}

/// The value of the template compiler's `ssr_css_vars` option.
pub fn server_css_vars(expressions: &[String], id: &str, is_prod: bool, target: Target) -> Option<String> {
    (!expressions.is_empty()).then(|| object_literal(expressions, id, is_prod, Some(target)))
}

/// The call that keeps the values up to date in the browser.
pub(super) fn use_css_vars(
    arena: &Arena,
    input: &ScriptInput,
    script_options: &ScriptOptions,
    bindings: Option<&Bindings>,
    helper: &str,
) -> Result<String, Diagnostic> {
    let mut options = Options::module();
    (options.inline, options.bindings, options.target) = (true, bindings, script_options.target);
    let object = object_literal(input.css_vars, script_options.id, script_options.is_prod, None);
    match olivine_template::prefix_expression(arena, &object, &options) {
        Ok(values) => Ok(format!("_{helper}(_ctx => ({values}))")),
        Err(error) => {
            let is_broken =
                |text: &&String| olivine_template::prefix_expression(arena, text, &options).is_err();
            let broken = input.css_vars.iter().find(is_broken).map_or("", String::as_str);
            let code = ErrorCode::InvalidCssVar { expression: broken, cause: &error.message };
            Err(code.error(place_of(input.source, broken)))
        }
    }
}

/// Where `expression` stands inside a `v-bind()`.
fn place_of(source: &str, expression: &str) -> Option<Span> {
    source.match_indices("v-bind").find_map(|(at, keyword)| {
        let rest = source[at + keyword.len()..].trim_start_matches([' ', '\t', '\r', '\n', '(', '"', '\'']);
        let start = source.len() - rest.len();
        rest.starts_with(expression).then(|| Span::of(start..start + expression.len()))
    })
}
