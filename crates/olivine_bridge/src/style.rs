//! `compileStyle`: flags in; the CSS and, when there is more to say, JSON out.

use olivine::style::{self, Options};
use olivine_base::{Diagnostic, LineIndex, source_map};
use serde_json::{Value, json};

// js/compiler-sfc/style/native.ts has the same flags.
const SCOPED: u32 = 1;
const TRIM: u32 = 1 << 1;
const IS_PROD: u32 = 1 << 2;
const SOURCE_MAP: u32 = 1 << 3;

/// Returns `[code]`, or `[code, details]` with any of `error`, `warnings` and `mappings`.
pub fn compile(source: &str, id: &str, flags: u32) -> Vec<String> {
    let mut options = Options::new(id);
    options.scoped = flags & SCOPED != 0;
    options.trim = flags & TRIM != 0;
    options.is_prod = flags & IS_PROD != 0;
    options.source_map = flags & SOURCE_MAP != 0;
    match style::compile(source, &options) {
        Ok(output) if output.warnings.is_empty() && !options.source_map => vec![output.code],
        Ok(output) => {
            let lines = LineIndex::new(source);
            let warnings: Vec<Value> =
                output.warnings.iter().map(|warning| located(warning, source, &lines)).collect();
            let mappings =
                options.source_map.then(|| source_map::encode(source, &output.code, &output.mappings).0);
            vec![output.code, json!({ "warnings": warnings, "mappings": mappings }).to_string()]
        }
        Err(error) => {
            vec![
                String::new(),
                json!({ "error": located(&error, source, &LineIndex::new(source)) }).to_string(),
            ]
        }
    }
}

fn located(diagnostic: &Diagnostic, source: &str, lines: &LineIndex) -> Value {
    let start = lines.position(diagnostic.span.unwrap_or_default().start);
    // Editors give a byte order mark no column.
    let column =
        start.column - u32::from(start.line == 1 && start.column > 1 && source.starts_with('\u{feff}'));
    json!({ "reason": diagnostic.message, "line": start.line, "column": column })
}
