//! The types that declarations stand for.

use super::library::{self, Category};
use super::state::Evaluator;
use super::ty::{
    Binding, Declared, Entity, EnumMember, Lazy, Meaning, Names, Scope, Source, Thunk, Ty, address,
};
use crate::types::context::TypeResult;
use crate::types::syntax::model::{Parameter, Reference, Type};
use crate::types::syntax::symbols::Declaration;

/// The members of the enums among `declarations`, each with its value and the scope of that.
pub(super) fn enum_members<'t>(
    declarations: &'t [Declared<'t>],
) -> impl Iterator<Item = (&'t str, &'t Type, &'t Scope<'t>)> {
    declarations.iter().flat_map(|it| {
        let members = if let Declaration::Enum(members, _) = it.declaration { &members[..] } else { &[] };
        members.iter().map(|(name, value)| (name.as_str(), value, it.scope))
    })
}

impl<'t> Evaluator<'t> {
    pub(super) fn named_type(
        &mut self,
        reference: &'t Reference,
        within: Option<&'t str>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        let lazy = self.instance(reference, within, scope)?;
        self.force(lazy)
    }

    fn instance(
        &mut self,
        reference: &'t Reference,
        within: Option<&'t str>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Lazy> {
        if let Some(last) = reference.members.last()
            && let Entity::Declared(outer) =
                self.names.path(reference, reference.members.len(), Meaning::Namespace, within, scope)?
            && let Some((_, value, scope)) = enum_members(outer).find(|(name, ..)| name == last)
        {
            return self.enum_member(value, scope).map(|member| self.types.known(member));
        }
        let entity = self.names.path(reference, 1 + reference.members.len(), Meaning::Type, within, scope)?;
        let arguments: Vec<_> = reference.arguments.iter().map(|ty| self.types.lazy(ty, scope)).collect();
        let arguments = self.cx.keep(&arguments);
        let declarations = match entity {
            Entity::Declared(declarations) => declarations,
            Entity::Parameter(value) => return Ok(value),
            Entity::Library(name) => {
                return self.library_type(name, arguments).map(|ty| self.types.known(ty));
            }
            Entity::Module(..) => return self.cx.invalid("A module is not a type."),
        };
        self.instantiate(declarations, arguments)
    }

    pub(super) fn instantiate(
        &mut self,
        declarations: &'t [Declared<'t>],
        arguments: &'t [Lazy],
    ) -> TypeResult<'t, Lazy> {
        let Declared { declaration, scope } = declarations[0];
        let key = (address(declaration), Some(arguments));
        if let Some(&instance) = self.instances.get(&key) {
            return Ok(instance);
        }
        let thunk = match declaration {
            Declaration::Alias(parameters, body) => {
                Thunk::Written(body, self.bind_all(parameters, arguments, scope)?)
            }
            Declaration::Generic(constraint) => {
                let bound = constraint.as_ref().map_or(Ok(Ty::Unknown), |ty| self.evaluate(ty, scope))?;
                Thunk::Known(self.types.some_subtype(bound))
            }
            Declaration::Enum(..) => {
                let members =
                    enum_members(declarations).map(|(_, value, scope)| self.enum_member(value, scope));
                let members = members.collect::<Result<Vec<_>, _>>()?;
                Thunk::Known(self.types.union(&members)?)
            }
            _ => {
                let arguments = self.with_defaults(declarations[0], arguments);
                Thunk::Known(self.types.object(Source::Instance(declarations, arguments)))
            }
        };
        let instance = self.types.thunk(thunk);
        self.instances.insert(key, instance);
        Ok(instance)
    }

    /// The arguments of an interface or a class, and the defaults of the rest, which `infer` looks into too.
    fn with_defaults(&mut self, of: Declared<'t>, arguments: &'t [Lazy]) -> &'t [Lazy] {
        let (Declaration::Interface(body) | Declaration::Class { instance: body, .. }) = of.declaration
        else {
            return arguments;
        };
        let Ok(scope) = self.bind_all(&body.parameters, arguments, of.scope) else { return arguments };
        let mut values: Vec<_> = scope.arguments().collect();
        values.reverse();
        self.cx.keep(&values)
    }

    pub(super) fn enum_member(&mut self, value: &'t Type, scope: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        let member = EnumMember { id: address(value), value: self.evaluate(value, scope)? };
        Ok(Ty::Member(self.cx.arena.alloc(member)))
    }

    /// A scope in which `parameters` stand for `arguments`, or for their defaults.
    pub(super) fn bind_all(
        &mut self,
        parameters: &'t [Parameter],
        arguments: &[Lazy],
        mut scope: &'t Scope<'t>,
    ) -> TypeResult<'t, &'t Scope<'t>> {
        self.cx.spend(parameters.len())?;
        for (index, Parameter { name, constraint, default }) in parameters.iter().enumerate() {
            let value = match (arguments.get(index), default) {
                (Some(&argument), _) => argument,
                (None, Some(default)) => self.types.lazy(default, scope),
                (None, None) => {
                    return self.cx.invalid(&format!("The type parameter `{name}` is given no argument."));
                }
            };
            scope = scope
                .child(self.cx, Names::Parameter(Binding { name, value, constraint: constraint.as_deref() }));
        }
        Ok(scope)
    }

    fn library_type(&mut self, name: &'t str, arguments: &'t [Lazy]) -> TypeResult<'t, Ty<'t>> {
        match (name, arguments) {
            ("Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize", &[text]) => {
                let text = self.force(text)?;
                self.types.recased(name, text)
            }
            // Vue's way to say "this type, if there is a DOM".
            ("DomType", &[ty]) => self.force(ty),
            ("ExtractPropTypes", &[options]) => Ok(self.types.object(Source::Props(options, false))),
            ("ExtractPublicPropTypes", &[options]) => Ok(self.types.object(Source::Props(options, true))),
            _ => match library::category(name) {
                Some(Category::Text) => Ok(Ty::SomeText(name)),
                Some(Category::Other) => {
                    self.cx.needs_checker(&format!("Reading `{name}` in TypeScript's library"))
                }
                _ => Ok(self.types.library(name, arguments)),
            },
        }
    }

    /// `typeof a.b.c`.
    pub(super) fn named_value(
        &mut self,
        reference: &'t Reference,
        within: Option<&'t str>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        if let ("Symbol", [name]) = (reference.name.as_str(), &*reference.members) {
            return Ok(Ty::Unique(self.cx.arena.alloc_concat_strs_array(["\0Symbol.", name])));
        }
        if reference.name == "undefined" {
            return Ok(Ty::Undefined);
        }
        let mut entity = self.names.path(reference, 1, Meaning::Value, within, scope)?;
        let mut rest = &*reference.members;
        while let [name, others @ ..] = rest
            && let Some(inner) = self.names.member(entity, name, Meaning::Value)?
        {
            (entity, rest) = (inner, others);
        }
        let value = self.value_of(entity, scope)?;
        rest.iter().try_fold(value, |object, name| self.indexed(object, Ty::Text(name)))
    }

    fn value_of(&mut self, entity: Entity<'t>, user: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        let declarations = match entity {
            Entity::Declared(declarations) => declarations,
            Entity::Library(name) if library::category(name) == Some(Category::Object) || name == "Array" => {
                return Ok(self
                    .types
                    .library(self.cx.arena.alloc_concat_strs_array([name, "Constructor"]), &[]));
            }
            _ => return self.cx.needs_checker("Inferring the type of a global or of a whole module"),
        };
        let Declared { declaration, scope } = declarations[0];
        let lazy = match self.instances.get(&(address(declaration), None)) {
            Some(&lazy) => lazy,
            None if let Declaration::Variable { ty, .. } = declaration => self.types.lazy(ty, scope),
            None => {
                let object = self.types.object(Source::Value(declarations));
                self.types.known(object)
            }
        };
        self.instances.insert((address(declaration), None), lazy);
        let ty = self.force(lazy)?;
        let is_narrowed = matches!(declaration, Declaration::Variable { is_narrowed: true, .. });
        if is_narrowed && matches!(ty, Ty::Union(_)) && scope.file.path == user.file.path {
            return self.cx.needs_checker("Narrowing a variable by its value");
        }
        Ok(ty)
    }
}
