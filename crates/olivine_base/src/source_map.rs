//! Source maps. The compilers record [`Mapping`]s between byte offsets, which are cheap to shift and
//! join; lines, columns and the version 3 encoding are worked out once, at the end.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::line_index::Cursor;
use crate::span::Span;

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
    let mut out = Encoder::with_capacity(mappings.len());
    let mut names = Vec::new();
    let mut name_indices = FxHashMap::default();
    for mapping in mappings {
        let (line, column) = in_source.locate(mapping.original);
        out.segment(in_generated.locate(mapping.generated), (line, column + mapping.extra_columns));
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
            out.name(index);
        }
    }
    (out.finish(), names)
}

/// Writes the `mappings` field of a map with one source. A place is a line and a UTF-16 column, both from 0.
#[derive(Debug, Default)]
pub struct Encoder {
    out: Vec<u8>,
    generated: (u32, u32),
    original: (u32, u32),
    name: u32,
}

impl Encoder {
    /// An encoder with room for so many segments.
    pub fn with_capacity(segments: usize) -> Self {
        Self { out: Vec::with_capacity(segments * 7), ..Self::default() }
    }

    /// Adds a segment. They must come in the order of the generated code.
    #[inline]
    pub fn segment(&mut self, (line, column): (u32, u32), original: (u32, u32)) {
        if line > self.generated.0 {
            self.out.extend((self.generated.0..line).map(|_| b';'));
            self.generated = (line, 0);
        } else if !self.out.is_empty() {
            self.out.push(b',');
        }
        let fields = [
            delta(&mut self.generated.1, column),
            0,
            delta(&mut self.original.0, original.0),
            delta(&mut self.original.1, original.1),
        ];
        // Most segments have one digit a field.
        if fields.iter().fold(0, |bits, field| bits | field) < 32 {
            self.out.extend_from_slice(&fields.map(|field| DIGITS[field as usize % 32]));
        } else {
            fields.into_iter().for_each(|field| push_quantity(&mut self.out, field));
        }
    }

    /// Gives the last segment the name that has this index.
    fn name(&mut self, index: u32) {
        push_quantity(&mut self.out, delta(&mut self.name, index));
    }

    /// The field.
    pub fn finish(self) -> String {
        String::from_utf8(self.out).expect("base 64 is ASCII")
    }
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
