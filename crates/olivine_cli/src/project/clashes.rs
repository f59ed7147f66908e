//! Finds the sources whose outputs would overwrite each other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::layout::{Kind, output_name};
use super::walk::Found;
use crate::report::display;

/// Why each such source cannot be built.
pub fn find(found: &Found) -> HashMap<&Path, String> {
    let mut writers = HashMap::<PathBuf, &Path>::new();
    let mut clashes = HashMap::new();
    for file in &found.files {
        let name = output_name(file);
        // A style sheet comes with a module that loads it, and a component with its first style sheet.
        let second = match Kind::of(file) {
            Kind::Css | Kind::Sass => Some(name.with_added_extension("js")),
            Kind::Component => Some(file.with_added_extension("css")),
            _ => None,
        };
        for name in [Some(name), second].into_iter().flatten() {
            let shown = name.file_name().unwrap_or_default().display().to_string();
            if let Some(other) = writers.insert(name, file) {
                let reason = |rival| format!("It and {} would both be written as {shown}.", display(rival));
                clashes.extend([(file.as_path(), reason(other)), (other, reason(file))]);
            }
        }
    }
    clashes
}
