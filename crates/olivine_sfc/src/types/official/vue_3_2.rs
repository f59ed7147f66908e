//! `extractRuntimeProps`, `inferRuntimeType` and `extractRuntimeEmits` of Vue 3.2, which only look into the
//! component itself. A type that they refuse is read as Vue 3.3 reads it.

use indexmap::{IndexMap, IndexSet};
use olivine_base::Span;
use oxc_str::CompactStr as Name;
use rustc_hash::FxBuildHasher;

use super::found::{Scoped, event_parameter};
use super::runtime::{CLASSES, constructor};
use super::walk::Walk;
use crate::types::context::TypeResult;
use crate::types::runtime_types::{Events, RuntimeTypes, TypedProp, UNKNOWN};
use crate::types::syntax::model::{Form, Interface, Key, Kind, Member, Property, Type};
use crate::types::syntax::symbols::Declaration;

const UTILITIES: [&str; 9] =
    ["Record", "Partial", "Readonly", "Pick", "Omit", "Exclude", "Extract", "Required", "InstanceType"];

/// A type, or what the component declares under its name.
enum Written<'t> {
    Type(&'t Type),
    Interface(&'t Interface),
}

impl<'t> Walk<'t> {
    pub(super) fn props_of_3_2(&mut self, ty: &'t Type) -> TypeResult<'t, Option<Vec<TypedProp<'t>>>> {
        let mut properties = IndexMap::<_, &Property, FxBuildHasher>::default();
        let (mut pending, mut is_base) = (vec![ty], false);
        while let Some(ty) = pending.pop() {
            self.cx.spend(1)?;
            let members = match self.written_as(ty) {
                Written::Type(Type { kind: Kind::Object(members), .. }) => members,
                Written::Interface(interface) => {
                    // The bases of an exported interface are overlooked.
                    let is_exported = ty.name().is_some_and(|it| self.root.file.top.exports.contains_key(it));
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
        let calls: Vec<_> = match self.written_as(ty) {
            Written::Type(Type { kind: Kind::Function(signature), .. }) => vec![&**signature],
            Written::Type(Type { kind: Kind::Object(members), .. })
            | Written::Interface(Interface { members, .. }) => members.iter().filter_map(call).collect(),
            _ => return None,
        };
        let cases =
            |ty: &'t Type| if let Kind::Union(cases) = &ty.kind { cases } else { std::slice::from_ref(ty) };
        let names = calls.iter().filter_map(|it| event_parameter(it)).flat_map(cases);
        let names = names.filter_map(|it| {
            if let Kind::Literal(name, _) = &it.kind { Some(Name::as_str(name)) } else { None }
        });
        let called = names.collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect();
        Some(Events { properties: Vec::new(), called: Some(called) })
    }

    fn written_as(&self, ty: &'t Type) -> Written<'t> {
        let declarations = ty.name().map_or(&[][..], |name| self.root.file.top.declarations(name));
        let written = |it: &'t Declaration| match it {
            Declaration::Alias(_, body) => Some(Written::Type(body)),
            Declaration::Interface(interface) => Some(Written::Interface(interface)),
            _ => None,
        };
        declarations.iter().find_map(written).unwrap_or(Written::Type(ty))
    }

    /// Only what `<script setup>` declares before the offset `end` is known.
    fn infer_as_3_2(&mut self, ty: &'t Type, end: u32) -> TypeResult<'t, RuntimeTypes> {
        self.nested(Scoped::new(ty, self.root), |this| {
            let is_known = |span: Span| this.setup.start <= span.start && span.end <= end.min(this.setup.end);
            let name = match (&ty.kind, this.written_as(ty)) {
                (_, Written::Interface(it)) if is_known(it.span) => "Object",
                (_, Written::Type(body)) if !std::ptr::eq(body, ty) && is_known(body.span) => {
                    return this.infer_as_3_2(body, body.span.start);
                }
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
                (Kind::Object(_) | Kind::Intersection(_), _) => "Object",
                (Kind::Keyword(_) | Kind::Literal(..), _) => constructor(&ty.kind),
                _ if ty.name().is_some_and(|it| UTILITIES.contains(&it)) => "Object",
                _ => {
                    CLASSES.into_iter().find(|&it| it != "Error" && Some(it) == ty.name()).unwrap_or(UNKNOWN)
                }
            };
            // There is no `skipCheck` yet.
            Ok(RuntimeTypes::of(&[if name == UNKNOWN { "null" } else { name }]))
        })
    }
}
