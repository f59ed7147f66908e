//! Source maps. The compilers record [`Mapping`]s between byte offsets, which are cheap to shift and
//! join; lines, columns and the version 3 encoding are worked out once, at the end.

mod copied;
mod encoder;

use rustc_hash::FxHashMap;
use serde::Serialize;

pub(crate) use self::copied::Copied;
pub use self::encoder::Encoder;
use crate::line_index::{Cursor, Scanner};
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
        Self::of_fields(filename, source, encode(source, generated, mappings))
    }

    pub(crate) fn of_fields(filename: &str, source: &str, (mappings, names): (String, Vec<&str>)) -> Self {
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
    encode_with_copies(source, generated, mappings, &[])
}

/// Like [`encode`], for code that also has `copies`, which are in order too.
pub(crate) fn encode_with_copies<'a>(
    source: &'a str,
    generated: &'a str,
    mappings: &[Mapping],
    copies: &[Copied],
) -> (String, Vec<&'a str>) {
    let (mut in_source, mut in_generated) = (Cursor::new(source), Scanner::new(generated));
    let copied_bytes: usize = copies.iter().map(|copy| copy.original.slice(source).len()).sum();
    let mut out = Encoder::with_capacity(mappings.len() + copied_bytes / 6);
    let mut names = Vec::new();
    let mut name_indices = FxHashMap::default();
    let mut copies = copies.iter().peekable();
    // The `None` takes the copies that come after the last mapping.
    for mapping in mappings.iter().map(Some).chain([None]) {
        while let Some(copy) = copies.next_if(|copy| mapping.is_none_or(|it| copy.generated < it.generated)) {
            let (text, start) = (copy.original.slice(source), in_generated.locate(copy.generated));
            let end = copied::encode(text, start, in_source.locate(copy.original.start), &mut out);
            in_generated.jump(copy.generated + text.len() as u32, end);
        }
        let Some(mapping) = mapping else { break };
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
