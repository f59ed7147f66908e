//! `parse` of `olivine/compiler-sfc`: the blocks of a file as JSON.

use std::rc::Rc;

use olivine_base::LineIndex;
use olivine_sfc::descriptor::{Block, Descriptor, ParseOptions};
use olivine_template::Hooks;
use serde::Serialize;

use crate::fault::{Fault, faults, place};
use crate::last_file;
use crate::template::WireOptions;

/// `[tag, start, end, attributes]`, where a place is `[offset, line, column]`.
type WireBlock<'a> = (&'a str, [u32; 3], [u32; 3], Vec<(&'a str, Option<&'a str>)>);

/// `[template, script, scriptSetup, styles, customBlocks, cssVars, slotted, errors]`. JavaScript reads
/// arrays faster than objects.
#[derive(Serialize)]
struct WireDescriptor<'a>(
    Option<WireBlock<'a>>,
    Option<WireBlock<'a>>,
    Option<WireBlock<'a>>,
    Vec<WireBlock<'a>>,
    Vec<WireBlock<'a>>,
    &'a [String],
    bool,
    Vec<Fault<'a>>,
);

/// Splits `source` into blocks.
pub fn parse(source: Rc<String>, wire: &WireOptions<'_>, keep_empty: bool, hooks: &Hooks) -> String {
    let options = ParseOptions { template: wire.options(None), keep_empty };
    let mut json = String::new();
    last_file::remember(source, wire.parse_key(), |arena, source| {
        let descriptor = Descriptor::parse(arena, source, &options, hooks);
        json = encode(&descriptor, source);
        descriptor.template_root(arena, source)
    });
    json
}

fn encode<'a>(descriptor: &Descriptor<'a>, source: &str) -> String {
    let lines = LineIndex::new(source);
    let encode = |block: &Block<'a>| {
        let (start, end) = (lines.position(block.span.start), lines.position(block.span.end));
        (block.tag(), place(start), place(end), block.attributes().collect())
    };
    let wire = WireDescriptor(
        descriptor.template.as_ref().map(encode),
        descriptor.script.as_ref().map(encode),
        descriptor.script_setup.as_ref().map(encode),
        descriptor.styles.iter().map(encode).collect(),
        descriptor.custom_blocks.iter().map(encode).collect(),
        &descriptor.css_vars,
        descriptor.is_slotted,
        faults(&descriptor.errors, source),
    );
    serde_json::to_string(&wire).expect("strings and numbers always serialise")
}
