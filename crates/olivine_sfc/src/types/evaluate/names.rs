//! Finds what a name stands for: in scopes, modules, `declare module` blocks and the project's globals.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::library;
use super::ty::{Declared, Entity, Meaning, Names, Scope, address};
use crate::types::barrel::Barrel;
use crate::types::cache::UTILITIES;
use crate::types::context::{CIRCULAR, Context, ErrorKind, TypeResult};
use crate::types::modules::Modules;
use crate::types::project::files::is_relative;
use crate::types::syntax::model::Reference;
use crate::types::syntax::symbols::{ASSIGNED, Block, Declaration, Exported, Import, Symbols};

/// Where a name leads in one block.
enum Step<'t> {
    Found(Entity<'t>),
    Imported(&'t Symbols, &'t Import),
}

type Lookup<'t, T> = TypeResult<'t, Option<T>>;

fn has_meaning(declaration: &Declaration, meaning: Meaning) -> bool {
    match declaration {
        Declaration::Alias(..) | Declaration::Interface(_) | Declaration::Generic(_) => {
            meaning == Meaning::Type
        }
        Declaration::Variable { .. } | Declaration::Function(_) => meaning == Meaning::Value,
        Declaration::Class { .. } => meaning != Meaning::Namespace,
        Declaration::Namespace(_) => meaning != Meaning::Type,
        Declaration::Enum(..) => true,
        Declaration::Import(_) | Declaration::Synonym(_) => false,
    }
}

pub struct NameResolver<'t> {
    cx: &'t Context<'t>,
    pub modules: Modules<'t>,
    /// The scope of the component.
    pub(super) root: &'t Scope<'t>,
    /// What a name means in a block, by the address of that. The global one is at 0.
    entities: FxHashMap<(usize, &'t str, Meaning), Option<Entity<'t>>>,
}

impl<'t> NameResolver<'t> {
    pub(super) fn new(cx: &'t Context<'t>, modules: Modules<'t>, root: &'t Scope<'t>) -> Self {
        Self { cx, modules, root, entities: FxHashMap::default() }
    }

    /// What `A.B.C` stands for, up to its `length` first names. `within` is a module that has `A`.
    pub(super) fn path(
        &mut self,
        reference: &'t Reference,
        length: usize,
        meaning: Meaning,
        within: Option<&'t str>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Entity<'t>> {
        let mut entity = within.map(|specifier| Entity::Module(scope.file, specifier));
        for (index, name) in [&reference.name].into_iter().chain(&reference.members).take(length).enumerate()
        {
            let meaning = if index + 1 == length { meaning } else { Meaning::Namespace };
            let found = match entity {
                Some(entity) => self.member(entity, name, meaning)?,
                None => self.lookup(name, meaning, scope)?,
            };
            entity = Some(found.map_or_else(|| self.not_found(name, meaning), Ok)?);
        }
        Ok(entity.expect("a path has a name"))
    }

    pub(super) fn not_found<T>(&self, name: &str, meaning: Meaning) -> TypeResult<'t, T> {
        let kind = if meaning == Meaning::Value { "value" } else { "type" };
        self.cx.invalid(&format!("Cannot find the {kind} `{name}`."))
    }

    fn lookup(&mut self, name: &'t str, meaning: Meaning, scope: &'t Scope<'t>) -> Lookup<'t, Entity<'t>> {
        for scope in scope.chain() {
            let found = match scope.names {
                Names::Parameter(it) => {
                    (it.name == name && meaning == Meaning::Type).then_some(Entity::Parameter(it.value))
                }
                Names::Block(block) => self.remembered(address(block), name, meaning, &|this| {
                    let step = this.local(block, name, meaning, scope)?;
                    this.finish(step, meaning)
                })?,
                Names::Module(block, specifier) => {
                    self.remembered(address(block), name, meaning, &|this| {
                        let is_own = block.locals.contains_key(name) && !block.exports.contains_key(name);
                        let step = if is_own {
                            this.local(block, name, meaning, scope)?
                        } else {
                            this.export(scope.file, specifier, name, meaning)?
                        };
                        this.finish(step, meaning)
                    })?
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        self.remembered(0, name, meaning, &|this| this.global(name, meaning))
    }

    fn remembered(
        &mut self,
        block: usize,
        name: &'t str,
        meaning: Meaning,
        find: &dyn Fn(&mut Self) -> Lookup<'t, Entity<'t>>,
    ) -> Lookup<'t, Entity<'t>> {
        if let Some(&known) = self.entities.get(&(block, name, meaning)) {
            return Ok(known);
        }
        let found = self.cx.nested(|| find(self))?;
        self.entities.insert((block, name, meaning), found);
        Ok(found)
    }

    pub(super) fn member(
        &mut self,
        of: Entity<'t>,
        name: &'t str,
        meaning: Meaning,
    ) -> Lookup<'t, Entity<'t>> {
        let step = match of {
            Entity::Module(importer, specifier) => self.export(importer, specifier, name, meaning)?,
            Entity::Declared(declarations) => {
                let inside = |it: &Declared<'t>| match it.declaration {
                    Declaration::Namespace(block) => Some(it.scope.child(self.cx, Names::Block(block))),
                    _ => None,
                };
                let scopes: Vec<_> = declarations.iter().filter_map(inside).collect();
                self.merged_export(&scopes, name, meaning)?
            }
            Entity::Library(namespace) => {
                return self.cx.needs_checker(&format!("Looking into `{namespace}`"));
            }
            Entity::Parameter(_) => None,
        };
        self.finish(step, meaning)
    }

    /// Follows imports from `step` on, in a loop, since a chain of them may be as long as it likes.
    fn finish(&mut self, mut step: Option<Step<'t>>, meaning: Meaning) -> Lookup<'t, Entity<'t>> {
        let mut seen = FxHashSet::default();
        loop {
            let (importer, import) = match step {
                None => return Ok(None),
                Some(Step::Found(entity)) => return Ok(Some(entity)),
                Some(Step::Imported(importer, import)) => (importer, import),
            };
            if !seen.insert(address(import)) {
                return self.cx.invalid(CIRCULAR);
            }
            let Import { specifier, name } = import;
            step = self.export(importer, specifier, if name == "*" { ASSIGNED } else { name }, meaning)?;
            if step.is_none() && name == "*" {
                return Ok((meaning != Meaning::Type).then_some(Entity::Module(importer, specifier)));
            }
            // Otherwise a global of the same name would be taken for what is missing.
            let other = if meaning == Meaning::Value { Meaning::Type } else { Meaning::Value };
            if step.is_none() && self.export(importer, specifier, name, other)?.is_none() {
                if self.export(importer, specifier, ASSIGNED, Meaning::Value)?.is_some() {
                    return self.cx.needs_checker("Importing a member of a value");
                }
                return self
                    .cx
                    .invalid(&format!("The module {:?} does not export `{name}`.", specifier.as_str()));
            }
        }
    }

    fn local(
        &mut self,
        block: &'t Block,
        name: &'t str,
        meaning: Meaning,
        scope: &'t Scope<'t>,
    ) -> Lookup<'t, Step<'t>> {
        let declarations = block.declarations(name);
        let own = declarations.iter().filter(|it| has_meaning(it, meaning));
        let mut found: Vec<_> = own.map(|declaration| Declared { declaration, scope }).collect();
        if found.is_empty() {
            for declaration in declarations {
                match declaration {
                    Declaration::Import(import) => return Ok(Some(Step::Imported(scope.file, import))),
                    Declaration::Synonym(path) => return self.synonym(path, meaning, scope),
                    _ => {}
                }
            }
            return Ok(None);
        }
        let is_in = |package| scope.file.path.contains(package);
        if (library::is_vues(name) && is_in("/@vue/runtime-core/"))
            || (name == "DomType" && is_in("/@vue/runtime-dom/"))
        {
            return Ok(Some(Step::Found(Entity::Library(name))));
        }
        let is_open =
            |it: &Declared| !matches!(it.declaration, Declaration::Alias(..) | Declaration::Variable { .. });
        if scope.parent.is_none() && !std::ptr::eq(scope.file, self.root.file) && found.iter().all(is_open) {
            self.add_augmentations(&mut found, name, meaning);
        }
        Ok(Some(Step::Found(Entity::Declared(self.cx.keep(&found)))))
    }

    fn synonym(
        &mut self,
        path: &'t Reference,
        meaning: Meaning,
        scope: &'t Scope<'t>,
    ) -> Lookup<'t, Step<'t>> {
        match self.path(path, 1 + path.members.len(), meaning, None, scope) {
            Err(error) if error.kind == ErrorKind::Invalid => Ok(None),
            entity => Ok(Some(Step::Found(entity?))),
        }
    }

    /// Adds what `declare module` blocks in other modules declare under the name of `found`.
    fn add_augmentations(&mut self, found: &mut Vec<Declared<'t>>, name: &'t str, meaning: Meaning) {
        let own = found[0].scope.file;
        let files =
            [self.root.file].into_iter().chain(self.modules.globals(self.root.file).iter().map(|it| &**it));
        for file in files.filter(|file| file.is_module) {
            for (specifier, block) in
                file.modules.iter().filter(|(_, block)| block.exports.contains_key(name))
            {
                if self.passes_on(file, specifier, name, own) {
                    let scope = Scope::of_file(self.cx, file).child(self.cx, Names::Module(block, specifier));
                    let added = block.declarations(name).iter().filter(|it| has_meaning(it, meaning));
                    found.extend(added.map(|declaration| Declared { declaration, scope }));
                    self.depend_on(file);
                }
            }
        }
    }

    /// Whether what `importer` imports from `specifier` as `name` is declared in `origin`.
    fn passes_on(
        &mut self,
        mut importer: &'t Symbols,
        mut specifier: &'t str,
        name: &str,
        origin: &Symbols,
    ) -> bool {
        let mut seen = FxHashSet::default();
        while let Ok(barrel) = self.open(importer, specifier) {
            importer = barrel.file(barrel.exporters(name).min().unwrap_or(0));
            let import =
                match (importer.top.exports.get(name).map(|it| &it.of), importer.top.declarations(name)) {
                    _ if importer.path == origin.path => return true,
                    (Some(Exported::From(import)), _) | (Some(_), [Declaration::Import(import)]) => import,
                    _ => break,
                };
            if import.name != name || !seen.insert(address(import)) {
                break;
            }
            specifier = &import.specifier;
        }
        false
    }

    /// What blocks that are one namespace or one module export as `name`.
    fn merged_export(
        &mut self,
        scopes: &[&'t Scope<'t>],
        name: &'t str,
        meaning: Meaning,
    ) -> Lookup<'t, Step<'t>> {
        let mut merged = Vec::new();
        for &scope in scopes {
            let (Names::Block(block) | Names::Module(block, _)) = scope.names else { continue };
            let step = match block.exports.get(name).map(|it| &it.of) {
                Some(Exported::From(import)) => Some(Step::Imported(scope.file, import)),
                Some(Exported::Local(local)) if block.locals.contains_key(local) => {
                    self.local(block, local, meaning, scope)?
                }
                Some(Exported::Local(local)) => {
                    self.lookup(local, meaning, scope.parent.unwrap_or(scope))?.map(Step::Found)
                }
                None => None,
            };
            match step {
                Some(Step::Found(Entity::Declared(declarations))) => merged.extend(declarations),
                None => {}
                step => return Ok(step),
            }
        }
        Ok((!merged.is_empty()).then(|| Step::Found(Entity::Declared(self.cx.keep(&merged)))))
    }

    fn export(
        &mut self,
        importer: &'t Symbols,
        specifier: &'t str,
        name: &'t str,
        meaning: Meaning,
    ) -> Lookup<'t, Step<'t>> {
        if specifier == "vue" && library::is_vues(name) {
            return Ok(Some(Step::Found(Entity::Library(name))));
        }
        self.cx.nested(|| self.export_of_module(importer, specifier, name, meaning))
    }

    fn export_of_module(
        &mut self,
        importer: &'t Symbols,
        specifier: &'t str,
        name: &'t str,
        meaning: Meaning,
    ) -> Lookup<'t, Step<'t>> {
        // A `declare module` in a script comes before any file.
        let mut scopes = if is_relative(specifier) {
            Vec::new()
        } else {
            self.module_blocks(&|file, it| !file.is_module && it == specifier)
        };
        let barrel = if scopes.is_empty() { Some(self.open(importer, specifier)) } else { None };
        let barrel = match barrel.transpose() {
            Ok(barrel) => barrel,
            Err(error) => {
                let fits = |key: &str| {
                    key.split_once('*')
                        .is_some_and(|(a, b)| specifier.starts_with(a) && specifier.ends_with(b))
                };
                scopes = self.module_blocks(&|file, it| !file.is_module && fits(it));
                if scopes.is_empty() { return Err(error) } else { None }
            }
        };
        if let Some(barrel) = barrel {
            self.depend_on(barrel.file(0));
            // To TypeScript, a file's own export wins over those that it passes on.
            let exporters: BTreeSet<_> = barrel.exporters(name).collect();
            for index in
                exporters.into_iter().filter(|&index| index != 0 && name != "default" && name != ASSIGNED)
            {
                if !barrel.file(0).top.exports.contains_key(name)
                    && let Some(step) =
                        self.merged_export(&[Scope::of_file(self.cx, barrel.file(index))], name, meaning)?
                {
                    self.modules.dependencies.extend(barrel.way_to(index));
                    return Ok(Some(step));
                }
            }
            scopes.push(Scope::of_file(self.cx, barrel.file(0)));
        }
        if let Some(step) = self.merged_export(&scopes, name, meaning)? {
            return Ok(Some(step));
        }
        if name == ASSIGNED {
            return Ok(None);
        }
        if let Some(step) = self.through_assignment(&scopes, name, meaning)? {
            return Ok(Some(step));
        }
        self.export_of_last_resort(barrel, &scopes, specifier, name, meaning)
    }

    /// With `export = A`, the module is `A`.
    fn through_assignment(
        &mut self,
        scopes: &[&'t Scope<'t>],
        name: &'t str,
        meaning: Meaning,
    ) -> Lookup<'t, Step<'t>> {
        if name == "default" {
            return self.merged_export(scopes, ASSIGNED, meaning);
        }
        let step = self.merged_export(scopes, ASSIGNED, Meaning::Namespace)?;
        let Some(namespace) = self.finish(step, Meaning::Namespace)? else { return Ok(None) };
        Ok(self.member(namespace, name, meaning)?.map(Step::Found))
    }

    /// Looks through the `export *` of a `declare module`, and at the names that other modules add.
    fn export_of_last_resort(
        &mut self,
        barrel: Option<&'t Barrel>,
        scopes: &[&'t Scope<'t>],
        specifier: &'t str,
        name: &'t str,
        meaning: Meaning,
    ) -> Lookup<'t, Step<'t>> {
        for scope in scopes {
            let Names::Module(block, _) = scope.names else { continue };
            for star in &block.stars {
                if let Some(step) = self.export(scope.file, star, name, meaning)? {
                    return Ok(Some(step));
                }
            }
        }
        let additions = self.module_blocks(&|file, it| file.is_module && it == specifier && !is_relative(it));
        let step = self.merged_export(&additions, name, meaning)?;
        if let (None, Some(barrel)) = (&step, barrel) {
            self.modules.dependencies.extend(barrel.possible_exporters().chain(barrel.files_to_mend()));
            if let Some(broken) = &barrel.broken {
                return self.cx.invalid(&broken.cause);
            }
        }
        Ok(step)
    }

    fn module_blocks(&mut self, is_wanted: &dyn Fn(&Symbols, &str) -> bool) -> Vec<&'t Scope<'t>> {
        let mut scopes = Vec::new();
        for file in self.modules.globals(self.root.file) {
            for (specifier, block) in file.modules.iter().filter(|(specifier, _)| is_wanted(file, specifier))
            {
                scopes.push(Scope::of_file(self.cx, file).child(self.cx, Names::Module(block, specifier)));
                self.depend_on(file);
            }
        }
        scopes
    }

    fn open(&mut self, importer: &'t Symbols, specifier: &str) -> TypeResult<'t, &'t Barrel> {
        let barrel = self.modules.resolve(importer, specifier).and_then(|path| self.modules.read(&path));
        barrel.or_else(|cause| self.cx.invalid(&cause))
    }

    fn read(&mut self, path: &str) -> TypeResult<'t, &'t Symbols> {
        self.modules.read(path).map(|it| it.file(0)).or_else(|cause| self.cx.invalid(&cause))
    }

    fn depend_on(&mut self, file: &'t Symbols) {
        if !std::ptr::eq(file, self.root.file) {
            self.modules.dependencies.insert(&file.path);
        }
    }

    fn global(&mut self, name: &'t str, meaning: Meaning) -> Lookup<'t, Entity<'t>> {
        let utilities = self.read(UTILITIES)?;
        if let (Meaning::Type, [declaration]) = (meaning, utilities.top.declarations(name)) {
            return Ok(Some(Entity::Declared(
                self.cx.keep(&[Declared { declaration, scope: Scope::of_file(self.cx, utilities) }]),
            )));
        }
        if library::category(name).is_some() {
            return Ok(Some(Entity::Library(name)));
        }
        let mut files: Vec<_> = self.modules.globals(self.root.file).iter().map(|it| &**it).collect();
        for path in self.modules.global_files {
            files.push(self.read(path)?);
        }
        // A module that was imported brings its `declare global` along.
        files.extend([self.root.file, self.cx.place.get().0]);
        let (mut seen, mut merged) = (FxHashSet::default(), Vec::new());
        for &file in files
            .iter()
            .filter(|file| file.globals.locals.contains_key(name) || file.globals.exports.contains_key(name))
        {
            if !seen.insert(&*file.path) {
                continue;
            }
            let scope = Scope::of_file(self.cx, file);
            let step = match file.globals.exports.get(name).map(|it| &it.of) {
                Some(Exported::From(import)) => Some(Step::Imported(file, import)),
                _ => self.local(&file.globals, name, meaning, scope)?,
            };
            self.depend_on(file);
            match self.finish(step, meaning)? {
                Some(Entity::Declared(declarations)) => merged.extend(declarations),
                None => {}
                other => return Ok(other),
            }
        }
        if merged.is_empty() {
            // Any of these could come to declare it.
            let own = files
                .iter()
                .filter(|file| !file.globals.locals.is_empty() && !file.path.contains("/node_modules/"));
            own.for_each(|file| self.depend_on(file));
        }
        Ok((!merged.is_empty()).then(|| Entity::Declared(self.cx.keep(&merged))))
    }
}
