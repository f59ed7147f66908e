//! Paths as URLs.

use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

/// What would mean something else in a URL.
const SPECIAL: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'\\');
/// And what would end a `sourceMappingURL` comment, or one URL of a `srcset`.
const DELIMITERS: &AsciiSet = &SPECIAL.add(b' ').add(b',').add(b'"').add(b'\'').add(b'*').add(b':');

fn encode(path: &Path, set: &'static AsciiSet) -> String {
    let parts = path.iter().map(|part| percent_encode(part.as_encoded_bytes(), set).to_string());
    parts.collect::<Vec<_>>().join("/")
}

/// A relative path as a URL that can stand in any attribute.
pub fn of_asset(path: &Path) -> String {
    encode(path, DELIMITERS)
}

/// The URL of `file` for a comment in the file beside it.
pub fn in_comment(file: &Path) -> String {
    of_asset(file.file_name().unwrap_or_default().as_ref())
}

/// The path to `target` from the folder of `file`.
pub fn path_from(file: &Path, target: &Path) -> std::path::PathBuf {
    file.parent().and_then(|folder| pathdiff::diff_paths(target, folder)).unwrap_or_default()
}

/// The specifier with which `file` imports `target`.
pub fn specifier(file: &Path, target: &Path) -> String {
    let url = encode(&path_from(file, target), SPECIAL);
    if url.starts_with("../") { url } else { format!("./{url}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_specifier_is_relative_and_escaped() {
        assert_eq!(specifier("/a/b.js".as_ref(), "/a/c #1.js".as_ref()), "./c %231.js");
        assert_eq!(specifier("/a/b/c.js".as_ref(), "/a/d.js".as_ref()), "../d.js");
    }

    #[test]
    fn an_asset_can_stand_in_a_srcset() {
        assert_eq!(of_asset("img/a, b.png".as_ref()), "img/a%2C%20b.png");
    }
}
