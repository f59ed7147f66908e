//! `resolveRuntimePropsFromType` and `extractRuntimeEmits`: what the macros ask of the walk.

use indexmap::IndexSet;
use olivine_base::Fix;
use rustc_hash::FxBuildHasher;

use super::found::{Found, Scoped, Value, event_parameter};
use super::walk::Walk;
use crate::types::context::TypeResult;
use crate::types::runtime_types::{Events, RuntimeTypes, TypedProp};
use crate::types::syntax::model::{Kind, Type};

impl<'t> Walk<'t> {
    pub fn props(&mut self, ty: &'t Type) -> TypeResult<'t, Vec<TypedProp<'t>>> {
        self.asked = ty.span;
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
            let types = self.infer_property(property, None)?;
            if !property.is_ignored {
                self.note_if_unchecked(name, property.value, &types);
            }
            let is_optional = property.is_optional
                || property.may_be_absent && self.target.fixes(Fix::WRONGLY_REQUIRED, ty.span);
            props.push(TypedProp { name, is_required: !is_optional, types });
            self.note_missing_import(ty.span);
        }
        Ok(props)
    }

    /// The props of those parts and bases of a type that can be resolved.
    pub fn written_props(mut self, ty: &'t Type) -> Vec<TypedProp<'t>> {
        self.skips_unresolved_parts = true;
        self.props(ty).unwrap_or_default()
    }

    pub fn events(&mut self, ty: &'t Type) -> TypeResult<'t, Events<'t>> {
        self.asked = ty.span;
        if !self.target.resolves_types()
            && let Some(events) = self.events_of_3_2(ty)
        {
            return Ok(events);
        }
        let members = self.members(Scoped::new(ty, self.root))?;
        let mut called = IndexSet::default();
        for name in members.calls.iter().filter_map(|call| event_parameter(call)) {
            self.event_names(name, &mut called)?;
        }
        let called = (!members.calls.is_empty()).then(|| called.into_iter().collect());
        Ok(Events { properties: members.properties.keys().copied().collect(), called })
    }

    pub fn runtime_types(&mut self, ty: &'t Type) -> TypeResult<'t, RuntimeTypes> {
        let scoped = Scoped::new(ty, self.root);
        let types = self.infer(scoped, false)?;
        self.note_if_unchecked("", Value::Written(scoped), &types);
        Ok(types)
    }

    fn event_names(
        &mut self,
        ty: &'t Type,
        events: &mut IndexSet<&'t str, FxBuildHasher>,
    ) -> TypeResult<'t, ()> {
        // The official compiler reads these names in the component, wherever the signature stands.
        let scoped = Scoped::new(ty, self.root);
        let found = match ty.kind {
            Kind::Reference(_) => self.nested(scoped, |this| this.follow(scoped))?,
            _ => None,
        };
        let target = if let Some(Found::Type(target, _)) = found { target } else { scoped };
        match &target.ty.kind {
            Kind::Literal(name, _) => drop(events.insert(name)),
            Kind::Union(types) => {
                self.nested(scoped, |this| types.iter().try_for_each(|ty| this.event_names(ty, events)))?;
            }
            Kind::Keyword(_) => {}
            _ => self.doubts.has_unread_event = true,
        }
        Ok(())
    }
}
