//! Turns a specifier into a file, by the rules of TypeScript's "Modules - Reference".
//!
//! A `.vue` file counts as one with types. Extensions may always be left out, as
//! a bundler loads the code.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::disk::{Disk, Json, Package, strings};
use super::files::{
    ancestors, folder_of, inside, is_absolute, is_relative, is_typescript, join, normalize_path,
};
use super::patterns::{is_in_range, mapping, star_in, version_numbers};

/// The values of `moduleResolution`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    Classic,
    Node10,
    Node16,
    Bundler,
}

impl Strategy {
    /// Those to try in turn. The default is `bundler` since TypeScript 6, and was `node10`.
    pub fn of(options: &Json) -> &'static [Self] {
        let option = |name| options.get(name).and_then(Value::as_str).map(str::to_ascii_lowercase);
        match (option("moduleResolution").as_deref(), option("module").as_deref()) {
            (Some("classic"), _) => &[Self::Classic],
            (Some("node" | "node10"), _) => &[Self::Node10],
            (Some("node16" | "nodenext"), _) => &[Self::Node16],
            (Some("bundler"), _) | (_, Some("preserve")) => &[Self::Bundler],
            (_, Some(module)) if module.starts_with("node") => &[Self::Node16],
            _ => &[Self::Bundler, Self::Node10],
        }
    }
}

/// The key under which [`Lookup::options`] has the folder that `paths` start from, if there is no `baseUrl`.
pub const PATHS_BASE: &str = "pathsBasePath";

/// For `typesVersions`, in a project that has no TypeScript.
const NEWEST_TYPESCRIPT: &str = "7.1.0";

/// The search for what one file imports.
#[derive(Clone, Copy)]
pub struct Lookup<'l> {
    pub disk: &'l Disk,
    /// The paths of the `package.json` files that have had a say so far.
    pub manifests: Option<&'l RefCell<Vec<String>>>,
    /// The compiler options, with absolute paths.
    pub options: &'l Json,
    /// The path of the tsconfig, or nothing.
    pub config: &'l str,
    /// The folder of the importer.
    pub folder: &'l str,
    pub strategy: Strategy,
    /// Whether the importer is CommonJS.
    pub is_require: bool,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Types,
    /// The base of a tsconfig.
    Config,
    /// What a bundler would load, unless it is in a package.
    Code,
}

type Found = Option<String>;

impl<'l> Lookup<'l> {
    /// With no tsconfig.
    pub fn new(disk: &'l Disk, folder: &'l str, wanted: Wanted) -> Self {
        static NO_OPTIONS: LazyLock<Json> = LazyLock::new(Json::new);
        Self {
            disk,
            manifests: None,
            options: &NO_OPTIONS,
            config: "",
            folder,
            strategy: Strategy::Bundler,
            is_require: false,
            wanted,
        }
    }

    pub fn module(&self, specifier: &str) -> Found {
        self.aliased(specifier).or_else(|| self.unaliased(specifier))
    }

    /// The file of `/// <reference types="name" />`, or of an entry of the `types` option.
    pub fn type_package(&self, name: &str) -> Found {
        self.in_type_roots(name).or_else(|| self.unaliased(name))
    }

    fn package(&self, folder: &str) -> Option<Arc<Package>> {
        self.disk.package(folder).inspect(|it| self.note(it.manifest()))
    }

    fn note(&self, manifest: String) {
        self.manifests.inspect(|it| it.borrow_mut().push(manifest));
    }

    fn text(&self, option: &str) -> Option<&str> {
        self.options.get(option)?.as_str()
    }

    fn reads_exports(&self) -> bool {
        matches!(self.strategy, Strategy::Node16 | Strategy::Bundler)
    }

    fn is_off(&self, option: &str) -> bool {
        self.options.get(option) == Some(&Value::Bool(false))
    }

    fn aliased(&self, specifier: &str) -> Found {
        if !is_relative(specifier)
            && let Some(paths) = self.options.get("paths").and_then(Value::as_object)
            && let Some(base) = self.text("baseUrl").or(self.text(PATHS_BASE))
            && let Some(found) = self.mapped(paths, base, specifier, &|path| self.file_or_folder(path))
        {
            return found;
        }
        if !is_relative(specifier) && !is_absolute(specifier) {
            return self.file_or_folder(&join(self.text("baseUrl")?, specifier));
        }
        let (path, roots) = (join(self.folder, specifier), || strings(self.options.get("rootDirs")));
        let below = roots().filter_map(|root| inside(root, &path)).min_by_key(|below| below.len())?;
        self.file_or_folder(&path)
            .or_else(|| roots().find_map(|root| self.file_or_folder(&join(root, below))))
    }

    /// `None` if no key of `table` matches. One that does ends the search among aliases, found or not.
    fn mapped(&self, table: &Json, base: &str, name: &str, load: &dyn Fn(&str) -> Found) -> Option<Found> {
        let (targets, star) = mapping(table, name)?;
        Some(strings(Some(targets)).find_map(|target| {
            let path = join(base, &star.map_or(target.to_owned(), |star| target.replacen('*', star, 1)));
            is_typescript(target).then(|| self.existing(&path, "")).flatten().or_else(|| load(&path))
        }))
    }

    fn unaliased(&self, specifier: &str) -> Found {
        if is_relative(specifier) || is_absolute(specifier) {
            return self.file_or_folder(&join(self.folder, specifier));
        }
        if self.wanted == Wanted::Code {
            return specifier.starts_with('#').then(|| self.in_own_package(specifier))?;
        }
        if self.strategy == Strategy::Classic
            && let Some(found) = ancestors(self.folder).find_map(|folder| self.file(&join(folder, specifier)))
        {
            return Some(found);
        }
        self.in_own_package(specifier)
            .or_else(|| self.installed(specifier))
            .or_else(|| self.in_type_roots(specifier))
    }

    fn in_own_package(&self, specifier: &str) -> Found {
        let package = self.reads_exports().then(|| self.disk.package_around(self.folder))??;
        if specifier.starts_with('#') && !self.is_off("resolvePackageJsonImports") {
            self.note(package.manifest());
            return self.in_table(&package, package.json.get("imports")?.as_object()?, specifier);
        }
        let subpath = specifier.strip_prefix(package.text("name")?)?;
        (subpath.is_empty() || subpath.starts_with('/')).then(|| self.note(package.manifest()))?;
        self.exported(&package, subpath)
    }

    fn installed(&self, specifier: &str) -> Found {
        let name_length = usize::from(specifier.starts_with('@'));
        let end = specifier.match_indices('/').nth(name_length).map_or(specifier.len(), |(at, _)| at);
        let (name, subpath) = specifier.split_at(end);
        let types_name = ["@types/", &flat_name(name)].concat();
        let names = || [name, &types_name].into_iter().skip(usize::from(self.strategy == Strategy::Classic));
        let listed = names().find_map(|name| {
            let (folder, manifest) = self.disk.files.package(self.folder, name)?;
            self.note(normalize_path(&manifest));
            self.in_package(&normalize_path(&folder), subpath)
        });
        let folders = ancestors(self.folder).filter(|it| !it.ends_with("/node_modules/"));
        let mut modules = folders.map(|it| [it, "node_modules/"].concat()).filter(|it| self.disk.is_dir(it));
        listed.or_else(|| {
            modules.find_map(|it| names().find_map(|name| self.in_package(&[&it, name].concat(), subpath)))
        })
    }

    fn in_type_roots(&self, specifier: &str) -> Found {
        strings(self.options.get("typeRoots")).find_map(|root| {
            let is_types = root.trim_end_matches('/').ends_with("/node_modules/@types");
            self.file_or_folder(&join(
                root,
                &if is_types { flat_name(specifier) } else { specifier.to_owned() },
            ))
        })
    }

    /// `subpath` is empty, or starts with a separator.
    fn in_package(&self, folder: &str, subpath: &str) -> Found {
        let path =
            if subpath.is_empty() { folder.to_owned() } else { join(folder, &[".", subpath].concat()) };
        let Some(package) = self.package(folder) else { return self.file_or_folder(&path) };
        if package.exports().is_some() && self.reads_exports() && !self.is_off("resolvePackageJsonExports") {
            return self.exported(&package, subpath);
        }
        let load = |path: &str| self.file_or_folder(path);
        let versioned = (self.versioned_paths(&package))
            .filter(|_| !subpath.is_empty() && self.disk.package(&path).is_none())
            .and_then(|paths| self.mapped(paths, folder, &subpath[1..], &load));
        versioned.unwrap_or_else(|| load(&path))
    }

    fn versioned_paths<'p>(&self, package: &'p Package) -> Option<&'p Json> {
        let ranges =
            package.json.get("typesVersions").filter(|_| self.wanted != Wanted::Code)?.as_object()?;
        ranges.iter().find(|(range, _)| self.typescript_is(range))?.1.as_object()
    }

    fn typescript_is(&self, range: &str) -> bool {
        let start = if self.config.is_empty() { self.folder } else { self.config };
        let installed =
            ancestors(start).find_map(|it| self.package(&[it, "node_modules/typescript"].concat()));
        let version = installed.as_ref().and_then(|package| package.text("version"));
        is_in_range(&version_numbers(version.unwrap_or(NEWEST_TYPESCRIPT)), range)
    }

    fn exported(&self, package: &Package, subpath: &str) -> Found {
        match package.exports()? {
            Value::Object(table) if table.keys().any(|key| key.starts_with('.')) => {
                self.in_table(package, table, &[".", subpath].concat())
            }
            main => subpath.is_empty().then(|| self.target(package, main, &str::to_owned, false))?,
        }
    }

    /// Looks `name` up in the `exports` or `imports` of a package.
    fn in_table(&self, package: &Package, table: &Json, name: &str) -> Found {
        let is_import = name.starts_with('#');
        if let Some(target) = table.get(name).filter(|_| !name.ends_with('/')) {
            return self.target(package, target, &str::to_owned, is_import);
        }
        let rest_of =
            |key: &str| if key.ends_with('/') { name.strip_prefix(key) } else { star_in(key, name) };
        let matches = table.iter().rev().filter_map(|(key, target)| Some((key, target, rest_of(key)?)));
        let (key, target, rest) =
            matches.max_by_key(|(key, ..)| (key.find('*').map_or(key.len(), |at| at + 1), key.len()))?;
        let fill =
            |path: &str| if key.ends_with('/') { [path, rest].concat() } else { path.replace('*', rest) };
        self.target(package, target, &fill, is_import)
    }

    fn target(
        &self,
        package: &Package,
        target: &Value,
        fill: &dyn Fn(&str) -> String,
        is_import: bool,
    ) -> Found {
        let follow = |target| self.target(package, target, fill, is_import);
        let path = match target {
            Value::String(path) => fill(path),
            Value::Array(targets) => return targets.iter().find_map(follow),
            Value::Object(targets) => {
                return targets
                    .iter()
                    .filter(|(condition, _)| self.meets(condition))
                    .find_map(|(_, it)| follow(it));
            }
            _ => return None,
        };
        let Some(below) = path.strip_prefix("./") else {
            let is_package =
                is_import && !is_relative(&path) && !is_absolute(&path) && !path.starts_with('#');
            return is_package.then(|| Lookup { folder: &package.folder, ..*self }.module(&path))?;
        };
        if below.split('/').any(|part| matches!(part, "." | ".." | "node_modules")) {
            return None;
        }
        let path = [&package.folder, below].concat();
        self.source_of_output(package, &path).or_else(|| self.named_file(&path))
    }

    fn meets(&self, condition: &str) -> bool {
        let by_default = match condition {
            "default" => true,
            _ if self.wanted == Wanted::Code => return false,
            "types" => true,
            "import" => !self.is_require,
            "require" => self.is_require,
            "node" => self.strategy == Strategy::Node16,
            _ => condition.strip_prefix("types@").is_some_and(|range| self.typescript_is(range)),
        };
        by_default || strings(self.options.get("customConditions")).any(|custom| custom == condition)
    }

    /// A project's own package points at what it builds, which stands for the source.
    fn source_of_output(&self, package: &Package, path: &str) -> Found {
        inside(&package.folder, self.config).filter(|_| !path.contains("/node_modules/"))?;
        let below =
            ["declarationDir", "outDir"].iter().find_map(|option| inside(self.text(option)?, path))?;
        let is_composite = self.options.get("composite") == Some(&Value::Bool(true));
        let root = self.text("rootDir").or(is_composite.then(|| folder_of(self.config)));
        self.with_own_extension(&join(root.unwrap_or(&package.folder), below))
    }

    fn file_or_folder(&self, path: &str) -> Found {
        let in_folder = || self.folder_entry(path, self.package(path).as_deref());
        self.file(path).or_else(|| self.disk.is_dir(path).then(in_folder)?)
    }

    fn folder_entry(&self, folder: &str, package: Option<&Package>) -> Found {
        let (fields, index): (&[_], _) = match self.wanted {
            Wanted::Types => (&["typings", "types", "main"], "index"),
            Wanted::Config => (&["tsconfig"], "tsconfig"),
            Wanted::Code => (&["main"], "index"),
        };
        let index = join(folder, index);
        let Some(package) = package else { return self.file(&index) };
        let main = fields.iter().find_map(|field| package.text(field)).map(|main| join(folder, main));
        let load = |path: &str| {
            self.named_file(path).or_else(|| self.file(path)).or_else(|| self.folder_entry(path, None))
        };
        let versioned = self.versioned_paths(package).and_then(|paths| {
            self.mapped(paths, folder, inside(folder, main.as_ref().unwrap_or(&index))?, &load)
        });
        versioned.unwrap_or_else(|| main.and_then(|main| load(&main)).or_else(|| self.file(&index)))
    }

    /// A file that a `package.json` names in full.
    fn named_file(&self, path: &str) -> Found {
        match self.wanted {
            Wanted::Code => self.file(path),
            _ if is_typescript(path) => self.existing(path, ""),
            _ => self.with_own_extension(path),
        }
    }

    fn file(&self, path: &str) -> Found {
        let extensions: &[_] = match self.wanted {
            Wanted::Types => &[".ts", ".tsx", ".d.ts"],
            Wanted::Config => &[".json"],
            Wanted::Code => &["", ".ts", ".mts", ".js", ".mjs", ".tsx", ".jsx", ".json", ".vue"],
        };
        let add_extension = || extensions.iter().find_map(|extension| self.existing(path, extension));
        (!path.ends_with('/')).then(|| self.with_own_extension(path).or_else(add_extension))?
    }

    /// The file that the extension of `path` stands for.
    fn with_own_extension(&self, path: &str) -> Found {
        let (stem, extension) = path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'))?;
        let extensions: &[_] = match extension {
            "json" if self.wanted == Wanted::Config => return self.existing(path, ""),
            _ if self.wanted == Wanted::Config => &[],
            "js" if self.wanted == Wanted::Code => &[".js", ".ts"],
            "mjs" if self.wanted == Wanted::Code => &[".mjs", ".mts"],
            _ if self.wanted == Wanted::Code => return self.existing(path, ""),
            "ts" | "js" => &[".ts", ".tsx", ".d.ts"],
            "tsx" | "jsx" => &[".tsx", ".ts", ".d.ts"],
            "mts" | "mjs" => &[".mts", ".d.mts"],
            "cts" | "cjs" => &[".cts", ".d.cts"],
            _ => {
                let declarations = self.existing(stem, &[".d.", extension, ".ts"].concat());
                let itself = || self.existing(stem, &path[stem.len()..]);
                return declarations.or_else(|| matches!(extension, "vue" | "json").then(itself)?);
            }
        };
        let stem = stem.strip_suffix(".d").filter(|_| extension.ends_with("ts")).unwrap_or(stem);
        extensions.iter().find_map(|extension| self.existing(stem, extension))
    }

    fn existing(&self, stem: &str, extension: &str) -> Found {
        let mut suffixes = strings(self.options.get("moduleSuffixes"))
            .filter(|_| !extension.is_empty() && self.wanted == Wanted::Types)
            .peekable();
        let plain = suffixes.peek().is_none().then_some("");
        suffixes
            .chain(plain)
            .map(|suffix| [stem, suffix, extension].concat())
            .find(|it| self.disk.files.is_file(it))
    }
}

/// What `@types` calls a package: `a__b` for `@a/b`.
fn flat_name(name: &str) -> String {
    name.strip_prefix('@').map_or(name.to_owned(), |scoped| scoped.replacen('/', "__", 1))
}
