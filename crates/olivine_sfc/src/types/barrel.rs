//! A file together with all that it passes on through `export *`.

use std::sync::Arc;

use oxc_str::CompactStr as Name;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::syntax::symbols::Symbols;

/// A result whose error is a sentence for the user.
pub type Loaded<T> = Result<Arc<T>, Arc<str>>;
/// The file that a specifier leads to, or its path if it has one and why it cannot be used.
pub type Opened = Result<Arc<Symbols>, (Option<Arc<str>>, Arc<str>)>;

/// Opens what an importer calls by a specifier, and adds to a list of configs.
type Open<'o> = dyn Fn(&str, &str, &mut Vec<String>) -> Opened + 'o;

/// A name that a barrel lacks makes a component depend on this many of its files at most. With no bound, a
/// project's errors would cost the square of its size.
const MOST_POSSIBLE_EXPORTERS: usize = 64;

pub struct Barrel {
    /// The file itself, then those that it reaches, each with the index of the one that names it.
    files: Vec<(Arc<Symbols>, usize)>,
    /// The indices of the files that export each name, the last in the text first.
    exporters: FxHashMap<Name, SmallVec<[u32; 2]>>,
    pub broken: Option<Broken>,
    /// The tsconfig and package files that decided where those were found.
    pub configs: Vec<String>,
}

/// An `export *` that leads to no usable file.
pub struct Broken {
    importer: usize,
    specifier: Name,
    path: Option<Arc<str>>,
    pub cause: Arc<str>,
}

impl Barrel {
    /// It works backwards through each file, since to the official compiler later exports win.
    pub fn link(root: Arc<Symbols>, open: &Open) -> Self {
        let mut barrel = Self {
            files: vec![(root, 0)],
            exporters: FxHashMap::default(),
            broken: None,
            configs: Vec::new(),
        };
        if !barrel.is_linked() {
            return barrel;
        }
        let start = |index, file: &Symbols| {
            let mut names: Vec<_> =
                file.top.exports.iter().map(|(name, it)| (it.stars_before, name.clone())).collect();
            names.sort_unstable_by_key(|it| it.0);
            (index, file.top.stars.len(), names)
        };
        let mut seen = FxHashSet::from_iter([barrel.file(0).path.clone()]);
        let mut pending = vec![start(0, barrel.file(0))];
        while let Some((index, stars_left, mut names)) = pending.pop() {
            while let Some((_, name)) = names.pop_if(|(at, _)| *at == stars_left) {
                barrel.exporters.entry(name).or_default().push(index as u32);
            }
            let Some(specifier) = barrel.file(index).top.stars[..stars_left].last().cloned() else {
                continue;
            };
            pending.push((index, stars_left - 1, names));
            match open(&barrel.files[index].0.path, &specifier, &mut barrel.configs) {
                Ok(file) if seen.insert(file.path.clone()) => {
                    pending.push(start(barrel.files.len(), &file));
                    barrel.files.push((file, index));
                }
                Ok(_) => {}
                Err((path, cause)) => {
                    _ = barrel.broken.get_or_insert(Broken { importer: index, specifier, path, cause })
                }
            }
        }
        barrel
    }

    /// Whether what was broken has changed. Asking that alone is far cheaper than linking again.
    pub fn is_outdated(&self, open: &Open) -> bool {
        self.broken.as_ref().is_some_and(|broken| {
            !open(&self.file(broken.importer).path, &broken.specifier, &mut Vec::new())
                .is_err_and(|(_, cause)| cause == broken.cause)
        })
    }

    /// Whether the first file has an `export *`. If not, its exports are not listed here.
    pub fn is_linked(&self) -> bool {
        !self.file(0).top.stars.is_empty()
    }

    pub fn file(&self, index: usize) -> &Symbols {
        &self.files[index].0
    }

    pub fn exporters(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.exporters.get(name).into_iter().flatten().map(|&index| index as usize)
    }

    /// The paths of a file, and of those between it and the first.
    pub fn way_to(&self, index: usize) -> impl Iterator<Item = &str> {
        let indices = std::iter::successors(Some(index), |&index| Some(self.files[index].1));
        indices.take_while(|&index| index != 0).map(|index| &*self.file(index).path)
    }

    /// The files that could come to export a name that none does yet.
    pub fn possible_exporters(&self) -> impl Iterator<Item = &str> {
        self.files.iter().take(MOST_POSSIBLE_EXPORTERS).map(|(file, _)| &*file.path)
    }

    pub fn files_to_mend(&self) -> impl Iterator<Item = &str> {
        self.broken.iter().flat_map(|broken| self.way_to(broken.importer).chain(broken.path.as_deref()))
    }
}
