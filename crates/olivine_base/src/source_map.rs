//! Source maps. The compilers record [`Mapping`]s between byte offsets, which are cheap to shift and
//! join; lines, columns and the version 3 encoding are worked out once, at the end.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Span;
use crate::line_index::Cursor;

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
    let (mut in_source, mut in_generated) = (Cursor::new(source), Cursor::new(generated));
    let mut out = Vec::with_capacity(mappings.len() * 7);
    let mut names = Vec::new();
    let mut name_indices = FxHashMap::default();
    let (mut line, mut column, mut source_line, mut source_column, mut last_name) = (0, 0, 0, 0, 0);
    for mapping in mappings {
        let (to_line, to_column) = in_generated.locate(mapping.generated);
        let (from_line, from_column) = in_source.locate(mapping.original);
        if to_line > line {
            out.extend((line..to_line).map(|_| b';'));
            (line, column) = (to_line, 0);
        } else if !out.is_empty() {
            out.push(b',');
        }
        let fields = [
            delta(&mut column, to_column),
            0,
            delta(&mut source_line, from_line),
            delta(&mut source_column, from_column + mapping.extra_columns),
        ];
        // Most segments have one digit a field.
        if fields.iter().fold(0, |bits, field| bits | field) < 32 {
            out.extend_from_slice(&fields.map(|field| DIGITS[field as usize % 32]));
        } else {
            fields.into_iter().for_each(|field| push_quantity(&mut out, field));
        }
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
            push_quantity(&mut out, delta(&mut last_name, index));
        }
    }
    (String::from_utf8(out).expect("base 64 is ASCII"), names)
}

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// How far `value` is from `previous`, which it replaces. The sign is in the lowest bit.
#[inline]
fn delta(previous: &mut u32, value: u32) -> u32 {
    let previous = std::mem::replace(previous, value);
    (value.abs_diff(previous) << 1) | u32::from(value < previous)
}

#[inline]
fn push_quantity(out: &mut Vec<u8>, mut rest: u32) {
    while rest >= 32 {
        out.push(DIGITS[(rest & 31 | 32) as usize]);
        rest >>= 5;
    }
    out.push(DIGITS[rest as usize]);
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
