//! Turns import specifiers into paths, as TypeScript does.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_resolver::{
    FileMetadata, Resolution, ResolveError, ResolveOptions, ResolverGeneric, TsconfigDiscovery,
    TsconfigOptions, TsconfigReferences,
};

use super::memo::Memo;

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
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)]
}

type Resolver = Arc<ResolverGeneric<Adapter>>;

/// Resolves specifiers, and remembers the tsconfig and package files that it reads on the way.
pub(super) struct Paths {
    pub files: Arc<dyn FileSystem>,
    /// By the path of their tsconfig. oxc's own search for one leaves out all that is in `node_modules`.
    resolvers: Memo<Resolver>,
    /// By folder. The path is empty if there is none.
    nearest_configs: Memo<Arc<str>>,
    real_paths: Memo<String>,
}

impl Paths {
    pub fn new(files: Arc<dyn FileSystem>) -> Self {
        Self { files, resolvers: Memo::new(), nearest_configs: Memo::new(), real_paths: Memo::new() }
    }

    pub fn clear(&self) {
        self.resolvers.clear();
        self.nearest_configs.clear();
        self.real_paths.clear();
    }

    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        if specifier.starts_with('.')
            && let Some(path) =
                self.with_extension(&normalize_path(&[folder_of(importer), specifier].concat()))
        {
            return Some(path);
        }
        let importer = if Path::new(importer).has_root() {
            normalize_path(importer)
        } else {
            let folder = folder_of(importer);
            let real_folder = self.files.real_path(&[folder, "."].concat())?;
            normalize_path(&[&real_folder, "/", &importer[folder.len()..]].concat())
        };
        let mut resolver = self.resolver(&self.nearest_config(folder_of(&importer)));
        if let Ok(Some(owner)) = resolver.find_tsconfig(&importer) {
            resolver = self.resolver(&as_text(owner.path()));
        }
        let found = resolver.resolve_dts(&importer, specifier).ok();
        let resolution = match found {
            Some(found) if has_types(&found) => found,
            _ => self.past_exports(&resolver, &importer, specifier).or(found)?,
        };
        let path = without_vue_suffix(resolution.path().to_str()?);
        Some(
            self.real_paths
                .get(path, || normalize_path(self.files.real_path(path).as_deref().unwrap_or(path))),
        )
    }

    /// Looks in a package as `"moduleResolution": "node"` does, under which its `exports` hide nothing.
    fn past_exports(&self, resolver: &Resolver, importer: &str, specifier: &str) -> Option<Resolution> {
        if specifier.starts_with(['.', '/', '#']) {
            return None;
        }
        let inside = ["./node_modules/", specifier].concat();
        // Each path on the way up stands for a file in the folder that holds it.
        (Path::new(importer).ancestors())
            .filter(|path| self.files.is_dir(&as_text(&path.with_file_name("node_modules"))))
            .find_map(|path| resolver.resolve_dts(path, &inside).ok().filter(has_types))
    }

    fn with_extension(&self, path: &str) -> Option<String> {
        const TS: &[&str] = &[".ts", ".tsx", ".d.ts"];
        const MTS: &[&str] = &[".mts", ".d.mts"];
        const CTS: &[&str] = &[".cts", ".d.cts"];
        let (stem, groups): (_, &[&[&str]]) = match path.rsplit_once('.') {
            Some((stem, "mjs")) => (stem, &[MTS, TS]),
            Some((stem, "cjs")) => (stem, &[CTS, TS]),
            Some((stem, "js" | "jsx")) => (stem, &[TS, MTS, CTS]),
            _ => (path, &[TS, MTS, CTS]),
        };
        let stem = if stem.is_empty() { "." } else { stem };
        let extensions = groups.iter().copied().flatten();
        let mut suffixes = [""].iter().chain(extensions).chain(&["/index.ts", "/index.tsx", "/index.d.ts"]);
        let found = suffixes.find(|suffix| self.files.is_file(&[stem, suffix].concat()))?;
        Some(normalize_path(&[stem, found].concat()))
    }

    fn nearest_config(&self, folder: &str) -> Arc<str> {
        self.nearest_configs.get(folder, || {
            let mut candidates = Path::new(folder).ancestors().map(|it| as_text(&it.join("tsconfig.json")));
            candidates.find(|path| self.files.is_file(path)).unwrap_or_default().into()
        })
    }

    fn resolver(&self, config: &str) -> Resolver {
        self.resolvers.get(config, || {
            let manual = TsconfigOptions { config_file: config.into(), references: TsconfigReferences::Auto };
            let options = ResolveOptions {
                tsconfig: (!config.is_empty()).then_some(TsconfigDiscovery::Manual(manual)),
                condition_names: vec!["import".to_owned()],
                symlinks: false,
                node_path: false,
                ..ResolveOptions::default()
            };
            Arc::new(ResolverGeneric::new_with_file_system(Adapter(Some(Arc::clone(&self.files))), options))
        })
    }
}

fn has_types(found: &Resolution) -> bool {
    found.path().extension().is_some_and(|it| ["ts", "tsx", "mts", "cts"].iter().any(|known| it == *known))
}

fn as_text(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// TypeScript looks for `App.vue` as `App.vue.ts`.
fn without_vue_suffix(path: &str) -> &str {
    match path.strip_suffix(".ts") {
        Some(vue) if vue.ends_with(".vue") && !vue.ends_with(".d.vue") => vue,
        _ => path,
    }
}

/// Shows a [`FileSystem`] to oxc, whose trait also wants one that is made from nothing. That one is empty.
struct Adapter(Option<Arc<dyn FileSystem>>);

impl oxc_resolver::FileSystem for Adapter {
    fn new() -> Self {
        Self(None)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        self.0.as_ref().and_then(|files| files.read(&as_text(path))).ok_or(io::ErrorKind::NotFound.into())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let path = as_text(path);
        match &self.0 {
            Some(files) if files.is_file(without_vue_suffix(&path)) => {
                Ok(FileMetadata::new(true, false, false))
            }
            Some(files) if files.is_dir(&path) => Ok(FileMetadata::new(false, true, false)),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _path: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self
            .0
            .as_ref()
            .and_then(|files| files.real_path(&as_text(path)))
            .map_or(path.into(), PathBuf::from))
    }
}
