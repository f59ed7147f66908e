//! `parse` of `olivine/compiler-sfc`.

use napi::bindgen_prelude::{Either, Function};
use napi::{Error, Result};
use napi_derive::napi;
use olivine::with_arena;
use olivine_bridge::descriptor;
use olivine_bridge::template::WireOptions;
use olivine_sfc::descriptor::ParseOptions;

use crate::template::with_tags;

/// See [`descriptor::parse`]. `flags`, `json` and `host` are the options of the template's parser.
#[napi(catch_unwind)]
pub fn parse_descriptor(
    source: String,
    flags: u32,
    json: Option<String>,
    keep_empty: bool,
    host: Option<Function<Either<u32, String>, Either<u32, String>>>,
) -> Result<String> {
    let wire = WireOptions::new(flags, json.as_deref()).map_err(Error::from_reason)?;
    let options = ParseOptions { template: wire.options(None), keep_empty };
    with_tags(host, flags, |hooks| with_arena(|arena| descriptor::parse(arena, &source, &options, hooks)))
}
