//! Styles.

use napi_derive::napi;

use crate::source_text::SourceText;

/// See [`olivine_bridge::style::compile`].
#[napi(catch_unwind)]
pub fn compile_style(
    source: SourceText,
    id: String,
    flags: u32,
    target: Option<String>,
) -> napi::Result<Vec<String>> {
    olivine_bridge::style::compile(&source.0, &id, flags, target.as_deref()).map_err(napi::Error::from_reason)
}

/// See [`olivine_bridge::style::traps`].
#[napi(catch_unwind)]
pub fn style_traps(css: String, file: String) -> String {
    olivine_bridge::style::traps(&css, &file)
}
