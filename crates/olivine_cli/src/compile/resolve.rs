//! Finds the file that a specifier names, as a bundler would.

use std::path::{Path, PathBuf};

use super::project::Project;

pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

impl Project {
    /// The file behind a relative specifier or an alias, and the `?query` or `#fragment` after it.
    pub fn resolve(&self, importer: &Path, specifier: &str) -> Option<(PathBuf, String)> {
        if !is_relative(specifier) && (specifier.starts_with('/') || specifier.contains(':')) {
            return None;
        }
        let importer = importer.to_str()?;
        let find = |end: usize| {
            Some((
                self.compiler.types().find_code(importer, &specifier[..end])?.into(),
                specifier[end..].to_owned(),
            ))
        };
        // A `#` may be a part of the file's name, and one at the start names an entry of `imports`.
        let query = specifier.find('?').unwrap_or(specifier.len());
        find(query)
            .or_else(|| specifier[..query].match_indices('#').find(|it| it.0 > 0).and_then(|it| find(it.0)))
    }
}
