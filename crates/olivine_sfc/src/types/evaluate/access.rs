//! `keyof T` and `T[K]`.

use super::library;
use super::state::Evaluator;
use super::ty::{ANY_KEY, Arity, Element, Lazy, Shape, Source, Thunk, Ty};
use crate::types::context::{ErrorKind, TypeResult};

impl<'t> Evaluator<'t> {
    pub(super) fn keys(&mut self, of: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        match self.own_keys(of) {
            Err(error) if error.kind == ErrorKind::Generic => Ok(self.types.some_subtype(ANY_KEY)),
            keys => keys,
        }
    }

    fn own_keys(&mut self, of: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        let of = self.inhabited(of)?;
        if let Some(Source::Mapped(mapped, scope)) = self.types.source(of)
            && mapped.renamed.is_none()
        {
            return self.evaluate(&mapped.constraint, scope);
        }
        match of {
            Ty::Any | Ty::Never => Ok(ANY_KEY),
            Ty::Library((name, _)) if name.ends_with("TagNameMap") || name.ends_with("EventMap") => {
                Ok(Ty::SomeText(name))
            }
            Ty::Union(parts) | Ty::Intersection(parts) => {
                let keys = parts.iter().map(|&part| self.own_keys(part)).collect::<Result<Vec<_>, _>>()?;
                if let Ty::Union(_) = of { self.types.intersection(&keys) } else { self.types.union(&keys) }
            }
            _ => {
                let shape = self.shape(of)?;
                let mut keys: Vec<_> = shape.properties.values().map(|it| it.key).collect();
                // The numbers of an enum are no keys of it.
                if !matches!(self.types.source(of), Some(Source::Value(_))) {
                    keys.extend(shape.indexes.iter().map(|it| it.0));
                }
                if keys.contains(&Ty::String) {
                    keys.push(Ty::Number);
                }
                self.types.union(&keys)
            }
        }
    }

    pub(super) fn indexed(&mut self, object: Ty<'t>, index: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        let object = self.inhabited(object)?;
        self.distribute(index, &|this, key| {
            this.distribute(object, &|this, object| this.value_at(object, key))
        })
    }

    fn value_at(&mut self, object: Ty<'t>, key: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        self.cx.spend(1)?;
        self.has_read_instance_props |= key == Ty::Text("$props");
        match (object, key) {
            (Ty::Any | Ty::Ignored, _) => Ok(object),
            (Ty::Generic(&bound), _) | (bound, Ty::Generic(_)) => {
                let value = match key {
                    // Nothing is known of the value, as for a parameter with no constraint.
                    Ty::Generic(&keys) if keys == ANY_KEY => Ty::Unknown,
                    _ if bound == Ty::Unknown => Ty::Unknown,
                    Ty::Generic(&keys) => self.indexed(bound, keys)?,
                    _ => self.indexed(bound, key)?,
                };
                Ok(self.types.some_subtype(value))
            }
            (Ty::List(elements, _), _) => self.item_at(elements, key),
            (Ty::Text(_) | Ty::String, Ty::Text("length")) => Ok(Ty::Number),
            _ => {
                let shape = self.shape(object)?;
                let property = key.name().and_then(|name| shape.properties.get(name)).map(|it| it.value);
                let value = if property.is_some() { property } else { self.index_for(&shape, key)? };
                match (value, key.name()) {
                    (Some(value), _) => self.force(value),
                    (_, Some(name)) if !library::is_on_objects(name) && !shape.is_callable() => {
                        self.cx.needs_checker(&format!("Reading `{name}` from a type that lacks it"))
                    }
                    _ => self.cx.needs_checker("Indexing a type by this key"),
                }
            }
        }
    }

    /// The value of the index signatures that cover `key`. The one for `string` is a last resort.
    pub(super) fn index_for(&mut self, shape: &Shape<'t>, key: Ty<'t>) -> TypeResult<'t, Option<Lazy>> {
        let mut values = Vec::new();
        for &(index, value) in shape.indexes.iter().filter(|it| it.0 != Ty::String) {
            if self.covers(index, key)? {
                values.push(value);
            }
        }
        if !values.is_empty() {
            return Ok(Some(self.types.thunk(Thunk::Intersection(self.cx.keep(&values)))));
        }
        let is_covered = self.covers(Ty::String, key)?;
        Ok(shape.indexes.iter().find(|it| it.0 == Ty::String && is_covered).map(|it| it.1))
    }

    /// Whether an index signature for `index` applies to `key`.
    pub(super) fn covers(&mut self, index: Ty<'t>, key: Ty<'t>) -> TypeResult<'t, bool> {
        match (index, key) {
            (Ty::String, _) if key.primitive() == Some(Ty::Number) => Ok(true),
            (Ty::Number, Ty::Text(text)) => {
                Ok(matches!(self.types.parsed(text, Some(Ty::Number)), Ok(Ty::Numeral(_))))
            }
            _ => self.is_assignable(key, index),
        }
    }

    fn item_at(&mut self, elements: &'t [Element], key: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        let fixed = elements.iter().take_while(|it| it.arity != Arity::Rest).count();
        let possible = match key.name().map(|name| (name, name.parse::<usize>())) {
            Some(("length", _)) if fixed < elements.len() => return Ok(Ty::Number),
            Some(("length", _)) => {
                let least = elements.iter().filter(|it| it.arity == Arity::Required).count();
                let lengths: Vec<_> =
                    (least..=fixed).map(|it| Ty::Numeral(self.cx.arena.alloc_str(&it.to_string()))).collect();
                return self.types.union(&lengths);
            }
            Some((_, Ok(index))) if index < fixed => &elements[index..=index],
            Some((_, Ok(_))) if fixed == elements.len() => return Ok(Ty::Undefined),
            Some((_, Ok(_))) => &elements[fixed..],
            None if key == Ty::Number => elements,
            _ => return self.cx.needs_checker("Reading this member of an array"),
        };
        self.any_item(possible)
    }

    pub(super) fn any_item(&mut self, elements: &[Element]) -> TypeResult<'t, Ty<'t>> {
        let items = elements.iter().map(|it| self.force(it.ty)).collect::<Result<Vec<_>, _>>()?;
        self.types.union(&items)
    }
}
