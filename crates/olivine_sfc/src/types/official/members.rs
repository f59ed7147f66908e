//! `resolveTypeElements` and `resolveIndexType`: which properties and call signatures a type has.

use std::rc::Rc;

use indexmap::map::Entry;
use olivine_base::Fix;
use rustc_hash::{FxHashMap, FxHashSet};

use super::found::{Declared, Found, Members, Property, Scope, Scoped, Value};
use super::scope::import_of;
use super::walk::Walk;
use crate::types::context::{ErrorKind, TypeError, TypeResult};
use crate::types::syntax::model::{self, Form, Keyword, Kind, Mapped, Member, Reference, Type};
use crate::types::syntax::symbols::Declaration;

const NO_MEMBERS: &str = "The members of this kind of type cannot be worked out at compile time.";

impl<'t> Walk<'t> {
    pub(super) fn members(&mut self, of: Scoped<'t>) -> TypeResult<'t, Rc<Members<'t>>> {
        match of.ty.kind {
            Kind::Reference(_) => self.nested(of, |this| this.find_members(of)),
            _ => self.remembered(std::ptr::from_ref(of.ty).cast(), of, Self::find_members),
        }
    }

    fn remembered(
        &mut self,
        key: *const (),
        of: Scoped<'t>,
        find: impl FnOnce(&mut Self, Scoped<'t>) -> TypeResult<'t, Rc<Members<'t>>>,
    ) -> TypeResult<'t, Rc<Members<'t>>> {
        let is_reusable = !of.scope.is_generic && of.loose_arguments.is_empty();
        if is_reusable && let Some(members) = self.known_members.get(&key) {
            return Ok(Rc::clone(members));
        }
        let members = self.nested(of, |this| find(this, of))?;
        if is_reusable {
            self.known_members.insert(key, Rc::clone(&members));
        }
        Ok(members)
    }

    fn find_members(&mut self, of: Scoped<'t>) -> TypeResult<'t, Rc<Members<'t>>> {
        let is_ignored = of.ty.is_ignored && self.target.ignores_any_marked_type();
        match &of.ty.kind {
            Kind::Union(parts) | Kind::Intersection(parts)
                if !is_ignored || self.target.ignores_only_first_part() =>
            {
                // A comment before `A & B` is meant for `A`.
                let parts = parts[usize::from(is_ignored)..].iter().map(|part| of.part(part));
                self.merge(parts, matches!(of.ty.kind, Kind::Intersection(_)))
            }
            _ if is_ignored => Ok(Rc::default()),
            Kind::Object(list) => {
                let mut members = Members::default();
                self.add_own_members(&mut members, list, of)?;
                Ok(Rc::new(members))
            }
            Kind::Parenthesized(inner) => self.members(of.part(inner)),
            Kind::Function(signature) => {
                Ok(Rc::new(Members { calls: vec![signature], ..Members::default() }))
            }
            Kind::Mapped(mapped) => self.mapped_members(mapped, of).map(Rc::new),
            Kind::Indexed(indexed) => {
                let values = self.indexed(indexed, of)?;
                let written = |value| match value {
                    Value::Written(ty) => Ok(ty),
                    _ => self.cx.invalid("Several types declare this property."),
                };
                let types = values.into_iter().map(written).collect::<Result<Vec<_>, _>>()?;
                self.merge(types.into_iter(), false)
            }
            Kind::Reference(reference) | Kind::TypeOf(reference) => self.named_members(reference, of),
            Kind::Import(import) => self.named_members(&import.1, of),
            _ => self.cx.invalid(NO_MEMBERS),
        }
    }

    fn named_members(&mut self, reference: &'t Reference, of: Scoped<'t>) -> TypeResult<'t, Rc<Members<'t>>> {
        let name = reference.plain_name().unwrap_or_default();
        let argument = reference.arguments.first().map(|argument| of.part(argument));
        if let ("ExtractPropTypes" | "ExtractPublicPropTypes", Some(argument)) = (name, argument) {
            let is_vues = match &of.ty.kind {
                Kind::Import(import) => import.0 == "vue" && name == "ExtractPropTypes",
                _ => import_of(of.scope.file, name).is_some_and(|import| import.specifier == "vue"),
            };
            if is_vues {
                return self.members_of_prop_options(argument).map(Rc::new);
            }
        }
        match self.follow(of)? {
            Some(Found::Type(target, _)) => return self.members(target),
            Some(Found::Declared(declared)) => return self.declared_members(declared, reference, of),
            None => {}
        }
        if let Some(argument) = of.loose_argument(reference.plain_name()) {
            return self.members(argument);
        }
        let argument = argument.filter(|_| matches!(of.ty.kind, Kind::Reference(_)));
        match (name, argument, reference.arguments.get(1)) {
            ("Readonly", Some(argument), _) => return self.members(argument),
            ("Partial" | "Required", Some(argument), _) => {
                let mut members = self.copy_of_members(argument)?;
                members.properties.values_mut().for_each(|property| property.is_optional = name == "Partial");
                return Ok(Rc::new(members));
            }
            ("Pick", Some(argument), Some(keys)) => {
                let all = self.members(argument)?;
                let absent = Property::new(Value::Missing, true);
                let pick = |key| (key, all.properties.get(key).copied().unwrap_or(absent));
                let properties = self.keys(of.part(keys))?.into_iter().map(pick).collect();
                return Ok(Rc::new(Members { properties, calls: all.calls.clone() }));
            }
            ("Omit", Some(argument), Some(keys)) => {
                let mut members = self.copy_of_members(argument)?;
                let omitted: FxHashSet<_> = self.keys(of.part(keys))?.into_iter().collect();
                members.properties.retain(|key, _| !omitted.contains(key));
                return Ok(Rc::new(members));
            }
            ("ReturnType", Some(argument), _) => {
                if let Some(returns) = self.return_type(argument)? {
                    return self.members(Scoped::new(returns, of.scope));
                }
            }
            _ => {}
        }
        let message = format!(
            "Cannot resolve the type `{}`: it is neither declared, imported, nor a utility type that Vue supports.",
            reference.members.last().unwrap_or(&reference.name)
        );
        self.cx.invalid(&message)
    }

    fn copy_of_members(&mut self, of: Scoped<'t>) -> TypeResult<'t, Members<'t>> {
        let members = self.members(of)?;
        self.cx.spend(members.properties.len())?;
        Ok(Rc::unwrap_or_clone(members))
    }

    fn return_type(&mut self, function: Scoped<'t>) -> TypeResult<'t, Option<&'t Type>> {
        Ok(match self.follow(function)?.unwrap_or(Found::Type(function, None)) {
            Found::Type(Scoped { ty: Type { kind: Kind::Function(signature), .. }, .. }, _)
            | Found::Declared(Declared { main: Declaration::Function(signature), .. }) => {
                signature.returns.as_ref()
            }
            _ => None,
        })
    }

    fn add_own_members(
        &mut self,
        members: &mut Members<'t>,
        list: &'t [Member],
        of: Scoped<'t>,
    ) -> TypeResult<'t, ()> {
        self.cx.spend(list.len())?;
        members.properties.reserve(list.len());
        // Loose arguments are read in the component, wherever they were written.
        let arguments: Vec<_> =
            of.loose_arguments.iter().map(|&(name, ty)| (name, Scoped::new(ty, self.root))).collect();
        let of = if arguments.is_empty() { of } else { Scoped::new(of.ty, self.bind(of.scope, &arguments)) };
        for member in list {
            match member {
                Member::Property(property) => {
                    let Some(name) = property.key.name() else {
                        self.cx.place.set((of.scope.file, property.key_span));
                        return self.cx.invalid("A type that a macro uses cannot have a computed key.");
                    };
                    // Indexing a type by the name of a method gives what the method returns.
                    let ty = match (&property.ty, property.form) {
                        (Some(Type { kind: Kind::Function(method), .. }), Form::Method) => {
                            method.returns.as_ref()
                        }
                        (ty, form) => ty.as_ref().filter(|_| form != Form::Setter),
                    };
                    let value = ty.map_or(Value::Missing, |ty| Value::Written(of.part(ty)));
                    let model::Property { is_optional, form, is_ignored, .. } = *property;
                    let is_method = form != Form::Field;
                    members.properties.insert(
                        name,
                        Property { is_method, is_ignored, ..Property::new(value, is_optional) },
                    );
                }
                Member::Call(signature) => members.calls.push(signature),
                _ => {}
            }
        }
        Ok(())
    }

    fn declared_members(
        &mut self,
        declared: Declared<'t>,
        reference: &'t Reference,
        of: Scoped<'t>,
    ) -> TypeResult<'t, Rc<Members<'t>>> {
        let (parameters, ty) = match declared.main {
            _ if declared.marks.is_ignored && self.target.ignores_any_marked_type() => {
                return Ok(Rc::default());
            }
            Declaration::Alias(parameters, body) => (parameters, body),
            _ if let Some(first) = declared.interfaces().next() => (&first.parameters, of.ty),
            _ => return self.cx.invalid(NO_MEMBERS),
        };
        let instance = self.instantiate(parameters, Scoped::new(ty, declared.scope), reference, of);
        match declared.main {
            Declaration::Alias(..) => self.members(instance),
            _ => self.remembered(declared.all.as_ptr().cast(), instance, |this, of| {
                this.interface_members(declared, of).map(Rc::new)
            }),
        }
    }

    /// Of several declarations, only the first has its bases read.
    fn interface_members(&mut self, declared: Declared<'t>, of: Scoped<'t>) -> TypeResult<'t, Members<'t>> {
        let mut members = Members::default();
        declared.interfaces().try_for_each(|it| self.add_own_members(&mut members, &it.members, of))?;
        for base in declared.interfaces().take(1).flat_map(|it| &it.extends).filter(|base| !base.is_ignored) {
            match self.members(Scoped::new(base, of.scope)) {
                Ok(inherited) => {
                    self.cx.spend(inherited.properties.len() + inherited.calls.len())?;
                    members.properties.reserve(inherited.properties.len());
                    for (&name, &property) in &inherited.properties {
                        members.properties.entry(name).or_insert(property);
                    }
                    members
                        .calls
                        .extend(inherited.calls.iter().filter(|_| self.target.inherits_event_signatures()));
                }
                Err(error) if error.kind == ErrorKind::Limit => return Err(error),
                Err(_) if self.is_inferring && self.target.skips_unresolved_base_of_prop() => {}
                Err(_) if self.skips_unresolved_parts => {}
                Err(error) => {
                    return Err(Box::new(TypeError {
                        file: of.scope.file,
                        span: base.span,
                        is_in_base: true,
                        ..*error
                    }));
                }
            }
        }
        let is_inferring = self.is_inferring;
        for base in declared
            .interfaces()
            .skip(1)
            .flat_map(|it| &it.extends)
            .filter(|base| !base.is_ignored && !is_inferring)
        {
            let Ok(inherited) = self.members(Scoped::new(base, of.scope)) else { continue };
            self.cx.spend(inherited.properties.len() + inherited.calls.len())?;
            let adds = !inherited.calls.is_empty()
                || inherited.properties.keys().any(|name| !members.properties.contains_key(name));
            if adds && self.target.fixes(Fix::PROP_NOT_DECLARED, self.asked) {
                for (&name, &property) in &inherited.properties {
                    members.properties.entry(name).or_insert(property);
                }
                members.calls.extend(&inherited.calls);
            }
        }
        Ok(members)
    }

    fn mapped_members(&mut self, mapped: &'t Mapped, of: Scoped<'t>) -> TypeResult<'t, Members<'t>> {
        let constraint = Scoped::new(&mapped.constraint, of.scope);
        let renamed = mapped.renamed.as_ref().filter(|_| self.target.renames_mapped_keys()).map(|ty| {
            let mut arguments = vec![(&*mapped.key, constraint)];
            arguments.extend(of.loose_arguments.iter().map(|&(name, ty)| (name, Scoped::new(ty, self.root))));
            Scoped::new(ty, self.bind(of.scope, &arguments))
        });
        let mut members = Members::default();
        for key in self.keys(renamed.unwrap_or(constraint))? {
            let scope = match renamed {
                Some(renamed) => renamed.scope,
                None if !self.target.scopes_type_arguments() => of.scope,
                None => self.bind(
                    of.scope,
                    &[(&mapped.key, self.synthetic(Kind::Literal(key.into(), Keyword::String), of.scope))],
                ),
            };
            let value =
                mapped.value.as_ref().map_or(Value::Missing, |ty| Value::Written(Scoped::new(ty, scope)));
            members.properties.insert(key, Property::new(value, mapped.optional.is_some()));
        }
        Ok(members)
    }

    /// A type that is written nowhere, and stands in for the one that is being resolved.
    pub(super) fn synthetic(&self, kind: Kind, scope: &'t Scope<'t>) -> Scoped<'t> {
        Scoped::new(
            self.modules.store.types.alloc(Type { kind, span: self.cx.place.get().1, is_ignored: false }),
            scope,
        )
    }

    fn merge(
        &mut self,
        parts: impl Iterator<Item = Scoped<'t>>,
        is_intersection: bool,
    ) -> TypeResult<'t, Rc<Members<'t>>> {
        let mut merged = Members::default();
        let mut shared: FxHashMap<usize, Vec<Property>> = FxHashMap::default();
        let mut part_count = 0;
        for part in parts {
            part_count += 1;
            let members = match self.members(part) {
                Err(_) if self.skips_unresolved_parts && !self.is_inferring => continue,
                members => members?,
            };
            self.cx.spend(members.properties.len() + members.calls.len())?;
            merged.calls.extend(&members.calls);
            for (&name, &property) in &members.properties {
                match merged.properties.entry(name) {
                    Entry::Vacant(entry) => drop(entry.insert(property)),
                    Entry::Occupied(first) => {
                        shared.entry(first.index()).or_insert_with(|| vec![*first.get()]).push(property);
                    }
                }
            }
        }
        if !is_intersection && part_count > 1 {
            merged.properties.values_mut().for_each(|property| property.may_be_absent = true);
        }
        for (index, parts) in shared {
            let value = Value::Merged { parts: self.cx.keep(&parts), is_intersection };
            merged.properties[index] = Property::new(value, parts.iter().any(|part| part.is_optional));
            merged.properties[index].may_be_absent = match is_intersection {
                true => parts.iter().all(|part| part.may_be_absent),
                false => parts.len() < part_count || parts.iter().any(|part| part.may_be_absent),
            };
        }
        Ok(Rc::new(merged))
    }

    /// The types that `Object[Index]` stands for.
    pub(super) fn indexed(
        &mut self,
        (object, index): &'t (Type, Type),
        of: Scoped<'t>,
    ) -> TypeResult<'t, Vec<Value<'t>>> {
        let of = of.without_loose_arguments();
        let keys = match index.kind {
            Kind::Keyword(Keyword::Number) => return self.element_types(of.part(object)),
            Kind::Keyword(Keyword::String) => None,
            _ => Some(self.keys(of.part(index))?),
        };
        let members = self.members(of.part(object))?;
        let keys = keys.unwrap_or_else(|| members.properties.keys().copied().collect());
        let values = keys.iter().filter_map(|key| Some(members.properties.get(key)?.value));
        Ok(values.filter(|value| !matches!(value, Value::Missing)).collect())
    }

    fn element_types(&mut self, of: Scoped<'t>) -> TypeResult<'t, Vec<Value<'t>>> {
        let elements = match &of.ty.kind {
            Kind::Array(element) => std::slice::from_ref(&**element),
            Kind::Tuple(elements) => elements,
            Kind::Reference(array) if array.plain_name() == Some("Array") && !array.arguments.is_empty() => {
                &array.arguments
            }
            kind => {
                let target = if matches!(kind, Kind::Reference(_)) { self.follow_keys(of)? } else { None };
                let Some(target) = target else {
                    return self.cx.invalid("Only an array or a tuple can be indexed by `number`.");
                };
                return self.nested(of, |this| this.element_types(target));
            }
        };
        // `[a?: boolean]` is seen through, and `[boolean?]` is not.
        let unlabelled = |it: &'t Type| match &it.kind {
            Kind::Optional(inner) if inner.span.start != it.span.start => inner,
            _ => it,
        };
        Ok(elements.iter().map(|it| Value::Written(of.part(unlabelled(it)))).collect())
    }
}
