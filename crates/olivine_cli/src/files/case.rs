//! File systems that ignore the case of names, as those of macOS and Windows do by default.

use std::borrow::Cow;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// Whether the file system finds the file at `path` under its name in the other case too.
pub fn is_ignored_at(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let other =
        [name.to_ascii_uppercase(), name.to_ascii_lowercase()].into_iter().find(|other| other != name);
    other.is_some_and(|other| same_file::is_same_file(path, path.with_file_name(other)).unwrap_or(false))
}

/// One form for all the paths that mean the same file. macOS also ignores how an accent is encoded.
pub fn fold(path: &Path, ignores_case: bool) -> Cow<'_, Path> {
    match ignores_case {
        true => {
            Cow::Owned(path.to_string_lossy().nfc().flat_map(char::to_lowercase).collect::<String>().into())
        }
        false => Cow::Borrowed(path),
    }
}
