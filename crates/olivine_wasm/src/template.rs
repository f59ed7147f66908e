//! Vue 3 templates.

use olivine_bridge::parsed_file::Source;
use olivine_bridge::template::{self, Host};
use wasm_bindgen::prelude::*;

use crate::Callback;

impl Host for Callback {
    fn signal(&self, event: u32) -> u32 {
        self.send(event).as_f64().unwrap_or_default() as u32
    }

    fn ask(&self, request: &str) -> String {
        self.send(request).as_string().unwrap_or_default()
    }
}

/// See [`template::compile`].
#[wasm_bindgen(js_name = templateCompile)]
pub fn template_compile(
    source: &str,
    flags: u32,
    json: Option<String>,
    host: Option<Callback>,
) -> Result<String, String> {
    template::compile(Source::Text(source), flags, json.as_deref(), host.as_ref().map(|host| host as _))
}

/// See [`template::parse`].
#[wasm_bindgen(js_name = templateParse)]
pub fn template_parse(
    source: &str,
    flags: u32,
    json: Option<String>,
    host: Option<Callback>,
) -> Result<String, String> {
    template::parse(source, flags, json.as_deref(), host.as_ref().map(|host| host as _))
}

/// See [`template::read`].
#[wasm_bindgen(js_name = templateRead)]
pub fn template_read(what: u32) -> Result<String, String> {
    template::read(what)
}

/// See [`template::access`].
#[wasm_bindgen(js_name = templateAccess)]
pub fn template_access(request: &str) -> Result<String, String> {
    template::access(request)
}

/// See [`template::explain`].
#[wasm_bindgen(js_name = templateExplain)]
pub fn template_explain(source: &str, flags: u32, json: Option<String>) -> Result<String, String> {
    template::explain(source, flags, json.as_deref())
}
