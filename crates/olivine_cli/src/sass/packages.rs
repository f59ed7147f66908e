//! `@use "package/file.scss"`. grass looks in packages only for a URL without an extension, and otherwise asks for
//! nothing but the path beside the file that has the rule. So the package's file is shown to it at that path.

use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 3] = ["scss", "sass", "css"];

/// The file of a package that `path` stands for. `importers` are the files that grass has read, the first one last.
pub fn find<'p>(path: &Path, importers: impl Iterator<Item = &'p Path> + Clone) -> Option<PathBuf> {
    let packages =
        |importer: &'p Path| importer.ancestors().skip(1).map(|folder| folder.join("node_modules"));
    if path.is_file() {
        return None;
    }
    let entry = importers.clone().last()?;
    let found = importers.into_iter().find_map(|importer| {
        let url = path.strip_prefix(importer.parent()?).ok().filter(|url| !url.starts_with(".."))?;
        packages(importer).chain(packages(entry)).map(|folder| folder.join(url)).find(|file| file.is_file())
    })?;
    (!has_own_file(path)).then_some(found)
}

/// Whether a rule that leads to `path` could mean a file of the project, which comes first.
fn has_own_file(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_start_matches('_');
    let names = [stem.to_owned(), format!("_{stem}"), format!("{stem}/index"), format!("{stem}/_index")];
    names.iter().any(|name| EXTENSIONS.iter().any(|it| path.with_file_name(format!("{name}.{it}")).is_file()))
}
