//! Styles.

use napi_derive::napi;

/// See [`olivine_bridge::style::compile`].
#[napi(catch_unwind)]
pub fn compile_style(source: String, id: String, flags: u32, vue_version: Option<String>) -> Vec<String> {
    // JavaScript has checked the version.
    let target = vue_version.and_then(|version| olivine::Target::parse(&version).ok());
    olivine_bridge::style::compile(&source, &id, flags, target.unwrap_or_default())
}
