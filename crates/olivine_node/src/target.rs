//! Versions of Vue.

use napi_derive::napi;

/// See [`olivine_bridge::target::describe`].
#[napi(catch_unwind)]
pub fn describe_target(version: String) -> napi::Result<Vec<String>> {
    olivine_bridge::target::describe(&version).map_err(napi::Error::from_reason)
}
