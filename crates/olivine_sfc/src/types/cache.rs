//! The files that types are imported from: each is read and parsed once, whichever thread asks first.

use std::sync::Arc;

use olivine_base::limits::{self, TYPE_DEPTH};
use olivine_base::{Diagnostic, LineIndex, Span};
use olivine_js::Dialect;
use oxc_allocator::Allocator;
use oxc_str::CompactStr as Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::Memo;
use super::project::files::{FileSystem, folder_of, normalize_path};
use super::project::{Ownership, Projects, Unresolved};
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
    projects: Projects,
    files: Memo<Loaded<TypeFile>>,
    global_files: Memo<Loaded<TypeFile>>,
    modules: Memo<Loaded<Module>>,
}

impl TypeCache {
    /// An empty cache that reads from `files`.
    pub fn new(files: impl FileSystem + 'static) -> Self {
        Self {
            projects: Projects::new(Box::new(files)),
            files: Memo::default(),
            global_files: Memo::default(),
            modules: Memo::default(),
        }
    }

    /// Forgets the file at `path`, which was changed, added or removed. It may be a tsconfig.
    pub fn invalidate(&self, path: &str) {
        let real_path = self.projects.files().real_path(path);
        for path in real_path.as_deref().into_iter().chain([path]).map(normalize_path) {
            for path in described_path(&path).into_iter().chain([path]) {
                self.files.remove(&path);
                self.global_files.remove(&path);
            }
        }
        self.projects.clear();
        self.modules.clear();
    }

    /// The tsconfig of the file at `path`, and the files that were read to find it.
    #[doc(hidden)]
    pub fn ownership(&self, path: &str) -> Arc<Ownership> {
        self.projects.owner(path).1
    }

    /// Forgets every failure, so that the next attempt sees the files that the user has since written.
    pub(super) fn forget_failures(&self) {
        self.files.forget_failures();
        self.global_files.forget_failures();
        self.modules.forget_failures();
        self.projects.forget_failures();
    }

    pub(super) fn resolve(
        &self,
        importer: &str,
        specifier: &str,
        component: &str,
    ) -> Result<Arc<str>, Arc<str>> {
        self.projects.resolve(importer, specifier, component).map_err(|cause| match cause {
            Unresolved::Missing => {
                format!("Cannot find the module {specifier:?}, which {importer} imports.").into()
            }
            Unresolved::BrokenConfig(fault) => fault,
        })
    }

    pub(super) fn module(&self, path: &str) -> Loaded<Module> {
        self.modules.try_get(path, || {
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
            let path = self.resolve(&file.path, specifier, &file.path)?;
            if seen.insert(Arc::clone(&path)) {
                module.files.push((self.file(&path)?, index));
                self.link(module, seen, depth + 1)?;
            }
        }
        Ok(())
    }

    fn file(&self, path: &str) -> Loaded<TypeFile> {
        self.files.try_get(path, || self.load(path, TypeFile::of_module))
    }

    pub(super) fn global_file(&self, path: &str) -> Loaded<TypeFile> {
        let path = normalize_path(path);
        self.global_files.try_get(&path, || self.load(&path, TypeFile::of_globals))
    }

    /// The text of a file, read again for an error's line and column.
    pub(super) fn text(&self, path: &str) -> String {
        self.projects.files().read(path).unwrap_or_default()
    }

    fn load(&self, path: &str, collect: fn(&str, &[Parsed]) -> TypeFile) -> Loaded<TypeFile> {
        let files = self.projects.files();
        let declarations = declaration_path(path).filter(|it| files.is_file(it));
        let read_path = declarations.as_deref().unwrap_or(path);
        let lang = match read_path.rsplit('.').next() {
            Some("ts" | "mts" | "cts") => Some(ScriptLang::Ts),
            Some("tsx") => Some(ScriptLang::Tsx),
            Some("vue") => None,
            _ => return Ok(Arc::new(collect(path, &[]))),
        };
        let source = files.read(read_path).ok_or_else(|| format!("Cannot read {read_path}."))?;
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

/// `App.vue` for `App.d.vue.ts`.
fn described_path(path: &str) -> Option<String> {
    let (stem, extension) = path.strip_suffix(".ts")?.rsplit_once(".d.")?;
    Some([stem, ".", extension].concat())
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
