//! Vue 2.

use olivine_bridge::vue2;
use wasm_bindgen::prelude::*;

use crate::Callback;

/// See [`vue2::compile`].
#[wasm_bindgen(js_name = vue2Compile)]
pub fn vue2_compile(
    source: &str,
    flags: u32,
    rare: Option<String>,
    host: Option<Callback>,
) -> Result<Vec<String>, String> {
    let mut host = host.map(|host| move |request: &str| host.send(request).as_string().unwrap_or_default());
    vue2::compile(source, flags, rare.as_deref(), host.as_mut().map(|host| host as vue2::Host))
}

/// See [`vue2::split_blocks`].
#[wasm_bindgen(js_name = vue2SplitBlocks)]
pub fn vue2_split_blocks(source: &str, padding: &str, deindent: Option<bool>) -> String {
    vue2::split_blocks(source, padding, deindent)
}
