//! Finds what a name stands for: in type parameters, namespaces, imported files and global files.

use olivine_base::Span;

use super::cache::Module;
use super::syntax::{Block, Declaration, Import, Kind, Parameter, Reference, Space, Type, TypeFile};
use super::{Failure, Resolution, Resolver};

/// The names that a type can see.
#[derive(Clone, Copy)]
pub(super) struct Scope<'t> {
    pub file: &'t TypeFile,
    /// Set at the top of an imported file.
    module: Option<&'t Module>,
    block: Option<&'t Block>,
    arguments: &'t [(&'t str, Scoped<'t>)],
    parent: Option<&'t Scope<'t>>,
    /// Whether this scope or one around it binds type parameters.
    pub is_generic: bool,
}

impl<'t> Scope<'t> {
    pub fn of_file(file: &'t TypeFile) -> Self {
        Self { file, module: None, block: Some(&file.top), arguments: &[], parent: None, is_generic: false }
    }

    /// What `name` is declared as, here or in a scope around this one.
    pub fn declared(&'t self, name: &str, space: Space) -> Option<Found<'t>> {
        std::iter::successors(Some(self), |scope| scope.parent).find_map(|scope| match scope.block {
            Some(block) => Some(Found::new(block.local(name, space)?, scope)),
            None if space == Space::Value => None,
            None => {
                let &(_, ty) = scope.arguments.iter().find(|(parameter, _)| *parameter == name)?;
                Some(Found { ty, namespace: None })
            }
        })
    }
}

/// A type with the scope that its names are read in.
#[derive(Clone, Copy)]
pub(super) struct Scoped<'t> {
    pub ty: &'t Type,
    pub scope: &'t Scope<'t>,
}

impl<'t> Scoped<'t> {
    /// A part of this type, which sees the same names.
    pub fn part(self, ty: &'t Type) -> Self {
        Self { ty, ..self }
    }
}

pub(super) struct Found<'t> {
    pub ty: Scoped<'t>,
    namespace: Option<&'t Block>,
}

impl<'t> Found<'t> {
    fn new(declaration: &'t Declaration, scope: &'t Scope<'t>) -> Self {
        Self { ty: Scoped { ty: &declaration.ty, scope }, namespace: declaration.namespace.as_deref() }
    }
}

/// One name being looked for.
#[derive(Clone, Copy)]
struct Query<'t> {
    name: &'t str,
    space: Space,
    /// The reference that asks, for errors.
    origin: Scoped<'t>,
}

impl<'t> Resolver<'t> {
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
            let Some(Found { ty: Scoped { scope: outer, .. }, namespace: Some(block) }) = found else {
                return Ok(None);
            };
            let scope =
                self.arena.alloc(Scope { module: None, block: Some(block), parent: Some(outer), ..*outer });
            found = self.find(scope, Query { name, space, origin }, !block.is_ambient)?;
        }
        Ok(found.map(|found| found.ty))
    }

    /// `declaration` in a scope where its type parameters stand for the arguments of `reference`.
    pub(super) fn instantiate(
        &self,
        declaration: Scoped<'t>,
        reference: &'t Reference,
        caller: &'t Scope<'t>,
    ) -> Scoped<'t> {
        let parameters: &[Parameter] = match &declaration.ty.kind {
            Kind::GenericAlias(parameters, _) => parameters,
            Kind::Interface(interface) if !interface.parameters.is_empty() => &interface.parameters,
            _ => return declaration,
        };
        let given = parameters.iter().zip(&reference.arguments);
        let given: Vec<_> =
            given.map(|(parameter, ty)| (&*parameter.name, Scoped { ty, scope: caller })).collect();
        let mut scope = self.bind(declaration.scope, &given);
        // A default sees the parameters before it.
        for parameter in &parameters[given.len()..] {
            if let Some(ty) = &parameter.default {
                scope = self.bind(scope, &[(&parameter.name, Scoped { ty, scope })]);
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
        let Query { name, space, .. } = query;
        if scope.is_generic
            && !from_outside
            && space == Space::Type
            && let Some(found) = scope.declared(name, space)
        {
            return Ok(Some(found));
        }
        if let Some(import) = scope.file.imports.get(name) {
            return self.find_imported(scope.file, import, query);
        }
        let found = match from_outside {
            true => self.find_exported(scope, query)?,
            false => scope.declared(name, space),
        };
        match found {
            Some(found) => Ok(Some(found)),
            None => self.find_global(query),
        }
    }

    fn find_imported(
        &mut self,
        importer: &'t TypeFile,
        import: &'t Import,
        query: Query<'t>,
    ) -> Resolution<Option<Found<'t>>> {
        let scope = self.import(importer, &import.specifier, query.origin)?;
        self.nested(query.origin, |this| this.find(scope, Query { name: &import.name, ..query }, true))
    }

    fn find_exported(&mut self, mut scope: &'t Scope<'t>, query: Query<'t>) -> Resolution<Option<Found<'t>>> {
        if let Some(module) =
            scope.module.filter(|module| module.files.len() > 1 && query.space == Space::Type)
        {
            let Some(&exporter) = module.exporters.get(query.name) else {
                // Any of the files could come to export it.
                self.dependencies.extend(module.files.iter().map(|(file, _)| &*file.path));
                return Ok(None);
            };
            let mut index = exporter;
            while index != 0 {
                self.dependencies.insert(&module.files[index].0.path);
                index = module.files[index].1;
            }
            scope = self.arena.alloc(Scope::of_file(&module.files[exporter].0));
        }
        let Some(block) = scope.block else { return Ok(None) };
        let index = match query.space {
            Space::Value => block.exported_values.get(query.name).copied(),
            Space::Type => match block.exported_types.get(query.name).map(|export| export.declaration) {
                Some(None) => return self.find_imported(scope.file, &scope.file.imports[query.name], query),
                index => index.flatten(),
            },
        };
        Ok(index.map(|index| Found::new(&block.declarations[index], scope)))
    }

    fn find_global(&mut self, query: Query<'t>) -> Resolution<Option<Found<'t>>> {
        for path in self.global_files {
            let file = self.cache.global_file(path).map_err(|cause| self.failure(&cause, query.origin))?;
            let file: &'t TypeFile = self.held.files.alloc(file);
            let mut found = self.arena.alloc(Scope::of_file(file)).declared(query.name, query.space);
            if let (None, Some(import)) = (&found, file.global_imports.get(query.name)) {
                found = self.find_imported(file, import, query)?;
            }
            for specifier in file.stars.iter().rev() {
                if found.is_none() {
                    let scope = self.import(file, specifier, query.origin)?;
                    found = self.find_exported(scope, query)?;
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
        importer: &'t TypeFile,
        specifier: &'t str,
        origin: Scoped<'t>,
    ) -> Resolution<&'t Scope<'t>> {
        let key = (std::ptr::from_ref(importer), specifier);
        if let Some(&scope) = self.imported.get(&key) {
            return Ok(scope);
        }
        let path = self
            .cache
            .resolve(&importer.path, specifier, &self.root.file.path)
            .map_err(|cause| self.failure(&cause, origin))?;
        let module: &'t Module = match self.cache.module(&path) {
            Ok(module) => self.held.modules.alloc(module),
            Err(cause) => {
                // The user will mend that file, and expects this one to be compiled again.
                self.dependencies.insert(self.arena.alloc_str(&path));
                return Err(self.failure(&cause, origin));
            }
        };
        let file = &module.files[0].0;
        self.dependencies.insert(&file.path);
        let scope = self.arena.alloc(Scope { module: Some(module), ..Scope::of_file(file) });
        self.imported.insert(key, scope);
        Ok(scope)
    }

    pub(super) fn failure(&self, message: &str, at: Scoped<'t>) -> Failure {
        self.failure_at(message, at.ty.span, at.scope)
    }

    pub(super) fn failure_at(&self, message: &str, span: Span, scope: &Scope) -> Failure {
        let is_local = std::ptr::eq(scope.file, self.root.file);
        Failure {
            message: message.into(),
            span,
            path: (!is_local).then(|| scope.file.path.clone()),
            is_limit: false,
        }
    }
}
