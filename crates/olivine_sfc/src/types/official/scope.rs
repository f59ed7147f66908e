//! `resolveTypeReference`: finds what a name stands for, in type parameters, namespaces, imported files and global files.

use rustc_hash::FxHashSet;

use super::found::{Declared, Found, Scope, Scoped};
use super::walk::Walk;
use crate::types::context::{CIRCULAR, TypeResult};
use crate::types::project::files::{is_relative, normalize_path};
use crate::types::syntax::model::{Kind, Parameter, Reference};
use crate::types::syntax::symbols::{Block, Declaration, ExportForm, Exported, Import, Symbols};

/// Where a name leads in one file.
enum Step<'t> {
    Found(Found<'t>),
    Imported(&'t Symbols, &'t Import),
}

/// A name, and whether `typeof` asks for it.
#[derive(Clone, Copy)]
struct Query<'t> {
    name: &'t str,
    is_value: bool,
}

/// The import that a file calls `name`. An `export { name } from` counts as one, and hides all else.
pub(super) fn import_of<'t>(file: &'t Symbols, name: &str) -> Option<&'t Import> {
    match file.top.exports.get(name).map(|it| &it.of) {
        Some(Exported::From(import)) if import.name != "*" => Some(import),
        _ => file
            .top
            .declarations(name)
            .iter()
            .find_map(|it| if let Declaration::Import(it) = it { Some(it) } else { None }),
    }
}

/// `export default class A {}` declares no `A`.
fn is_only_default(block: &Block, name: &str) -> bool {
    let export = block.exports.get("default").filter(|it| it.form == ExportForm::Inline);
    export.is_some_and(|it| matches!(&it.of, Exported::Local(local) if local == name))
}

impl<'t> Scope<'t> {
    /// What `name` is declared as, here or in a scope around this one.
    pub fn declared(&'t self, name: &str, is_value: bool) -> Option<Found<'t>> {
        std::iter::successors(Some(self), |scope| scope.parent).find_map(|scope| match scope.block {
            Some(block) => scope.in_block(block, name, is_value).filter(|_| !is_only_default(block, name)),
            None => {
                scope.arguments.iter().find(|it| it.0 == name && !is_value).map(|it| Found::Type(it.1, None))
            }
        })
    }

    fn in_block(&'t self, block: &'t Block, name: &str, is_value: bool) -> Option<Found<'t>> {
        let (all, marks) = (block.locals.get(name)?, block.marks.get(name).copied().unwrap_or_default());
        // In a global file that is no module, a type has to say `declare`.
        let is_type = !is_value
            && (marks.is_declared_type || self.file.is_module || !std::ptr::eq(block, &self.file.globals));
        let rank = |it: &Declaration| match it {
            Declaration::Variable { .. } | Declaration::Function(_)
                if is_value && marks.is_declared_value =>
            {
                Some(0)
            }
            Declaration::Namespace(_) if is_type => Some(0),
            Declaration::Interface(_) | Declaration::Enum(..) if is_type => Some(1),
            Declaration::Alias(..) | Declaration::Class { .. } if is_type => Some(2),
            _ => None,
        };
        let main = all.iter().filter(|it| rank(it).is_some()).max_by_key(|it| rank(it))?;
        let declared = Declared { main, all, marks, scope: self };
        Some(match main {
            Declaration::Alias(parameters, ty) if parameters.is_empty() => {
                Found::Type(Scoped::new(ty, self), Some(declared))
            }
            Declaration::Variable { ty, .. } => Found::Type(Scoped::new(ty, self), None),
            _ => Found::Declared(declared),
        })
    }

    /// A value only counts where `export` stands before its declaration.
    fn exported(&'t self, Query { name, is_value }: Query) -> Option<Step<'t>> {
        let (block, export) = (self.block?, self.block?.exports.get(name)?);
        let local = match (&export.of, export.form) {
            (_, ExportForm::Implied) => return None,
            (_, ExportForm::Listed) if is_value => return None,
            (Exported::From(import), _) => {
                return (import.name != "*").then_some(Step::Imported(self.file, import));
            }
            (Exported::Local(local), _)
                if let ("default", [Declaration::Synonym(path)]) = (name, block.declarations(local)) =>
            {
                path.plain_name()?
            }
            (Exported::Local(local), _) => local,
        };
        self.in_block(block, local, is_value).map(Step::Found)
    }
}

impl<'t> Walk<'t> {
    /// The declaration that a reference, a `typeof` or an `import()` names.
    pub(super) fn follow(&mut self, origin: Scoped<'t>) -> TypeResult<'t, Option<Found<'t>>> {
        let (reference, is_value, scope) = match &origin.ty.kind {
            Kind::Reference(reference) => (reference, false, origin.scope),
            Kind::TypeOf(reference) => (reference, true, origin.scope),
            Kind::Import(import) => (&import.1, false, self.import(origin.scope.file, &import.0)?),
            _ => return Ok(None),
        };
        let mut found = self.find(scope, Query { name: &reference.name, is_value }, false)?;
        for name in &reference.members {
            let Some(Found::Declared(outer) | Found::Type(_, Some(outer))) = found else { return Ok(None) };
            let Some(Declaration::Namespace(block)) =
                outer.all.iter().find(|it| matches!(it, Declaration::Namespace(_)))
            else {
                return Ok(None);
            };
            let scope = self.cx.arena.alloc(Scope {
                module: None,
                block: Some(block),
                parent: Some(outer.scope),
                ..*outer.scope
            });
            // In a `declare namespace`, every member is visible from outside.
            found = self.find(scope, Query { name, is_value }, !outer.marks.is_declared_type)?;
        }
        Ok(found)
    }

    /// Like [`follow`](Self::follow), for keys and elements. Before Vue 3.5.46, they stay in the scope of `origin`.
    pub(super) fn follow_keys(&mut self, origin: Scoped<'t>) -> TypeResult<'t, Option<Scoped<'t>>> {
        match self.follow(origin)? {
            Some(Found::Type(target, _)) if self.target.scopes_type_arguments() => Ok(Some(target)),
            Some(Found::Type(target, _)) => Ok(Some(origin.part(target.ty))),
            Some(Found::Declared(_)) => {
                self.cx.invalid("This type cannot be worked out to a list at compile time.")
            }
            None => Ok(None),
        }
    }

    /// `declaration` in a scope where its `parameters` stand for the arguments of `reference`.
    pub(super) fn instantiate(
        &self,
        parameters: &'t [Parameter],
        declaration: Scoped<'t>,
        reference: &'t Reference,
        caller: Scoped<'t>,
    ) -> Scoped<'t> {
        if parameters.is_empty() {
            return declaration;
        }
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
            return Scoped { loose_arguments: self.cx.keep(&given), ..declaration };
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
        let arguments = self.cx.keep(arguments);
        self.cx.arena.alloc(Scope {
            block: None,
            arguments,
            parent: Some(parent),
            is_generic: true,
            ..Scope::of_file(parent.file)
        })
    }

    fn find(
        &mut self,
        scope: &'t Scope<'t>,
        query: Query<'t>,
        from_outside: bool,
    ) -> TypeResult<'t, Option<Found<'t>>> {
        let step = self.step(scope, query, from_outside);
        self.finish(step, query)
    }

    fn step(&mut self, scope: &'t Scope<'t>, query: Query<'t>, from_outside: bool) -> Option<Step<'t>> {
        let Query { name, is_value } = query;
        let sees_arguments =
            scope.is_generic && self.target.scopes_type_arguments() && !from_outside && !is_value;
        if sees_arguments && let Some(found) = scope.declared(name, false) {
            return Some(Step::Found(found));
        }
        if let Some(import) = import_of(scope.file, name) {
            return Some(Step::Imported(scope.file, import));
        }
        if from_outside {
            return self.exported(scope, query);
        }
        let file = scope.file;
        let reads_globals =
            self.target.reads_declare_global() && file.is_module && !file.globals.locals.is_empty();
        let global = || {
            reads_globals.then(|| &*self.cx.arena.alloc(Scope::of_file(file)))?.in_block(
                &file.globals,
                name,
                is_value,
            )
        };
        scope.declared(name, is_value).or_else(global).map(Step::Found)
    }

    /// Follows imports from `step` on, in a loop, since a chain of them may be as long as it likes.
    fn finish(
        &mut self,
        mut step: Option<Step<'t>>,
        mut query: Query<'t>,
    ) -> TypeResult<'t, Option<Found<'t>>> {
        let (mut length, mut seen) = (0, FxHashSet::default());
        loop {
            let (importer, import) = match step {
                Some(Step::Found(found)) => return Ok(Some(found)),
                Some(Step::Imported(importer, import)) => (importer, import),
                None if self.modules.global_files.is_empty() => return Ok(None),
                None => return self.deeper(|this| this.find_global(query)),
            };
            length += 1;
            if length > 8 && !seen.insert(std::ptr::from_ref(import)) {
                return self.cx.invalid(CIRCULAR);
            }
            self.cx.spend(1)?;
            let scope = self.import(importer, &import.specifier)?;
            query.name = &import.name;
            step = self.step(scope, query, true);
        }
    }

    fn exported(&mut self, scope: &'t Scope<'t>, query: Query<'t>) -> Option<Step<'t>> {
        let Some(module) = scope.module.filter(|module| module.is_linked() && !query.is_value) else {
            return scope.exported(query);
        };
        let in_file = |index| {
            let scope: &Scope = self.cx.arena.alloc(Scope::of_file(module.file(index)));
            Some((index, scope, scope.exported(query)?))
        };
        let Some((index, scope, step)) = module.exporters(query.name).find_map(in_file) else {
            self.modules.dependencies.extend(module.possible_exporters());
            return None;
        };
        self.modules.dependencies.extend(module.way_to(index));
        match step {
            // Through an `export *`, `export { A as B } from './a'` is read as `export type B = A`.
            Step::Imported(_, import) if !self.target.follows_reexported_types() => Some(Step::Found(
                Found::Type(self.synthetic(Kind::Reference(Reference::to(&import.name)), scope), None),
            )),
            _ => Some(step),
        }
    }

    fn find_global(&mut self, query: Query<'t>) -> TypeResult<'t, Option<Found<'t>>> {
        for path in self.modules.global_files {
            let file =
                self.modules.read(&normalize_path(path)).or_else(|cause| self.cx.invalid(&cause))?.file(0);
            let scope = self.cx.arena.alloc(Scope { block: Some(&file.globals), ..Scope::of_file(file) });
            let mut step = scope.declared(query.name, query.is_value).map(Step::Found);
            if self.target.reads_global_reexports() {
                if let (None, Some(Exported::From(import))) =
                    (&step, file.globals.exports.get(query.name).map(|it| &it.of))
                {
                    step = Some(Step::Imported(file, import));
                }
                for specifier in file.globals.stars.iter().rev() {
                    if step.is_none() {
                        step = self.import(file, specifier).map(|scope| self.exported(scope, query))?;
                    }
                }
            }
            if step.is_some()
                && let Some(found) = self.finish(step, query)?
            {
                self.modules.dependencies.insert(&file.path);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The top scope of the file that `importer` calls `specifier`.
    fn import(&mut self, importer: &'t Symbols, specifier: &'t str) -> TypeResult<'t, &'t Scope<'t>> {
        let key = (std::ptr::from_ref(importer), specifier);
        if let Some(&scope) = self.imported.get(&key) {
            return Ok(scope);
        }
        let path = self.modules.resolve(importer, specifier).or_else(|cause| {
            self.missing_import = Some(specifier);
            self.cx.invalid(&cause)
        })?;
        let is_read = match path.rsplit('.').next() {
            Some("tsx") if is_relative(specifier) => self.target.finds_tsx_types(),
            Some("mts") if !is_relative(specifier) => self.target.reads_mts_types(),
            Some("mts" | "cts") => self.target.finds_mts_and_cts_types(),
            _ => true,
        };
        if !is_read {
            return self.cx.invalid(&format!("This release of Vue cannot read types from {path}."));
        }
        let module = self.modules.read(&path).or_else(|cause| self.cx.invalid(&cause))?;
        let file = module.file(0);
        self.modules.dependencies.insert(&file.path);
        if let Some(broken) = &module.broken {
            self.modules.dependencies.extend(module.files_to_mend());
            return self.cx.invalid(&broken.cause);
        }
        let scope = self.cx.arena.alloc(Scope { module: Some(module), ..Scope::of_file(file) });
        self.imported.insert(key, scope);
        Ok(scope)
    }
}
