//! The files that types are imported from: each is read and parsed once, whichever thread asks first.

use std::sync::Arc;

use olivine_base::limits::{self, TYPE_DEPTH};
use olivine_base::{Diagnostic, LineIndex, Span};
use olivine_js::Dialect;
use oxc_allocator::Allocator;
use oxc_str::CompactStr as Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::Memo;
use super::paths::{FileSystem, Paths, folder_of, normalize_path};
use super::syntax::TypeFile;
use crate::descriptor::{Descriptor, ParseOptions};
use crate::syntax::{Parsed, ScriptLang};

/// A result whose error is a sentence for the user.
type Loaded<T> = Result<Arc<T>, Arc<str>>;

/// A file together with all that it passes on through `export *`.
pub(super) struct Module {
    /// The file itself, then those that it reaches, each with the index of the one that names it.
    pub files: Vec<(Arc<TypeFile>, usize)>,
    /// The index of the file that exports each type. Empty if there is only the one file.
    pub exporters: FxHashMap<Name, usize>,
}

/// Reads, parses and keeps the files that components import types from. Threads can share it.
pub struct TypeCache {
    paths: Paths,
    files: Memo<Loaded<TypeFile>>,
    global_files: Memo<Loaded<TypeFile>>,
    modules: Memo<Loaded<Module>>,
    /// Paths, by importer and specifier.
    resolutions: Memo<Option<Arc<str>>>,
}

impl TypeCache {
    /// An empty cache that reads from `files`.
    pub fn new(files: impl FileSystem + 'static) -> Self {
        Self {
            paths: Paths::new(Arc::new(files)),
            files: Memo::new(),
            global_files: Memo::new(),
            modules: Memo::new(),
            resolutions: Memo::new(),
        }
    }

    /// Forgets the file at `path`, which was changed, added or removed. It may be a tsconfig.
    pub fn invalidate(&self, path: &str) {
        let path = normalize_path(path);
        let real_path = self.paths.files.real_path(&path).map(|real| normalize_path(&real));
        let is_same = |key: &str| key == path || Some(key) == real_path.as_deref();
        for files in [&self.files, &self.global_files] {
            files.retain(|key, _| !is_same(key) && !declaration_path(key).is_some_and(|it| is_same(&it)));
        }
        self.forget_resolutions();
    }

    /// Forgets every failure, so that the next attempt sees the files that the user has since written.
    pub(super) fn forget_failures(&self) {
        for files in [&self.files, &self.global_files] {
            files.retain(|_, file| !matches!(file, Some(Err(_))));
        }
        self.forget_resolutions();
    }

    fn forget_resolutions(&self) {
        self.paths.clear();
        self.resolutions.clear();
        self.modules.clear();
    }

    pub(super) fn resolve(&self, importer: &str, specifier: &str) -> Result<Arc<str>, Arc<str>> {
        // Which tsconfig applies to a bare specifier depends on the name of the importer too.
        let origin = if specifier.starts_with('.') { folder_of(importer) } else { importer };
        let key = [origin, "\0", specifier].concat();
        let path = self.resolutions.get(&key, || self.paths.resolve(importer, specifier).map(Arc::from));
        path.ok_or_else(|| format!("Cannot find the module {specifier:?}, which {importer} imports.").into())
    }

    pub(super) fn module(&self, path: &str) -> Loaded<Module> {
        self.modules.get(path, || {
            let mut module = Module { files: vec![(self.file(path)?, 0)], exporters: FxHashMap::default() };
            if !module.files[0].0.stars.is_empty() {
                self.link(&mut module, &mut FxHashSet::from_iter([Arc::from(path)]), 0)?;
            }
            Ok(Arc::new(module))
        })
    }

    /// Adds the exports of the module's last file. It works backwards, since later exports win.
    fn link(
        &self,
        module: &mut Module,
        seen: &mut FxHashSet<Arc<str>>,
        depth: usize,
    ) -> Result<(), Arc<str>> {
        let index = module.files.len() - 1;
        let file = Arc::clone(&module.files[index].0);
        if depth > TYPE_DEPTH {
            return Err(limits::too_deep("`export *` statements", TYPE_DEPTH, Span::at(0)).message.into());
        }
        let mut exports: Vec<_> = file.top.exported_types.iter().collect();
        exports.sort_unstable_by_key(|(_, export)| export.stars_before);
        for stars_before in (0..=file.stars.len()).rev() {
            while let Some((name, _)) = exports.pop_if(|(_, export)| export.stars_before == stars_before) {
                module.exporters.entry(name.clone()).or_insert(index);
            }
            let Some(specifier) = file.stars[..stars_before].last() else { break };
            let path = self.resolve(&file.path, specifier)?;
            if seen.insert(Arc::clone(&path)) {
                module.files.push((self.file(&path)?, index));
                self.link(module, seen, depth + 1)?;
            }
        }
        Ok(())
    }

    fn file(&self, path: &str) -> Loaded<TypeFile> {
        self.files.get(path, || self.load(path, TypeFile::of_module))
    }

    pub(super) fn global_file(&self, path: &str) -> Loaded<TypeFile> {
        let path = normalize_path(path);
        self.global_files.get(&path, || self.load(&path, TypeFile::of_globals))
    }

    /// The text of a file, read again for an error's line and column.
    pub(super) fn text(&self, path: &str) -> String {
        self.paths.files.read(path).unwrap_or_default()
    }

    fn load(&self, path: &str, collect: fn(&str, &[Parsed]) -> TypeFile) -> Loaded<TypeFile> {
        let files = &self.paths.files;
        let declarations = declaration_path(path).filter(|it| files.is_file(it));
        let read_path = declarations.as_deref().unwrap_or(path);
        let lang = match read_path.rsplit('.').next() {
            Some("ts" | "mts" | "cts") => Some(ScriptLang::Ts),
            Some("tsx") => Some(ScriptLang::Tsx),
            Some("vue") => None,
            _ => return Ok(Arc::new(collect(path, &[]))),
        };
        let source =
            files.read(read_path).ok_or_else(|| format!("Cannot read {read_path} as UTF-8 text."))?;
        let arena = Allocator::default();
        let is_declaration = read_path[folder_of(read_path).len()..].contains(".d.");
        match parse_scripts(&arena, &source, lang, is_declaration).map(|scripts| collect(path, &scripts)) {
            Err(error) => {
                let at = LineIndex::new(&source).position(error.span.unwrap_or_default().start);
                Err(format!("Cannot parse {read_path}:{}:{}: {}", at.line, at.column, error.message).into())
            }
            Ok(file) => Ok(Arc::new(file)),
        }
    }
}

/// `App.d.vue.ts` for `App.vue`: where TypeScript keeps the types of a file that is no script.
fn declaration_path(path: &str) -> Option<String> {
    let (stem, extension) = path.rsplit_once('.')?;
    let is_script = matches!(extension.trim_start_matches(['c', 'm']), "ts" | "tsx" | "js" | "jsx");
    (!is_script).then(|| format!("{stem}.d.{extension}.ts"))
}

/// Parses a file in `lang`, or with no `lang` the scripts of a component.
fn parse_scripts<'a>(
    arena: &'a Allocator,
    source: &'a str,
    lang: Option<ScriptLang>,
    is_declaration: bool,
) -> Result<Vec<Parsed<'a>>, Diagnostic> {
    limits::check_source_size(source)?;
    if let Some(lang) = lang {
        let dialect = Dialect { declarations: is_declaration, ..lang.dialect() };
        return Ok(vec![Parsed::new(arena, source, Span::of(0..source.len()), dialect)?]);
    }
    let descriptor = Descriptor::parse(arena, source, &ParseOptions::default(), &Default::default());
    let blocks = [&descriptor.script, &descriptor.script_setup];
    let lang = blocks.iter().find_map(|block| ScriptLang::from_attribute(Some(block.as_ref()?.lang()?)));
    let dialect = lang.unwrap_or_default().dialect();
    blocks.into_iter().flatten().map(|block| Parsed::new(arena, source, block.span, dialect)).collect()
}
