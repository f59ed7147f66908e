//! The table of fixes.

use napi_derive::napi;

/// See [`olivine_bridge::fixes::describe`].
#[napi(catch_unwind)]
pub fn describe_fixes() -> String {
    olivine_bridge::fixes::describe()
}
