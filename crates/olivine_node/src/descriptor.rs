//! `parse` of `olivine/compiler-sfc`.

use napi::{Error, Result};
use napi_derive::napi;
use olivine_bridge::descriptor;
use olivine_bridge::template::WireOptions;

use crate::source_text::SourceText;
use crate::template::{HostFunction, with_tags};

/// See [`descriptor::parse`]. `flags`, `json` and `host` are the options of the template's parser.
#[napi(catch_unwind)]
pub fn parse_descriptor(
    source: SourceText,
    flags: u32,
    json: Option<String>,
    keep_empty: bool,
    host: Option<HostFunction<'_>>,
) -> Result<String> {
    let wire = WireOptions::new(flags, json.as_deref()).map_err(Error::from_reason)?;
    with_tags(host, flags, |hooks| descriptor::parse(source.0, &wire, keep_empty, hooks))
}

/// See [`descriptor::block_mappings`].
#[napi(catch_unwind)]
pub fn block_mappings(content: String, line: u32, column: u32, indent: u32) -> String {
    descriptor::block_mappings(&content, (line, column), indent)
}
