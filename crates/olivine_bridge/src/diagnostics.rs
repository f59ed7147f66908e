//! Diagnostics on the wire. `js/diagnostic.ts` reads them.

use olivine_base::{Diagnostic, LineIndex, Position};

/// A diagnostic as `[message, code, start, end]`, where a place is `[offset, line, column]`.
pub(crate) type WireDiagnostic<'a> = (&'a str, Option<Code>, Option<[u32; 3]>, Option<[u32; 3]>);

#[derive(serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Code {
    Number(u16),
    Name(&'static str),
}

pub(crate) fn place(Position { offset, line, column }: Position) -> [u32; 3] {
    [offset, line, column]
}

pub(crate) fn to_wire<'a>(diagnostics: &'a [Diagnostic], source: &str) -> Vec<WireDiagnostic<'a>> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(source);
    let at = |offset| place(lines.position(offset));
    let diagnostic = |it: &'a Diagnostic| {
        let code = it.code.map(Code::Number).or(it.name.map(Code::Name));
        (&*it.message, code, it.span.map(|it| at(it.start)), it.span.map(|it| at(it.end)))
    };
    diagnostics.iter().map(diagnostic).collect()
}
