//! Vue 2. The formats are described in `olivine_bridge::vue2`.

use napi::bindgen_prelude::Function;
use napi::{Error, Result};
use napi_derive::napi;
use olivine_bridge::vue2;

/// Compiles a template.
#[napi(catch_unwind)]
pub fn vue2_compile(
    source: String,
    flags: u32,
    rare: Option<String>,
    host: Option<Function<String, String>>,
) -> Result<Vec<String>> {
    // The host catches what callbacks throw. If it fails itself, a reply that is not JSON ends the work.
    let mut host = host.map(|host| {
        move |request: &str| host.apply((), request.to_owned()).unwrap_or_else(|error| error.to_string())
    });
    vue2::compile(&source, flags, rare.as_deref(), host.as_mut().map(|host| host as vue2::Host))
        .map_err(Error::from_reason)
}

/// Splits a component into its blocks.
#[napi(catch_unwind)]
pub fn vue2_split_blocks(source: String, padding: String, deindent: Option<bool>) -> String {
    vue2::split_blocks(&source, &padding, deindent)
}
