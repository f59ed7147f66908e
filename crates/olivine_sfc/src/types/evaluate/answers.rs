//! What the macros ask of the evaluator.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::library::{Category, category, known_class};
use super::state::Evaluator;
use super::ty::{Arity, Property, Shape, Source, Ty};
use crate::types::context::{ErrorKind, TypeResult};
use crate::types::runtime_types::{Events, RuntimeTypes, TypedProp, UNKNOWN};
use crate::types::syntax::model::Type;

impl<'t> Evaluator<'t> {
    /// A union declares the props of all its members, and requires those that they all require.
    pub fn props(&mut self, ty: &'t Type) -> TypeResult<'t, Vec<TypedProp<'t>>> {
        let shapes = self.declared_shapes(ty)?;
        let mut merged: IndexMap<_, Vec<_>, FxBuildHasher> = IndexMap::default();
        for (&name, property) in
            shapes.iter().flat_map(|it| &it.properties).filter(|it| !it.0.starts_with('\0'))
        {
            merged.entry(name).or_default().push(property);
        }
        if self.has_read_instance_props {
            merged.retain(|name, cases| !self.is_for_every_component(name, cases));
        }
        let prop = |(name, cases): (&'t str, Vec<&Property<'t>>)| {
            let is_required = cases.len() == shapes.len() && cases.iter().all(|it| !it.is_optional);
            let mut types = RuntimeTypes::default();
            for case in cases {
                let added =
                    self.force(case.value).and_then(|ty| self.add_constructors(ty, is_required, &mut types));
                if added.is_err() && self.skips_inferred_parts {
                    return Ok(None);
                }
                added.map_err(|mut error| {
                    error.message =
                        format!("Cannot tell whether `{name}` takes a boolean. {}", error.message);
                    error
                })?;
            }
            Ok(Some(TypedProp { name, is_required, types: types.or(UNKNOWN) }))
        };
        merged.into_iter().map(prop).filter_map(Result::transpose).collect()
    }

    /// Whether a member of `$props` comes from Vue's `VNodeProps` or `AllowedComponentProps`.
    fn is_for_every_component(&mut self, name: &str, cases: &[&Property<'t>]) -> bool {
        match name {
            "class" | "style" => cases.iter().all(|it| matches!(self.force(it.value), Ok(Ty::Unknown))),
            _ => matches!(name, "key" | "ref" | "ref_for" | "ref_key") || name.starts_with("onVnode"),
        }
    }

    /// The props of those parts and bases of a type that can be worked out.
    pub fn written_props(&self, ty: &'t Type) -> Vec<TypedProp<'t>> {
        // What such an evaluator remembers lacks parts, so it serves nothing else.
        let fresh = Self::new(self.names.modules.clone(), self.names.root.file);
        Self { skips_inferred_parts: true, ..fresh }.props(ty).unwrap_or_default()
    }

    pub fn events(&mut self, ty: &'t Type) -> TypeResult<'t, Events<'t>> {
        let shapes = self.declared_shapes(ty)?;
        let names = shapes.iter().flat_map(|it| it.properties.keys()).filter(|name| !name.starts_with('\0'));
        let properties: IndexSet<_, FxBuildHasher> = names.copied().collect();
        let mut called = IndexSet::<_, FxBuildHasher>::default();
        for &call in shapes.iter().flat_map(|it| &it.calls) {
            for &parameters in self.parameters(call)?.alternatives() {
                let Ty::List([first, ..], _) = parameters else { continue };
                for event in self.force(first.ty)?.alternatives() {
                    match (event, event.name().filter(|_| first.arity != Arity::Rest)) {
                        (_, Some(name)) => _ = called.insert(name),
                        (Ty::Generic(_), _) => return self.cx.generic(),
                        _ => {
                            return self
                                .cx
                                .invalid("The first parameter of a signature is not a list of names.");
                        }
                    }
                }
            }
        }
        let has_calls = shapes.iter().any(|it| !it.calls.is_empty());
        Ok(Events {
            properties: properties.into_iter().collect(),
            called: has_calls.then(|| called.into_iter().collect()),
        })
    }

    pub fn runtime_types(&mut self, ty: &'t Type) -> TypeResult<'t, RuntimeTypes> {
        let mut types = RuntimeTypes::default();
        self.evaluate(ty, self.names.root).and_then(|ty| self.add_constructors(ty, false, &mut types))?;
        Ok(types)
    }

    /// The shape of each member of the union that a macro is given.
    fn declared_shapes(&mut self, written: &'t Type) -> TypeResult<'t, Vec<Rc<Shape<'t>>>> {
        self.cx.place.set((self.names.root.file, written.span));
        let ty = self.evaluate(written, self.names.root).and_then(|it| self.inhabited(it))?;
        if ty == Ty::Never {
            return self.cx.invalid("It comes to `never`, which no object belongs to.");
        }
        let shape = |&member: &Ty<'t>| {
            if member.primitive().is_some() || matches!(member, Ty::List(..) | Ty::Unknown) {
                return self.cx.invalid("It is not the type of an object with named properties.");
            }
            let shape = self.shape(member)?;
            if shape.properties.is_empty() && !shape.indexes.is_empty() {
                return self.cx.invalid("It allows endlessly many keys, which cannot be listed.");
            }
            Ok(shape)
        };
        ty.alternatives().iter().map(shape).collect()
    }

    /// A check may let too much through, but must not refuse a value of the type.
    fn add_constructors(
        &mut self,
        ty: Ty<'t>,
        is_required: bool,
        types: &mut RuntimeTypes,
    ) -> TypeResult<'t, ()> {
        for &member in ty.alternatives() {
            match member {
                Ty::Undefined | Ty::Void if !is_required => {}
                Ty::Generic(&bound) => self.add_constructors(bound, is_required, types)?,
                Ty::Intersection(parts) if parts.iter().any(|it| matches!(it, Ty::Generic(_))) => {
                    let bounds: Vec<_> = parts
                        .iter()
                        .map(|&it| if let Ty::Generic(&bound) = it { bound } else { it })
                        .collect();
                    self.types
                        .intersection(&bounds)
                        .and_then(|it| self.add_constructors(it, is_required, types))?;
                }
                Ty::Intersection(parts)
                    if let Some(&part) = parts.iter().find(|it| it.primitive().is_some()) =>
                {
                    types.add(&[self.constructor(part)?]);
                }
                Ty::Intersection(parts) if parts.iter().any(|it| matches!(it, Ty::List(..))) => {
                    types.add(&["Array"])
                }
                Ty::Intersection(parts) => {
                    let names =
                        parts.iter().map(|&it| self.constructor(it)).collect::<Result<Vec<_>, _>>()?;
                    // A function fails the check for an object, and any class is more telling than `Object`.
                    let rank =
                        |name: &&str| ["Object", UNKNOWN].iter().position(|it| it == name).unwrap_or(2);
                    let telling = names.into_iter().max_by_key(|name| (*name == "Function", rank(name)));
                    types.add(&[telling.unwrap_or(UNKNOWN)]);
                }
                _ => types.add(&[self.constructor(member)?]),
            }
        }
        Ok(())
    }

    fn constructor(&mut self, ty: Ty<'t>) -> TypeResult<'t, &'static str> {
        Ok(match ty.primitive().unwrap_or(ty) {
            Ty::String => "String",
            Ty::Number => "Number",
            Ty::Bool(_) => "Boolean",
            Ty::BigInt => "BigInt",
            Ty::Symbol => "Symbol",
            Ty::Null => "null",
            Ty::List(..) => "Array",
            Ty::NonPrimitive => "Object",
            Ty::Library((name, _)) if category(name) == Some(Category::Function) => "Function",
            Ty::Library((name, _)) => known_class(name).and_then(|it| it.constructor).unwrap_or(UNKNOWN),
            Ty::Object(_) if let Some(Source::Mapped(mapped, scope)) = self.types.source(ty) => {
                // A mapped type drops signatures, but still takes the function that it was made of. `{}` takes anything.
                let is_empty = self.shape(ty).is_ok_and(|it| it.is_empty());
                if is_empty || self.maps_function(mapped, scope) { UNKNOWN } else { "Object" }
            }
            Ty::Object(_) if matches!(self.types.source(ty), Some(Source::Props(..))) => "Object",
            Ty::Object(_) => match self.shape(ty) {
                Ok(shape) if shape.is_callable() => "Function",
                // `{}` takes primitives as well.
                Ok(shape) if !shape.is_empty() => "Object",
                Err(error) if error.kind == ErrorKind::Limit => return Err(error),
                // Whatever its members are, it is no boolean.
                _ => UNKNOWN,
            },
            _ => UNKNOWN,
        })
    }
}
