//! The file system, and paths as text.

/// Where the files of imported types come from. Paths are separated by `/`.
pub trait FileSystem: Send + Sync {
    /// Whether there is a file at `path`.
    fn is_file(&self, path: &str) -> bool;

    /// The text of the file at `path`, if it can be read.
    fn read(&self, path: &str) -> Option<String>;

    /// Whether there may be a folder at `path`. A `false` only saves looking inside it.
    fn is_dir(&self, path: &str) -> bool {
        !self.is_file(path)
    }

    /// `path` as an absolute path with no symbolic links, if that can be told.
    fn real_path(&self, _path: &str) -> Option<String> {
        None
    }

    /// The names of the files and folders in the folder at `path`. Without them, the only global types are
    /// those of the files that a tsconfig names one by one.
    fn read_dir(&self, _path: &str) -> Vec<String> {
        Vec::new()
    }

    /// Where packages are not kept in `node_modules`, as under Yarn's Plug'n'Play: the folder of the package that the
    /// files in `folder` call `name`, and the path of the file that says so.
    fn package(&self, _folder: &str, _name: &str) -> Option<(String, String)> {
        None
    }
}

/// `path` with `/` for a separator, and without the `.` and `..` that can go.
pub fn normalize_path(path: &str) -> String {
    let is_absolute = path.starts_with(['/', '\\']);
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            ".." if is_absolute => {}
            _ => parts.push(part),
        }
    }
    // A Windows network path starts with two separators.
    let root = if path.starts_with("\\\\") || path.starts_with("//") {
        "//"
    } else {
        &"/"[..usize::from(is_absolute)]
    };
    [root, &parts.join("/")].concat()
}

/// The folder of `path` with its last separator, or nothing if there is none.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)]
}

/// Whether `path` starts at a root, of Unix or of Windows.
pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', b'/' | b'\\', ..])
}

/// Whether `specifier` is `.` or `..`, or starts with one of them as a folder.
pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split(['/', '\\']).next(), Some("." | ".."))
}

/// `path` as seen from `folder`. If it can only name a folder, as `a/` and `..` do, it ends with `/`.
pub fn join(folder: &str, path: &str) -> String {
    let mut joined = match is_absolute(path) || folder.is_empty() {
        true => normalize_path(path),
        false => normalize_path(&[folder.trim_end_matches('/'), "/", path].concat()),
    };
    if matches!(path.rsplit('/').next(), Some("" | "." | "..")) && !joined.ends_with('/') {
        joined.push_str(if joined.is_empty() { "./" } else { "/" });
    }
    joined
}

/// The folders that hold `path`, innermost first, each with its last separator.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..=at])
}

/// The part of `path` below `folder`, if it is there.
pub fn inside<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/')
}

/// Whether TypeScript reads the file at `path` as TypeScript.
pub fn is_typescript(path: &str) -> bool {
    matches!(path.rsplit_once('.'), Some((_, "ts" | "tsx" | "mts" | "cts")))
}

/// Whether the file at `path` only has declarations, as `a.d.ts` and `A.d.vue.ts` do.
pub fn is_declaration(path: &str) -> bool {
    path[folder_of(path).len()..].contains(".d.")
}
