//! A tsconfig, with all that it extends.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::disk::{Disk, Json, strings};
use super::files::{folder_of, is_absolute, is_relative, is_typescript, join};
use super::lookup::{Lookup, PATHS_BASE, Strategy, Wanted};
use super::patterns::{Glob, Usage};

/// The options whose values are paths from the file that sets them.
const PATH_OPTIONS: [&str; 6] = ["baseUrl", "rootDir", "rootDirs", "typeRoots", "outDir", "declarationDir"];
/// The lists of files, which a config inherits whole.
const FILE_LISTS: [&str; 3] = ["files", "include", "exclude"];
/// How many bases are read for one config. A few files that each extend the next twice name millions.
const MOST_BASES: usize = 256;

/// A `tsconfig.json` or a `jsconfig.json`.
#[derive(Debug, Default)]
pub struct Config {
    /// Its absolute path.
    pub path: String,
    /// Its `compilerOptions` after `extends`. Those that say where modules are have absolute paths.
    pub options: Json,
    /// Its own path, and those of the files that it extends.
    pub sources: Vec<String>,
    /// Why one of those files could not be used.
    pub error: Option<String>,
    pub(super) references: Vec<String>,
    files: Vec<String>,
    include: Vec<Glob>,
    exclude: Vec<Glob>,
}

impl Config {
    pub(super) fn load(disk: &Disk, path: &str) -> Self {
        let (mut config, mut lists) = (Self { path: path.to_owned(), ..Self::default() }, Json::new());
        config.apply(disk, path, &mut lists, &mut Vec::new());
        config.options.retain(|_, value| !value.is_null());
        lists.retain(|_, value| !value.is_null());

        config.files = strings(lists.get("files")).map(str::to_owned).collect();
        config.include = strings(lists.get("include")).map(Glob::new).collect();
        if !lists.contains_key("files") && !lists.contains_key("include") {
            config.include.push(Glob::new(&join(folder_of(path), "**/*")));
        }
        let outputs = ["outDir", "declarationDir"].into_iter().flat_map(|it| strings(config.options.get(it)));
        let outputs = outputs.filter(|_| !lists.contains_key("exclude"));
        config.exclude = strings(lists.get("exclude")).chain(outputs).map(Glob::new).collect();
        config
    }

    /// Lays the bases of the file at `path` over what there is, and then the file itself.
    fn apply(&mut self, disk: &Disk, path: &str, lists: &mut Json, extenders: &mut Vec<String>) {
        if extenders.iter().any(|it| it == path) || self.sources.len() > MOST_BASES {
            return self.error = Some(format!("{path} extends itself, or over {MOST_BASES} files."));
        }
        self.sources.push(path.to_owned());
        let mut json = match disk.json(path) {
            Ok(json) => json,
            Err(error) => return self.error = Some(error),
        };
        let folder = folder_of(path);
        extenders.push(path.to_owned());
        // A base that is missing, as Nuxt's is before its first build, leaves the rest in force.
        for base in strings(json.get("extends")).filter_map(|base| find_base(disk, folder, base)) {
            self.apply(disk, &base, lists, extenders);
        }
        extenders.pop();

        let own_folder = folder_of(&self.path);
        if let Some(Value::Object(options)) = json.remove("compilerOptions") {
            for (name, mut value) in options {
                if PATH_OPTIONS.contains(&name.as_str()) {
                    place(&mut value, Some(folder), own_folder);
                } else if name == "paths" {
                    place(&mut value, None, own_folder);
                    self.options.insert(PATHS_BASE.to_owned(), folder.into());
                }
                self.options.insert(name, value);
            }
        }
        for name in FILE_LISTS {
            if let Some(mut list) = json.remove(name) {
                place(&mut list, Some(folder), own_folder);
                lists.insert(name.to_owned(), list);
            }
        }
        if extenders.is_empty() {
            let references = json.get("references").and_then(Value::as_array).into_iter().flatten();
            let paths = references.filter_map(|it| Some(join(folder, it.get("path")?.as_str()?)));
            self.references =
                paths.map(|it| if it.ends_with(".json") { it } else { join(&it, "tsconfig.json") }).collect();
        }
    }

    pub(super) fn includes(&self, path: &str) -> bool {
        self.files.iter().any(|file| file == path) || self.takes(path, Usage::Include)
    }

    fn takes(&self, path: &str, usage: Usage) -> bool {
        self.include.iter().any(|glob| glob.matches(path, usage))
            && !self.exclude.iter().any(|glob| glob.matches(path, Usage::Exclude))
    }

    /// Whether it has no files of its own, and only gathers other configs.
    pub(super) fn is_solution(&self) -> bool {
        self.files.is_empty() && self.include.is_empty() && !self.references.is_empty()
    }

    pub(super) fn may_include_components(&self) -> bool {
        self.include.iter().any(|glob| glob.allows_name("App.vue"))
    }

    /// The TypeScript files and components that it includes.
    pub(super) fn source_files(&self, disk: &Disk) -> Vec<String> {
        let mut found = self.files.clone();
        let mut pending: Vec<_> = self.include.iter().rev().map(Glob::root).collect();
        let mut seen = FxHashSet::default();
        while let Some(path) = pending.pop() {
            if (is_typescript(&path) || path.ends_with(".vue")) && disk.files.is_file(&path) {
                found.extend(self.takes(&path, Usage::Include).then_some(path));
            } else if self.takes(&path, Usage::Folder)
                && disk.files.is_dir(&path)
                && seen.insert(disk.real_path(&path))
            {
                let mut names = disk.files.read_dir(&path);
                names.sort_unstable();
                pending.extend(names.iter().rev().map(|name| join(&path, name)));
            }
        }
        found
    }
}

/// Makes the paths in `value` start from `folder`, or from `own_folder` if they say `${configDir}`.
fn place(value: &mut Value, folder: Option<&str>, own_folder: &str) {
    match value {
        Value::String(path) => match (path.strip_prefix("${configDir}"), folder) {
            (Some(below), _) => *path = join(own_folder, &["./", below].concat()),
            (None, Some(folder)) => *path = join(folder, path),
            (None, None) => {}
        },
        Value::Array(items) => items.iter_mut().for_each(|item| place(item, folder, own_folder)),
        Value::Object(table) => table.values_mut().for_each(|item| place(item, folder, own_folder)),
        _ => {}
    }
}

fn find_base(disk: &Disk, folder: &str, base: &str) -> Option<String> {
    let lookup =
        Lookup { strategy: Strategy::Node16, is_require: true, ..Lookup::new(disk, folder, Wanted::Config) };
    if !is_relative(base) && !is_absolute(base) {
        return lookup.module(base).map(|path| disk.real_path(&path).to_string());
    }
    let path = join(folder, base);
    if disk.files.is_file(&path) { Some(path) } else { lookup.module(base) }
}
