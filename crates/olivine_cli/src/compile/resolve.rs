//! Finds the file that a specifier names, as a bundler would.

use std::path::{Path, PathBuf};

use oxc_resolver::{ResolveOptions, TsconfigDiscovery};

pub struct Resolver {
    /// It reads no tsconfig, so a broken one does not get in its way.
    relative: oxc_resolver::Resolver,
    aliased: oxc_resolver::Resolver,
}

impl Default for Resolver {
    fn default() -> Self {
        let list = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect::<Vec<_>>();
        let options = ResolveOptions {
            extensions: list(&[".ts", ".mts", ".js", ".mjs", ".tsx", ".jsx", ".json", ".vue"]),
            extension_alias: vec![
                (".js".into(), list(&[".js", ".ts"])),
                (".mjs".into(), list(&[".mjs", ".mts"])),
            ],
            // Packages are for Node or an import map to find.
            modules: Vec::new(),
            exports_fields: Vec::new(),
            node_path: false,
            symlinks: false,
            ..ResolveOptions::default()
        };
        let relative = oxc_resolver::Resolver::new(options.clone());
        let aliased = relative
            .clone_with_options(ResolveOptions { tsconfig: Some(TsconfigDiscovery::Auto), ..options });
        Self { relative, aliased }
    }
}

pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

impl Resolver {
    /// The file behind a relative specifier or a tsconfig alias, and the `?query` or `#fragment` after it.
    pub fn resolve(&self, importer: &Path, specifier: &str) -> Option<(PathBuf, String)> {
        let resolution = match is_relative(specifier) {
            true => self.relative.resolve(importer.parent()?, specifier).ok()?,
            false if specifier.starts_with('/') || specifier.contains(':') => return None,
            false => self.aliased.resolve_file(importer, specifier).ok()?,
        };
        let suffix = [resolution.query(), resolution.fragment()].into_iter().flatten().collect();
        Some((resolution.into_path_buf(), suffix))
    }
}
