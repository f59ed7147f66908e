//! Versions of Vue.

use wasm_bindgen::prelude::*;

/// See [`olivine_bridge::target::describe`].
#[wasm_bindgen(js_name = describeTarget)]
pub fn describe_target(version: &str) -> Result<Vec<String>, String> {
    olivine_bridge::target::describe(version)
}
