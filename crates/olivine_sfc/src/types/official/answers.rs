//! What the macros ask of the walk.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::found::{Scoped, Value};
use super::walk::{Resolution, Walk};
use crate::types::runtime_types::{Events, RuntimeTypes, TypedProp};
use crate::types::syntax::model::{Kind, Type};

impl<'t> Walk<'t> {
    pub fn props(&mut self, ty: &'t Type) -> Resolution<Vec<TypedProp<'t>>> {
        if !self.target.resolves_types()
            && let Some(props) = self.props_of_3_2(ty)?
        {
            return Ok(props);
        }
        let members = self.members(Scoped::new(ty, self.root))?;
        let mut props = Vec::with_capacity(members.properties.len());
        for (&name, property) in &members.properties {
            if self.skips_unresolved_parts && matches!(property.value, Value::Missing) {
                continue;
            }
            self.missing_import = None;
            props.push(TypedProp {
                name,
                is_required: !property.is_optional,
                types: self.infer_property(property, None)?,
            });
            self.note_missing_import(ty.span);
        }
        Ok(props)
    }

    /// The props of those parts and bases of a type that can be resolved.
    pub fn written_props(mut self, ty: &'t Type) -> Vec<TypedProp<'t>> {
        self.skips_unresolved_parts = true;
        self.props(ty).unwrap_or_default()
    }

    pub fn events(&mut self, ty: &'t Type) -> Resolution<Events<'t>> {
        if !self.target.resolves_types()
            && let Some(events) = self.events_of_3_2(ty)
        {
            return Ok(events);
        }
        let members = self.members(Scoped::new(ty, self.root))?;
        let mut called = IndexSet::default();
        for name in members.calls.iter().filter_map(|call| call.parameters.first()) {
            self.event_names(name, &mut called)?;
        }
        let called = (!members.calls.is_empty()).then(|| called.into_iter().collect());
        Ok(Events { properties: members.properties.keys().copied().collect(), called })
    }

    pub fn runtime_types(&mut self, ty: &'t Type) -> Resolution<RuntimeTypes> {
        self.infer(Scoped::new(ty, self.root), false)
    }

    fn event_names(&mut self, ty: &'t Type, events: &mut IndexSet<&'t str, FxBuildHasher>) -> Resolution<()> {
        // The official compiler reads these names in the component, wherever the signature stands.
        let scoped = Scoped::new(ty, self.root);
        let target = if matches!(ty.kind, Kind::Reference(_)) { self.follow(scoped)? } else { None };
        match &target.unwrap_or(scoped).ty.kind {
            Kind::Literal(name, _) => drop(events.insert(name)),
            Kind::Union(types) => {
                self.nested(scoped, |this| types.iter().try_for_each(|ty| this.event_names(ty, events)))?;
            }
            _ => {}
        }
        Ok(())
    }
}
