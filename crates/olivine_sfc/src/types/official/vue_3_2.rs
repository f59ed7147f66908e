//! `extractRuntimeProps`, `inferRuntimeType` and `extractRuntimeEmits` of Vue 3.2, which only look into the
//! component itself. A type that they refuse is read as Vue 3.3 reads it.

use indexmap::{IndexMap, IndexSet};
use oxc_str::CompactStr as Name;
use rustc_hash::FxBuildHasher;

use super::found::Scoped;
use super::runtime::{CLASSES, constructor};
use super::walk::{Resolution, Walk};
use crate::types::runtime_types::{Events, RuntimeTypes, TypedProp, UNKNOWN};
use crate::types::syntax::model::{Form, Key, Keyword, Kind, Member, Property, Type};
use crate::types::syntax::outline::Space;

const UTILITIES: [&str; 9] =
    ["Record", "Partial", "Readonly", "Pick", "Omit", "Exclude", "Extract", "Required", "InstanceType"];

impl<'t> Walk<'t> {
    pub(super) fn props_of_3_2(&mut self, ty: &'t Type) -> Resolution<Option<Vec<TypedProp<'t>>>> {
        let mut properties = IndexMap::<_, &Property, FxBuildHasher>::default();
        let (mut pending, mut is_base) = (vec![ty], false);
        while let Some(ty) = pending.pop() {
            self.spend(1, Scoped::new(ty, self.root))?;
            let members = match &self.declaration_of(ty).unwrap_or(ty).kind {
                Kind::Object(members) => members,
                Kind::Interface(interface) => {
                    // The bases of an exported interface are overlooked.
                    let is_exported =
                        name_of(ty).is_some_and(|it| self.root.file.top.exported_types.contains_key(it));
                    pending.extend(interface.extends.iter().rev().filter(|_| !is_exported));
                    &interface.members
                }
                _ if is_base => continue,
                _ => return Ok(None),
            };
            for member in members {
                // So are keys in quotes, and the methods of a base.
                if let Member::Property(it @ Property { key: Key::Text(name), key_span, .. }) = member
                    && (key_span.end - key_span.start) as usize == name.len()
                    && (!is_base || it.form == Form::Field)
                {
                    properties.entry(name.as_str()).or_insert(it);
                }
            }
            is_base = true;
        }
        let prop = |(name, it): (&'t str, &'t Property)| {
            let types = match &it.ty {
                _ if it.form != Form::Field => RuntimeTypes::of(&["Function"]),
                Some(ty) => self.infer_as_3_2(ty, u32::MAX)?,
                None => RuntimeTypes::unknown(),
            };
            Ok(TypedProp { name, is_required: !it.is_optional, types })
        };
        properties.into_iter().map(prop).collect::<Result<_, _>>().map(Some)
    }

    pub(super) fn events_of_3_2(&self, ty: &'t Type) -> Option<Events<'t>> {
        let call = |member: &'t Member| if let Member::Call(it) = member { Some(&**it) } else { None };
        let calls: Vec<_> = match &self.declaration_of(ty).unwrap_or(ty).kind {
            Kind::Function(signature) => vec![&**signature],
            Kind::Object(members) => members.iter().filter_map(call).collect(),
            Kind::Interface(interface) => interface.members.iter().filter_map(call).collect(),
            _ => return None,
        };
        let cases =
            |ty: &'t Type| if let Kind::Union(cases) = &ty.kind { cases } else { std::slice::from_ref(ty) };
        let names = calls.iter().filter_map(|it| it.parameters.first()).flat_map(cases);
        let names = names.filter_map(|it| {
            if let Kind::Literal(name, _) = &it.kind { Some(Name::as_str(name)) } else { None }
        });
        let called = names.collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect();
        Some(Events { properties: Vec::new(), called: Some(called) })
    }

    fn declaration_of(&self, reference: &'t Type) -> Option<&'t Type> {
        let ty = &self.root.file.top.local(name_of(reference)?, Space::Type)?.ty;
        Some(if let Kind::GenericAlias(_, body) = &ty.kind { body } else { ty })
    }

    /// Only what `<script setup>` declares before the offset `end` is known.
    fn infer_as_3_2(&mut self, ty: &'t Type, end: u32) -> Resolution<RuntimeTypes> {
        self.nested(Scoped::new(ty, self.root), |this| {
            let declared = this
                .declaration_of(ty)
                .filter(|it| this.setup.start <= it.span.start && it.span.end <= end.min(this.setup.end));
            let name = match (&ty.kind, declared) {
                (_, Some(declared)) => return this.infer_as_3_2(declared, declared.span.start),
                (Kind::Parenthesized(inner), _) => return this.infer_as_3_2(inner, end),
                (Kind::Union(parts), _) => {
                    let mut types = RuntimeTypes::default();
                    for part in parts {
                        types.add(this.infer_as_3_2(part, end)?.names());
                    }
                    return Ok(types);
                }
                (Kind::Function(_), _) => "Function",
                (Kind::Array(_) | Kind::Tuple(_), _) => "Array",
                (Kind::Object(_) | Kind::Interface(_) | Kind::Intersection(_), _) => "Object",
                (Kind::Literal(_, Keyword::BigInt), _) => "Number",
                (Kind::Keyword(keyword) | Kind::Literal(_, keyword), _) => constructor(*keyword),
                _ if name_of(ty).is_some_and(|it| UTILITIES.contains(&it)) => "Object",
                _ => CLASSES
                    .into_iter()
                    .find(|&it| it != "Error" && Some(it) == name_of(ty))
                    .unwrap_or(UNKNOWN),
            };
            // There is no `skipCheck` yet.
            Ok(RuntimeTypes::of(&[if name == UNKNOWN { "null" } else { name }]))
        })
    }
}

fn name_of(ty: &Type) -> Option<&str> {
    if let Kind::Reference(reference) = &ty.kind { reference.plain_name() } else { None }
}
