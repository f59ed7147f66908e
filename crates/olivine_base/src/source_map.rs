//! Source maps. The compilers record [`Mapping`]s between byte offsets, which are cheap to shift and
//! join; lines, columns and the version 3 encoding are worked out once, at the end.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{LineIndex, Span};

/// Says that the generated code at one offset came from the source at another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mapping {
    /// The byte offset in the generated code.
    pub generated: u32,
    /// The byte offset in the source.
    pub original: u32,
    /// The length in bytes of the mapping's name, or 0 if it has none.
    pub name_len: u32,
    /// If 0, the name stands at `original`. Otherwise it stands this many bytes after `generated`.
    pub name_prefix: u32,
    /// Columns to add to the position of `original`, whatever lines lie between.
    pub extra_columns: u32,
}

impl Mapping {
    /// A mapping with no name.
    #[inline]
    pub const fn new(generated: u32, original: u32) -> Self {
        Self { generated, original, name_len: 0, name_prefix: 0, extra_columns: 0 }
    }

    /// A mapping to the identifier at `name` in the source.
    #[inline]
    pub const fn named(generated: u32, name: Span) -> Self {
        Self { name_len: name.end - name.start, ..Self::new(generated, name.start) }
    }
}

/// A version 3 source map with one source. It serialises to the standard JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SourceMap {
    /// Always 3.
    pub version: u8,
    /// The name of the source.
    pub sources: Vec<String>,
    /// The text of the source.
    pub sources_content: Vec<String>,
    /// The identifiers that mappings refer to.
    pub names: Vec<String>,
    /// The mappings, as base-64 variable-length quantities.
    pub mappings: String,
}

impl SourceMap {
    /// The map from `generated` back to `source`. `mappings` are in the order of the generated code.
    pub fn new(filename: &str, source: &str, generated: &str, mappings: &[Mapping]) -> Self {
        let (mappings, names) = encode(source, generated, mappings);
        Self {
            version: 3,
            sources: vec![filename.to_owned()],
            sources_content: vec![source.to_owned()],
            names: names.into_iter().map(str::to_owned).collect(),
            mappings,
        }
    }

    /// The map as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers always serialise")
    }
}

/// The `mappings` and `names` fields of a source map, for callers that already hold the other fields.
pub fn encode<'a>(source: &'a str, generated: &'a str, mappings: &[Mapping]) -> (String, Vec<&'a str>) {
    let (source_lines, generated_lines) = (LineIndex::new(source), LineIndex::new(generated));
    let mut out = String::with_capacity(mappings.len() * 6);
    let mut names = Vec::new();
    let mut name_indices = FxHashMap::default();
    let (mut line, mut column, mut source_line, mut source_column, mut last_name) = (1, 1, 1, 1, 0);
    for mapping in mappings {
        let to = generated_lines.position_near(mapping.generated, line);
        let from = source_lines.position_near(mapping.original, source_line);
        if to.line > line {
            out.extend((line..to.line).map(|_| ';'));
            (line, column) = (to.line, 1);
        } else if !out.is_empty() {
            out.push(',');
        }
        push_delta(&mut out, &mut column, to.column);
        out.push('A');
        push_delta(&mut out, &mut source_line, from.line);
        push_delta(&mut out, &mut source_column, from.column + mapping.extra_columns);
        if mapping.name_len > 0 {
            let (text, start) = match mapping.name_prefix {
                0 => (source, mapping.original),
                prefix => (generated, mapping.generated + prefix),
            };
            let name = Span::new(start, start + mapping.name_len).slice(text);
            let index = *name_indices.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() as u32 - 1
            });
            push_delta(&mut out, &mut last_name, index);
        }
    }
    (out, names)
}

#[inline]
fn push_delta(out: &mut String, previous: &mut u32, value: u32) {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut rest = (value.abs_diff(*previous) << 1) | u32::from(value < *previous);
    *previous = value;
    while rest >= 32 {
        out.push(char::from(DIGITS[(rest & 31 | 32) as usize]));
        rest >>= 5;
    }
    out.push(char::from(DIGITS[rest as usize]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodes_lines_columns_and_names() {
        let mappings = [Mapping::new(0, 0), Mapping::named(2, Span::new(5, 8)), Mapping::new(25, 0)];
        let map = SourceMap::new("a.vue", "😀 foo", "x _ctx.foo\n\n              y", &mappings);
        assert_eq!(map.mappings, "AAAA,EAAGA;;aAAH");
        assert_eq!(map.names, ["foo"]);
    }
}
