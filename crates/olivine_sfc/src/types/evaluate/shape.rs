//! Which members an object has.

use std::rc::Rc;
use std::sync::LazyLock;

use indexmap::map::Entry;

use super::declared::enum_members;
use super::state::Evaluator;
use super::ty::{Call, Declared, Lazy, Property, Scope, Shape, Source, Thunk, Ty};
use crate::types::context::{CIRCULAR, TypeError, TypeResult};
use crate::types::syntax::model::{self, Form, Key, Kind, Member, Signature};
use crate::types::syntax::symbols::Declaration;

impl<'t> Evaluator<'t> {
    /// For a union, the properties that all its members have.
    pub(super) fn shape(&mut self, ty: Ty<'t>) -> TypeResult<'t, Rc<Shape<'t>>> {
        let id = match ty {
            Ty::Object(id) => id.0 as usize,
            Ty::Intersection(parts) => return self.intersected_shape(parts).map(Rc::new),
            Ty::Union(parts) => return self.common_shape(parts).map(Rc::new),
            Ty::Ignored
            | Ty::NonPrimitive
            | Ty::Unknown
            | Ty::Never
            | Ty::Null
            | Ty::Undefined
            | Ty::Void => return Ok(Rc::default()),
            Ty::Generic(_) => return self.cx.generic(),
            Ty::Library((name, _)) => {
                return self.cx.needs_checker(&format!("Listing the members of `{name}`"));
            }
            Ty::Any => return self.cx.invalid("The keys of `any` cannot be listed."),
            _ => return self.cx.needs_checker("Listing the members of a primitive or an array"),
        };
        if let Some(shape) = &self.types.objects[id].shape {
            return Ok(Rc::clone(shape));
        }
        if self.types.objects[id].is_being_shaped {
            return self.cx.invalid(CIRCULAR);
        }
        self.types.objects[id].is_being_shaped = true;
        let shape = self.cx.nested(|| self.build(self.types.objects[id].source)).map(Rc::new);
        self.types.objects[id].is_being_shaped = false;
        self.types.objects[id].shape = shape.as_ref().ok().cloned();
        shape
    }

    fn build(&mut self, source: Source<'t>) -> TypeResult<'t, Shape<'t>> {
        let mut shape = Shape::default();
        match source {
            Source::Literal(members, scope) => self.add_members(&mut shape, members, scope)?,
            Source::Instance(declarations, arguments) => {
                self.add_instance(&mut shape, declarations, arguments)?
            }
            Source::Value(declarations) => self.add_value(&mut shape, declarations)?,
            Source::Function(call) => shape.calls.push(call),
            Source::Constructor(call) => shape.constructs.push(call),
            Source::Mapped(mapped, scope) => self.add_mapped(&mut shape, mapped, scope)?,
            Source::Props(options, is_public) => self.add_props(&mut shape, options, is_public)?,
        }
        Ok(shape)
    }

    fn add_members(
        &mut self,
        shape: &mut Shape<'t>,
        members: &'t [Member],
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, ()> {
        self.cx.spend(members.len())?;
        let call = |signature| Call { signature, scope, is_method: false, instance: None };
        for member in members {
            match member {
                Member::Property(property) => self.add_property(shape, property, scope)?,
                Member::Call(signature) => shape.calls.push(call(signature)),
                Member::Construct(signature) => shape.constructs.push(call(signature)),
                Member::Index(index) => {
                    let (keys, value) = (self.evaluate(&index.0, scope)?, self.types.lazy(&index.1, scope));
                    shape.indexes.extend(keys.alternatives().iter().map(|&key| (key, value)));
                }
                Member::Spread(spread) => {
                    let spread = self.evaluate(spread, scope)?;
                    let is_plain = matches!(self.types.source(spread), Some(Source::Literal(..)));
                    let spread = self.shape(spread)?;
                    if !is_plain || spread.properties.values().any(|it| it.is_optional) {
                        return self.cx.needs_checker("Spreading this value");
                    }
                    self.cx.spend(spread.properties.len())?;
                    shape.properties.extend(&spread.properties);
                }
                Member::Private => shape.is_nominal = true,
            }
        }
        Ok(())
    }

    fn add_property(
        &mut self,
        shape: &mut Shape<'t>,
        property: &'t model::Property,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, ()> {
        let key = match &property.key {
            Key::Text(name) => Ty::Text(name),
            Key::Number(name) => Ty::Numeral(name),
            Key::Computed(ty) => self.evaluate(ty, scope)?,
        };
        let Some(name) = key.name() else {
            return self.cx.needs_checker("Finding the name of a computed key");
        };
        // A property has the type of its getter, whatever its setter takes.
        if property.form == Form::Setter && shape.properties.contains_key(name) {
            return Ok(());
        }
        let mut value = match &property.ty {
            _ if property.is_ignored => self.types.known(Ty::Ignored),
            Some(ty) if ty.is_ignored => self.types.known(Ty::Ignored),
            Some(ty)
                if property.form == Form::Method
                    && let Kind::Function(signature) = &ty.kind =>
            {
                let method = self.types.object(Source::Function(Call {
                    signature,
                    scope,
                    is_method: true,
                    instance: None,
                }));
                let method = self.types.known(method);
                // Overloads act as the intersection of their signatures.
                let earlier =
                    shape.properties.get(name).map(|earlier| self.cx.keep(&[earlier.value, method]));
                earlier.map_or(method, |overloads| self.types.thunk(Thunk::Intersection(overloads)))
            }
            Some(ty) => self.types.lazy(ty, scope),
            None => self.types.known(Ty::Any),
        };
        if property.is_optional {
            value = self.types.thunk(Thunk::WithUndefined(value));
        }
        shape.properties.insert(name, Property { key, value, is_optional: property.is_optional });
        Ok(())
    }

    fn add_instance(
        &mut self,
        shape: &mut Shape<'t>,
        declarations: &'t [Declared<'t>],
        arguments: &'t [Lazy],
    ) -> TypeResult<'t, ()> {
        let mut bases = Vec::new();
        for it in declarations {
            let (Declaration::Interface(body) | Declaration::Class { instance: body, .. }) = it.declaration
            else {
                continue;
            };
            let scope = self.bind_all(&body.parameters, arguments, it.scope)?;
            self.add_members(shape, &body.members, scope)?;
            bases.extend(body.extends.iter().map(|base| (base, scope)));
        }
        for (base, scope) in bases {
            let ty = self.part(base, scope).map_err(in_base)?;
            let outer = self.cx.place.replace((scope.file, base.span));
            let inherited = self.inhabited(ty).and_then(|ty| self.shape(ty));
            self.cx.place.set(outer);
            let inherited = inherited.map_err(in_base)?;
            self.cx.spend(inherited.properties.len() + inherited.calls.len() + inherited.indexes.len())?;
            for (&name, &property) in &inherited.properties {
                shape.properties.entry(name).or_insert(property);
            }
            for &index in &inherited.indexes {
                if shape.indexes.iter().all(|own| own.0 != index.0) {
                    shape.indexes.push(index);
                }
            }
            shape.calls.extend(&inherited.calls);
            shape.constructs.extend(&inherited.constructs);
            shape.is_nominal |= inherited.is_nominal;
        }
        Ok(())
    }

    fn add_value(&mut self, shape: &mut Shape<'t>, declarations: &'t [Declared<'t>]) -> TypeResult<'t, ()> {
        for (name, value, scope) in enum_members(declarations) {
            let member = self.enum_member(value, scope)?;
            // An enum with numbers also maps them back to their names.
            if member.primitive() == Some(Ty::Number) && shape.indexes.is_empty() {
                shape.indexes.push((Ty::Number, self.types.known(Ty::String)));
            }
            shape.properties.insert(
                name,
                Property { key: Ty::Text(name), value: self.types.known(member), is_optional: false },
            );
        }
        for &Declared { declaration, scope } in declarations {
            match declaration {
                Declaration::Function(signature) => {
                    shape.calls.push(Call { signature, scope, is_method: false, instance: None })
                }
                Declaration::Class { instance, statics, is_abstract }
                    if instance.parameters.is_empty() && instance.extends.is_empty() =>
                {
                    self.add_members(shape, statics, scope)?;
                    let value = self.instantiate(declarations, &[])?;
                    shape.properties.insert(
                        "prototype",
                        Property { key: Ty::Text("prototype"), value, is_optional: false },
                    );
                    if shape.constructs.is_empty() {
                        shape.constructs.push(Call {
                            signature: default_constructor(*is_abstract),
                            scope,
                            is_method: true,
                            instance: None,
                        });
                    }
                    let instance = Some(self.force(value)?);
                    shape
                        .constructs
                        .iter_mut()
                        .for_each(|call| *call = Call { instance, is_method: true, ..*call });
                }
                Declaration::Enum(..) => {}
                _ => {
                    return self.cx.needs_checker(
                        "Inferring the type of a namespace, or of a class that is generic or derived,",
                    );
                }
            }
        }
        Ok(())
    }

    /// `ty` without the intersections that no object can belong to, such as `{ kind: 'a' } & { kind: 'b' }`.
    pub(super) fn inhabited(&mut self, ty: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        if !ty.alternatives().iter().any(|it| matches!(it, Ty::Intersection(_))) {
            return Ok(ty);
        }
        self.distribute(ty, &|this, member| match member {
            Ty::Intersection(parts) if this.has_conflict(parts)? => Ok(Ty::Never),
            _ => Ok(member),
        })
    }

    fn has_conflict(&mut self, parts: &[Ty<'t>]) -> TypeResult<'t, bool> {
        let objects: Vec<_> = parts.iter().copied().filter(|it| matches!(it, Ty::Object(_))).collect();
        if objects.len() < 2 {
            return Ok(false);
        }
        let merged = self.shape(Ty::Intersection(self.cx.keep(&objects)))?;
        let shapes = objects.iter().map(|&it| self.shape(it)).collect::<Result<Vec<_>, _>>()?;
        for (name, property) in merged.properties.iter().filter(|(_, property)| !property.is_optional) {
            self.cx.spend(shapes.len())?;
            let values: Vec<_> =
                shapes.iter().filter_map(|it| Some(it.properties.get(name)?.value)).collect();
            if values.len() > 1 {
                let values = self.force_all(&values)?;
                let is_literal =
                    |ty: &Ty| matches!(ty, Ty::Pattern(_)) || ty.alternatives().iter().all(|it| it.is_unit());
                if !values.contains(&Ty::Never)
                    && values.iter().any(is_literal)
                    && self.force(property.value)? == Ty::Never
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn intersected_shape(&mut self, parts: &[Ty<'t>]) -> TypeResult<'t, Shape<'t>> {
        let mut merged = Shape::default();
        for &part in parts {
            let shape = self.shape(part)?;
            self.cx.spend(shape.properties.len() + shape.calls.len())?;
            for (&name, &property) in &shape.properties {
                match merged.properties.entry(name) {
                    Entry::Vacant(entry) => _ = entry.insert(property),
                    Entry::Occupied(entry) => {
                        let first = entry.into_mut();
                        first.value = self
                            .types
                            .thunk(Thunk::Intersection(self.cx.keep(&[first.value, property.value])));
                        first.is_optional &= property.is_optional;
                    }
                }
            }
            for &(key, value) in &shape.indexes {
                match merged.indexes.iter_mut().find(|index| index.0 == key) {
                    Some(first) => {
                        first.1 = self.types.thunk(Thunk::Intersection(self.cx.keep(&[first.1, value])))
                    }
                    None => merged.indexes.push((key, value)),
                }
            }
            merged.calls.extend(&shape.calls);
            merged.constructs.extend(&shape.constructs);
            merged.is_nominal |= shape.is_nominal;
        }
        Ok(merged)
    }

    fn common_shape(&mut self, parts: &[Ty<'t>]) -> TypeResult<'t, Shape<'t>> {
        let shapes = parts.iter().map(|&part| self.shape(part)).collect::<Result<Vec<_>, _>>()?;
        if shapes.iter().any(|shape| !shape.indexes.is_empty() || shape.is_callable()) {
            return self.cx.needs_checker("Listing the members of a union with signatures");
        }
        let mut common = Shape::default();
        for (&name, first) in &shapes[0].properties {
            self.cx.spend(shapes.len())?;
            if let Some(all) = shapes.iter().map(|it| it.properties.get(name)).collect::<Option<Vec<_>>>() {
                let values: Vec<_> = all.iter().map(|it| it.value).collect();
                let (value, is_optional) = (
                    self.types.thunk(Thunk::Union(self.cx.keep(&values))),
                    all.iter().any(|it| it.is_optional),
                );
                common.properties.insert(name, Property { key: first.key, value, is_optional });
            }
        }
        Ok(common)
    }
}

fn default_constructor(is_abstract: bool) -> &'static Signature {
    static BOTH: LazyLock<[Signature; 2]> =
        LazyLock::new(|| [false, true].map(|is_abstract| Signature { is_abstract, ..Signature::default() }));
    &BOTH[usize::from(is_abstract)]
}

fn in_base(mut error: Box<TypeError>) -> Box<TypeError> {
    error.is_in_base = true;
    error
}
