//! `parse` of `olivine/compiler-sfc`: the blocks of a file.

use olivine_base::Position;
use olivine_base::source_map::Encoder;
use olivine_base::text::is_js_whitespace;
use olivine_sfc::descriptor::{Block, Descriptor, ParseOptions};
use olivine_template::Hooks;
use serde::Serialize;
use smallvec::SmallVec;

use crate::diagnostics::{WireDiagnostic, to_wire};
use crate::parsed_file;
use crate::reply::Reply;
use crate::template::WireOptions;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    css_vars: &'a [String],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    slotted: bool,
    /// Only a Vue that has Vapor mode has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    vapor: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<WireDiagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WireDiagnostic<'a>>,
}

/// Splits `source` into blocks, and holds it for the next calls.
pub fn parse(source: String, wire: &WireOptions<'_>, keep_empty: bool, hooks: &Hooks) -> String {
    let options = ParseOptions { template: wire.options(None), keep_empty };
    let mut reply = String::new();
    parsed_file::hold(source, wire.parse_key(), |arena, source, id| {
        let descriptor = Descriptor::parse(arena, source, &options, hooks);
        reply = encode(&descriptor, source, id, options.template.target.has_vapor());
        descriptor.template_root(arena, source)
    });
    reply
}

/// The file's number, the details, and the counted blocks. Each starts with its kind: the index of its list here.
fn encode(descriptor: &Descriptor<'_>, source: &str, id: u32, has_vapor: bool) -> String {
    let Descriptor { template, script, script_setup, styles, custom_blocks, css_vars, .. } = descriptor;
    let mut reply = Reply::new(String::with_capacity(512));
    reply.number(id as usize);
    reply.json(&Details {
        css_vars,
        slotted: descriptor.is_slotted,
        vapor: has_vapor.then_some(descriptor.is_vapor),
        errors: to_wire(&descriptor.errors, source),
        warnings: to_wire(&descriptor.warnings, source),
    });
    let lists = [template.as_slice(), script.as_slice(), script_setup.as_slice(), styles, custom_blocks];
    let places = locate(source, lists.into_iter().flatten().flat_map(|it| [it.span.start, it.span.end]));
    reply.number(places.len() / 2);
    for (kind, blocks) in lists.into_iter().enumerate() {
        for block in blocks {
            reply.number(kind);
            // Only the tag of a custom block does not follow from its kind.
            if kind == lists.len() - 1 {
                reply.text(block.tag());
            }
            encode_block(block, &places, &mut reply);
        }
    }
    reply.finish()
}

/// Each of the byte offsets with its position, in order.
fn locate(source: &str, offsets: impl Iterator<Item = u32>) -> SmallVec<[(u32, Position); 8]> {
    let mut places: SmallVec<[(u32, Position); 8]> =
        offsets.map(|offset| (offset, Position::START)).collect();
    places.sort_unstable_by_key(|place| place.0);
    let mut last = (0, Position::START);
    for place in &mut places {
        place.1 = last.1.after(&source[last.0 as usize..place.0 as usize]);
        last = *place;
    }
    places
}

/// The start, the end, and the counted attributes: each a name and a list of at most one value.
fn encode_block(block: &Block<'_>, places: &[(u32, Position)], reply: &mut Reply) {
    for offset in [block.span.start, block.span.end] {
        let Position { column, line, offset } = places[places.partition_point(|place| place.0 < offset)].1;
        [column, line, offset].into_iter().for_each(|number| reply.number(number as usize));
    }
    reply.number(block.attributes().count());
    for (name, value) in block.attributes() {
        reply.text(name);
        reply.texts(value.as_slice());
    }
}

/// The mappings from the `content` of a block to its file, where it starts at a line and a column that count from 0.
/// `indent` columns were cut from the start of each line.
///
/// Each character that is not white space is mapped, so that a map chained onto this one keeps its columns.
pub fn block_mappings(content: &str, (first_line, first_column): (u32, u32), indent: u32) -> String {
    let mut out = Encoder::with_capacity(content.len());
    // A line of two slashes is padding.
    for (line, text) in (0..).zip(content.split('\n')).filter(|&(_, text)| text != "//") {
        let shift = indent + if line == 0 { first_column } else { 0 };
        let units = text.chars().flat_map(|c| std::iter::repeat_n(c, c.len_utf16()));
        for (column, _) in (0..).zip(units).filter(|&(_, c)| !is_js_whitespace(c)) {
            out.segment((line, column), (first_line + line, column + shift));
        }
    }
    out.finish()
}
