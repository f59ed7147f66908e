//! `parse` of `olivine/compiler-sfc`: the blocks of a file.

use olivine_base::{LineIndex, Position};
use olivine_sfc::descriptor::{Block, Descriptor, ParseOptions};
use olivine_template::Hooks;
use serde::Serialize;

use crate::fault::{Fault, faults};
use crate::last_file;
use crate::reply::Reply;
use crate::template::WireOptions;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    css_vars: &'a [String],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    slotted: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<Fault<'a>>,
}

/// Splits `source` into blocks, and keeps it under `ticket`.
pub fn parse(source: String, ticket: f64, wire: &WireOptions<'_>, keep_empty: bool, hooks: &Hooks) -> String {
    let options = ParseOptions { template: wire.options(None), keep_empty };
    let mut reply = String::new();
    last_file::remember(source, ticket, wire.parse_key(), |arena, source| {
        let descriptor = Descriptor::parse(arena, source, &options, hooks);
        reply = encode(&descriptor, source);
        descriptor.template_root(arena, source)
    });
    reply
}

/// The details, and five counted lists of blocks: template, script, script setup, styles and the rest.
fn encode(descriptor: &Descriptor<'_>, source: &str) -> String {
    let Descriptor { template, script, script_setup, styles, custom_blocks, css_vars, .. } = descriptor;
    let mut reply = Reply::new(String::with_capacity(512));
    reply.json(&Details {
        css_vars,
        slotted: descriptor.is_slotted,
        errors: faults(&descriptor.errors, source),
    });
    let lines = LineIndex::new(source);
    for blocks in [template.as_slice(), script.as_slice(), script_setup.as_slice(), styles, custom_blocks] {
        reply.number(blocks.len());
        blocks.iter().for_each(|block| encode_block(block, &lines, &mut reply));
    }
    reply.finish()
}

/// The tag, the start, the end, and the counted attributes: each a name and a list of at most one value.
fn encode_block(block: &Block<'_>, lines: &LineIndex<'_>, reply: &mut Reply) {
    reply.text(block.tag());
    for offset in [block.span.start, block.span.end] {
        let Position { column, line, offset } = lines.position(offset);
        [column, line, offset].into_iter().for_each(|number| reply.number(number as usize));
    }
    reply.number(block.attributes().count());
    for (name, value) in block.attributes() {
        reply.text(name);
        reply.texts(value.as_slice());
    }
}
