//! `compileStyle`: flags in; the CSS and, when there is more to say, JSON out.

use olivine::style::{self, Options};
use olivine_base::trap::Trap;
use olivine_base::{Diagnostic, LineIndex, source_map};
use serde_json::{Value, json};

use crate::wire;

wire::options! {
    "style" for Options<'_>;
    flags {
        SCOPED = "scoped" => scoped,
        TRIM => trim,
        IS_PROD = "isProd" => is_prod,
        SOURCE_MAP => source_map,
        IS_MODULE => is_module,
        FINDS_TRAPS => finds_traps,
    }
}

/// Returns `[code]`, or `[code, details]` with any of `error`, `warnings`, `hasTraps` and `mappings`.
pub fn compile(source: &str, id: &str, flags: u32, target: Option<&str>) -> Result<Vec<String>, String> {
    let mut options = Options::new(id);
    options.target = wire::split_target(target)?.0;
    Values::default().apply(flags, &mut options);
    Ok(match style::compile(source, &options) {
        Ok(output) if output.warnings.is_empty() && output.traps.is_empty() && !options.source_map => {
            vec![output.code]
        }
        Ok(output) => {
            let lines = LineIndex::new(source);
            let warnings: Vec<Value> =
                output.warnings.iter().map(|warning| located(warning, source, &lines)).collect();
            let mappings =
                options.source_map.then(|| source_map::encode(source, &output.code, &output.mappings).0);
            vec![
                output.code,
                json!({ "warnings": warnings, "hasTraps": !output.traps.is_empty(), "mappings": mappings })
                    .to_string(),
            ]
        }
        Err(error) => {
            vec![
                String::new(),
                json!({ "error": located(&error, source, &LineIndex::new(source)) }).to_string(),
            ]
        }
    })
}

/// The JSON of the traps of the scoped style `css`, which was made from a part of the text `file`.
pub fn traps(css: &str, file: &str) -> String {
    let mut options = Options::new("");
    (options.scoped, options.finds_traps) = (true, true);
    let mut traps = style::compile(css, &options).map(|output| output.traps).unwrap_or_default();
    traps.retain(|trap| !trap.is_allowed_in(css));
    let lines = LineIndex::new(file);
    let described =
        olivine_sfc::traps::styles::place(traps, css, file).into_iter().filter_map(|(trap, place)| {
            let Some(span) = place else { return Some(json!({ "name": trap.name, "reason": trap.message })) };
            let trap = Trap { span, ..trap };
            (!trap.is_allowed_in(file)).then(|| located(&trap.into_warning(), file, &lines))
        });
    described.collect::<Value>().to_string()
}

fn located(diagnostic: &Diagnostic, source: &str, lines: &LineIndex) -> Value {
    let start = lines.position(diagnostic.span.unwrap_or_default().start);
    // Editors give a byte order mark no column.
    let column =
        start.column - u32::from(start.line == 1 && start.column > 1 && source.starts_with('\u{feff}'));
    let mut located = json!({ "reason": diagnostic.message, "line": start.line, "column": column });
    if let Some(name) = diagnostic.name {
        located["name"] = name.into();
    }
    located
}
