//! Mapped types.

use indexmap::map::Entry;

use super::library::{Category, category};
use super::state::Evaluator;
use super::ty::{Arity, Binding, Element, Entity, Lazy, Meaning, Property, Scope, Shape, Source, Thunk, Ty};
use crate::types::context::TypeResult;
use crate::types::syntax::model::{Kind, Mapped, Type};
use crate::types::syntax::symbols::Declaration;

/// `T`, if the type is `keyof T`.
fn operand(ty: &Type) -> Option<&Type> {
    if let Kind::KeyOf(operand) = &ty.without_parentheses().kind { Some(operand) } else { None }
}

impl<'t> Evaluator<'t> {
    /// Over the keys of a type parameter, a mapped type keeps unions, primitives and arrays what they are.
    pub(super) fn mapped(&mut self, mapped: &'t Mapped, scope: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        let Some(Binding { name, value, constraint }) =
            operand(&mapped.constraint).and_then(|it| scope.parameter(it))
        else {
            return Ok(self.types.object(Source::Mapped(mapped, scope)));
        };
        let argument = self.force(value).and_then(|it| self.inhabited(it))?;
        self.distribute(argument, &|this, member| {
            let scope = this.types.bind(scope, name, constraint, member);
            match member {
                Ty::Generic(&bound) if bound.is_object() && !matches!(bound, Ty::List(..)) => {
                    Ok(this.types.some_subtype(Ty::NonPrimitive))
                }
                Ty::Generic(_) | Ty::Ignored => Ok(member),
                Ty::Infer(_) => this.cx.needs_checker("Inferring through a mapped type"),
                Ty::List(elements, is_readonly) if mapped.renamed.is_none() => {
                    let elements = elements
                        .iter()
                        .enumerate()
                        .map(|(index, &it)| this.mapped_element(mapped, index, it, scope))
                        .collect();
                    Ok(this.types.list(elements, mapped.readonly.unwrap_or(is_readonly)))
                }
                Ty::NonPrimitive => Ok(member),
                _ if member.primitive().is_some() => Ok(member),
                _ => Ok(this.types.object(Source::Mapped(mapped, scope))),
            }
        })
    }

    /// Whether it goes over the keys of a function.
    pub(super) fn maps_function(&mut self, mapped: &'t Mapped, scope: &'t Scope<'t>) -> bool {
        match operand(&mapped.constraint).map(|it| self.evaluate(it, scope)) {
            Some(Ok(Ty::Library((name, _)))) => {
                *name == "Function" || category(name) == Some(Category::Function)
            }
            Some(Ok(ty)) if let Some(Source::Mapped(inner, scope)) = self.types.source(ty) => {
                self.shape(ty).is_ok() && self.maps_function(inner, scope)
            }
            Some(Ok(ty)) => self.shape(ty).is_ok_and(|it| it.is_callable()),
            _ => false,
        }
    }

    fn mapped_element(
        &mut self,
        mapped: &'t Mapped,
        index: usize,
        element: Element,
        scope: &'t Scope<'t>,
    ) -> Element {
        let (key, scope) =
            match (element.arity, operand(&mapped.constraint).and_then(|it| scope.parameter(it))) {
                (Arity::Rest, Some(list)) => (
                    Ty::Number,
                    self.types.bind(scope, list.name, list.constraint, self.types.array(element.ty)),
                ),
                _ => (Ty::Text(self.cx.arena.alloc_str(&index.to_string())), scope),
            };
        let arity = match (element.arity, mapped.optional) {
            (Arity::Rest, _) | (_, None) => element.arity,
            (_, Some(true)) => Arity::Optional,
            (_, Some(false)) => Arity::Required,
        };
        Element { ty: self.mapped_value(mapped, key, element.arity != Arity::Required, scope), arity }
    }

    fn mapped_value(
        &mut self,
        mapped: &'t Mapped,
        key: Ty<'t>,
        was_optional: bool,
        scope: &'t Scope<'t>,
    ) -> Lazy {
        let scope = self.types.bind(scope, &mapped.key, Some(&mapped.constraint), key);
        let Some(written) = &mapped.value else { return self.types.known(Ty::Any) };
        let value = self.types.lazy(written, scope);
        match mapped.optional {
            Some(true) => self.types.thunk(Thunk::WithUndefined(value)),
            Some(false) if was_optional => self.types.thunk(Thunk::WithoutUndefined(value)),
            _ => value,
        }
    }

    pub(super) fn add_mapped(
        &mut self,
        shape: &mut Shape<'t>,
        mapped: &'t Mapped,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, ()> {
        let model = match self.model(&mapped.constraint, scope)? {
            Some(ty) => self.evaluate(ty, scope).and_then(|it| self.inhabited(it))?,
            None => Ty::Unknown,
        };
        let model_shape = if model == Ty::Any { self.shape(Ty::Unknown) } else { self.shape(model) }?;
        let keys: Vec<_> = match operand(&mapped.constraint) {
            Some(_) if model == Ty::Any => vec![Ty::String],
            Some(_) => model_shape
                .properties
                .values()
                .map(|it| it.key)
                .chain(model_shape.indexes.iter().map(|it| it.0))
                .collect(),
            None => self.evaluate(&mapped.constraint, scope)?.alternatives().to_vec(),
        };
        // For each property, the keys that were renamed to it.
        let mut origins: Vec<(Vec<Ty<'t>>, bool)> = Vec::new();
        for key in keys {
            let names = match &mapped.renamed {
                Some(renamed) => {
                    let scope = self.types.bind(scope, &mapped.key, Some(&mapped.constraint), key);
                    self.evaluate(renamed, scope)?
                }
                None => key,
            };
            let was_optional =
                key.name().and_then(|name| model_shape.properties.get(name)).is_some_and(|it| it.is_optional);
            for &new_key in names.alternatives() {
                self.cx.spend(8)?;
                let Some(name) = new_key.name() else {
                    self.add_mapped_index(shape, mapped, key, new_key, scope)?;
                    continue;
                };
                match shape.properties.entry(name) {
                    Entry::Occupied(first) => origins[first.index()].0.push(key),
                    Entry::Vacant(entry) => {
                        entry.insert(Property {
                            key: new_key,
                            value: Lazy(0),
                            is_optional: mapped.optional.unwrap_or(was_optional),
                        });
                        origins.push((vec![key], was_optional));
                    }
                }
            }
        }
        for (property, (keys, was_optional)) in shape.properties.values_mut().zip(origins) {
            if keys.len() > 1
                && mapped.optional.is_none()
                && model_shape.properties.values().any(|it| it.is_optional)
            {
                return self.cx.needs_checker(
                    "Telling whether a property that several keys are renamed to is optional",
                );
            }
            let key = self.types.union(&keys)?;
            property.value = self.mapped_value(mapped, key, was_optional, scope);
            if property.is_optional && mapped.optional.is_none() {
                property.value = self.types.thunk(Thunk::WithUndefined(property.value));
            }
        }
        Ok(())
    }

    fn add_mapped_index(
        &mut self,
        shape: &mut Shape<'t>,
        mapped: &'t Mapped,
        key: Ty<'t>,
        new_key: Ty<'t>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, ()> {
        let is_wide = |ty: &Ty| matches!(ty, Ty::String | Ty::Number | Ty::Symbol | Ty::Pattern(_));
        let index = match new_key {
            Ty::Any => Ty::String,
            Ty::Generic(_) => return self.cx.generic(),
            Ty::Intersection(parts) if parts.iter().any(|it| matches!(it, Ty::Generic(_))) => {
                return self.cx.generic();
            }
            Ty::Intersection(parts) if parts.iter().any(is_wide) => new_key,
            _ if is_wide(&new_key) => new_key,
            _ => return self.cx.needs_checker("Listing these keys"),
        };
        let value = self.mapped_value(mapped, key, false, scope);
        match shape.indexes.iter_mut().find(|it| it.0 == index) {
            Some(first) => first.1 = self.types.thunk(Thunk::Union(self.cx.keep(&[first.1, value]))),
            None => shape.indexes.push((index, value)),
        }
        Ok(())
    }

    /// The type whose optional properties stay optional: `T` for `in keyof T`, and for `in K` where `K extends keyof T`.
    fn model(&mut self, constraint: &'t Type, scope: &'t Scope<'t>) -> TypeResult<'t, Option<&'t Type>> {
        const STEP: &str = "Telling which of these keys are optional";
        if let Some(operand) = operand(constraint) {
            return Ok(Some(operand));
        }
        let bound = scope.parameter(constraint).and_then(|it| it.constraint).unwrap_or(constraint);
        if let Some(operand) = operand(bound) {
            // `keyof` of a type that is not generic has become a plain union by then.
            return match scope.parameter(operand) {
                Some(_) => Ok(Some(operand)),
                None if operand.bare_name().is_some() => Ok(None),
                None => self.cx.needs_checker(STEP),
            };
        }
        if let Kind::Reference(alias) = &bound.kind
            && alias.arguments.iter().any(|it| scope.parameter(it).is_some())
            && let Entity::Declared([only]) =
                self.names.path(alias, 1 + alias.members.len(), Meaning::Type, None, scope)?
            && matches!(only.declaration, Declaration::Alias(_, body) if operand(body).is_some())
        {
            return self.cx.needs_checker(STEP);
        }
        Ok(None)
    }
}
