//! Finds what a name stands for: in type parameters, namespaces, imported files and global files.

use rustc_hash::FxHashSet;

use super::found::{Found, Scope, Scoped};
use super::walk::{CIRCULAR, Resolution, Walk};
use crate::types::project::add_new;
use crate::types::project::files::is_relative;
use crate::types::syntax::model::{Kind, Parameter, Reference};
use crate::types::syntax::outline::{Import, Outline, Space};

/// Where a name leads in one file.
enum Step<'t> {
    Found(Found<'t>),
    Imported(&'t Outline, &'t Import),
}

/// One name being looked for.
#[derive(Clone, Copy)]
struct Query<'t> {
    name: &'t str,
    space: Space,
    /// The reference that asks, for errors.
    origin: Scoped<'t>,
}

impl<'t> Walk<'t> {
    /// The declaration that a reference, a `typeof` or an `import()` names.
    pub(super) fn follow(&mut self, origin: Scoped<'t>) -> Resolution<Option<Scoped<'t>>> {
        let (reference, space, scope) = match &origin.ty.kind {
            Kind::Reference(reference) => (reference, Space::Type, origin.scope),
            Kind::TypeOf(reference) => (reference, Space::Value, origin.scope),
            Kind::Import(import) => {
                (&import.1, Space::Type, self.import(origin.scope.file, &import.0, origin)?)
            }
            _ => return Ok(None),
        };
        let mut found = self.find(scope, Query { name: &reference.name, space, origin }, false)?;
        for name in &reference.members {
            let Some(Found { ty: Scoped { scope: outer, .. }, namespace: Some(block), .. }) = found else {
                return Ok(None);
            };
            let scope =
                self.arena.alloc(Scope { module: None, block: Some(block), parent: Some(outer), ..*outer });
            found = self.find(scope, Query { name, space, origin }, !block.is_ambient)?;
        }
        Ok(found.map(|found| found.ty))
    }

    /// Like [`follow`](Self::follow), for keys and elements. Before Vue 3.5.46, they stay in the scope of `origin`.
    pub(super) fn follow_keys(&mut self, origin: Scoped<'t>) -> Resolution<Option<Scoped<'t>>> {
        let moves = self.target.scopes_type_arguments();
        Ok(self.follow(origin)?.map(|target| if moves { target } else { origin.part(target.ty) }))
    }

    /// `declaration` in a scope where its type parameters stand for the arguments of `reference`.
    pub(super) fn instantiate(
        &self,
        declaration: Scoped<'t>,
        reference: &'t Reference,
        caller: Scoped<'t>,
    ) -> Scoped<'t> {
        let parameters: &[Parameter] = match &declaration.ty.kind {
            Kind::GenericAlias(parameters, _) => parameters,
            Kind::Interface(interface) if !interface.parameters.is_empty() => &interface.parameters,
            _ => return declaration,
        };
        if !self.target.scopes_type_arguments() {
            // An argument that is on its way already wins over a new one of the same name.
            let argument = |(at, it): (usize, &'t Parameter)| {
                let passed = caller.loose_argument(Some(&it.name)).map(|it| it.ty);
                Some((&*it.name, passed.or(reference.arguments.get(at))?))
            };
            let is_applied = !reference.arguments.is_empty()
                && self.target.has_type_arguments()
                && matches!(caller.ty.kind, Kind::Reference(_));
            let given: Vec<_> =
                parameters.iter().enumerate().filter(|_| is_applied).filter_map(argument).collect();
            return Scoped { loose_arguments: self.arena.alloc_slice_copy(&given), ..declaration };
        }
        let given = parameters.iter().zip(&reference.arguments);
        let given: Vec<_> =
            given.map(|(parameter, ty)| (&*parameter.name, Scoped::new(ty, caller.scope))).collect();
        let mut scope = self.bind(declaration.scope, &given);
        // A default sees the parameters before it.
        for parameter in &parameters[given.len()..] {
            if let Some(ty) = &parameter.default {
                scope = self.bind(scope, &[(&parameter.name, Scoped::new(ty, scope))]);
            }
        }
        Scoped { scope, ..declaration }
    }

    pub(super) fn bind(&self, parent: &'t Scope<'t>, arguments: &[(&'t str, Scoped<'t>)]) -> &'t Scope<'t> {
        let arguments = self.arena.alloc_slice_copy(arguments);
        let file = parent.file;
        self.arena.alloc(Scope {
            file,
            module: None,
            block: None,
            arguments,
            parent: Some(parent),
            is_generic: true,
        })
    }

    fn find(
        &mut self,
        scope: &'t Scope<'t>,
        query: Query<'t>,
        from_outside: bool,
    ) -> Resolution<Option<Found<'t>>> {
        let step = self.step(scope, query, from_outside);
        self.finish(step, query)
    }

    fn step(&mut self, scope: &'t Scope<'t>, query: Query<'t>, from_outside: bool) -> Option<Step<'t>> {
        let Query { name, space, .. } = query;
        if scope.is_generic
            && self.target.scopes_type_arguments()
            && !from_outside
            && space == Space::Type
            && let Some(found) = scope.declared(name, space)
        {
            return Some(Step::Found(found));
        }
        if let Some(import) = scope.file.imports.get(name) {
            return Some(Step::Imported(scope.file, import));
        }
        if from_outside {
            return self.exported(scope, query);
        }
        scope
            .declared(name, space)
            .filter(|it| !it.is_global || self.target.reads_declare_global())
            .map(Step::Found)
    }

    /// Follows imports from `step` on, in a loop, since a chain of them may be as long as it likes.
    fn finish(&mut self, mut step: Option<Step<'t>>, mut query: Query<'t>) -> Resolution<Option<Found<'t>>> {
        let (mut length, mut seen) = (0, FxHashSet::default());
        loop {
            let (importer, import) = match step {
                Some(Step::Found(found)) => return Ok(Some(found)),
                Some(Step::Imported(importer, import)) => (importer, import),
                None if self.global_files.is_empty() => return Ok(None),
                None => return self.nested(query.origin, |this| this.find_global(query)),
            };
            length += 1;
            if length > 8 && !seen.insert(std::ptr::from_ref(import)) {
                return Err(self.failure(CIRCULAR, query.origin));
            }
            self.spend(1, query.origin)?;
            let scope = self.import(importer, &import.specifier, query.origin)?;
            query.name = &import.name;
            step = self.step(scope, query, true);
        }
    }

    fn exported(&mut self, mut scope: &'t Scope<'t>, query: Query<'t>) -> Option<Step<'t>> {
        if let Some(module) = scope.module.filter(|module| module.is_linked() && query.space == Space::Type) {
            let Some(exporter) = module.exporters(query.name).next() else {
                self.dependencies.extend(module.possible_exporters());
                return None;
            };
            self.dependencies.extend(module.way_to(exporter));
            scope = self.arena.alloc(Scope::of_file(module.file(exporter)));
        }
        let block = scope.block?;
        let index = match query.space {
            Space::Value => *block.exported_values.get(query.name)?,
            Space::Type => match block.exported_types.get(query.name)?.declaration {
                Some(index) => index,
                None if self.target.follows_reexported_types() => {
                    return Some(Step::Imported(scope.file, &scope.file.imports[query.name]));
                }
                // Through an `export *`, `export { A as B } from './a'` is read as `export type B = A`.
                None => {
                    let name = scope.file.imports[query.name].name.clone();
                    let kind = Kind::Reference(Reference {
                        name,
                        members: Box::default(),
                        arguments: Box::default(),
                    });
                    let ty = self.synthetic(kind, Scoped::new(query.origin.ty, scope));
                    return Some(Step::Found(Found { ty, namespace: None, is_global: false }));
                }
            },
        };
        Some(Step::Found(Found::new(&block.declarations[index], scope)))
    }

    fn find_global(&mut self, query: Query<'t>) -> Resolution<Option<Found<'t>>> {
        for path in self.global_files {
            let file = self.cache.global_file(path).map_err(|cause| self.failure(&cause, query.origin))?;
            let file: &'t Outline = self.store.outlines.alloc(file);
            let mut found = self.arena.alloc(Scope::of_file(file)).declared(query.name, query.space);
            let reads_exports = self.target.reads_global_reexports();
            if let (None, Some(import), true) = (&found, file.global_imports.get(query.name), reads_exports) {
                found = self.finish(Some(Step::Imported(file, import)), query)?;
            }
            for specifier in file.stars.iter().rev() {
                if found.is_none() && reads_exports {
                    let scope = self.import(file, specifier, query.origin)?;
                    found = match self.exported(scope, query) {
                        None => None,
                        step => self.finish(step, query)?,
                    };
                }
            }
            if found.is_some() {
                self.dependencies.insert(&file.path);
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The top scope of the file that `importer` calls `specifier`.
    fn import(
        &mut self,
        importer: &'t Outline,
        specifier: &'t str,
        origin: Scoped<'t>,
    ) -> Resolution<&'t Scope<'t>> {
        let key = (std::ptr::from_ref(importer), specifier);
        if let Some(&scope) = self.imported.get(&key) {
            return Ok(scope);
        }
        let path = self
            .cache
            .resolve(&importer.path, specifier, &self.root.file.path, &mut self.configs)
            .map_err(|cause| {
                self.missing_import = Some(specifier);
                self.failure(&cause, origin)
            })?;
        let is_read = match path.rsplit('.').next() {
            Some("tsx") if is_relative(specifier) => self.target.finds_tsx_types(),
            Some("mts") if !is_relative(specifier) => self.target.reads_mts_types(),
            Some("mts" | "cts") => self.target.finds_mts_and_cts_types(),
            _ => true,
        };
        if !is_read {
            return Err(self.failure(&format!("This release of Vue cannot read types from {path}."), origin));
        }
        let module = self.cache.outline(&path).map(|module| &**self.store.outline_barrels.alloc(module));
        add_new(&mut self.configs, module.iter().flat_map(|it| &it.configs));
        let module = match module.map(|module| (module, &module.broken)) {
            Ok((module, None)) => module,
            // The user will mend that file, and expects this one to be compiled again.
            Ok((module, Some(broken))) => {
                self.dependencies.extend([&*module.file(0).path].into_iter().chain(module.files_to_mend()));
                return Err(self.failure(&broken.cause, origin));
            }
            Err(cause) => {
                self.dependencies.insert(self.arena.alloc_str(&path));
                return Err(self.failure(&cause, origin));
            }
        };
        let file = module.file(0);
        self.dependencies.insert(&file.path);
        let scope = self.arena.alloc(Scope { module: Some(module), ..Scope::of_file(file) });
        self.imported.insert(key, scope);
        Ok(scope)
    }
}
