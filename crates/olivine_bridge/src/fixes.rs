//! The table of fixes, for `olivine verify` and for `docs/fixes.md`.

use olivine_base::Fix;
use olivine_base::fix::Description;
use serde_json::{Value, json};

/// The JSON of the rows.
pub fn describe() -> String {
    let row = |fix: Fix| {
        let Description { official, right, source } = fix.description();
        json!({ "name": fix.name(), "area": fix.area(), "official": official, "right": right, "source": source })
    };
    Fix::all().map(row).collect::<Value>().to_string()
}
