//! `resolveExtractPropTypes`: from the type of a `props` option back to the types of the props.

use super::found::{Members, Property, Scoped, Value};
use super::walk::Walk;
use crate::types::context::TypeResult;
use crate::types::syntax::model::{Form, Keyword, Kind, Member, Type};

const CONSTRUCTORS: [&str; 12] = [
    "String", "Number", "Boolean", "Array", "Function", "Object", "Set", "Map", "WeakSet", "WeakMap", "Date",
    "Promise",
];

impl<'t> Walk<'t> {
    pub(super) fn members_of_prop_options(&mut self, options: Scoped<'t>) -> TypeResult<'t, Members<'t>> {
        let declared = self.members(options)?;
        self.cx.spend(declared.properties.len())?;
        let options = options.without_loose_arguments();
        let properties = declared.properties.iter().map(|(&name, option)| match option.value {
            Value::Written(option) => (name, self.prop_of_option(options.part(option.ty), true, true)),
            _ => (
                name,
                Property::new(Value::Written(self.synthetic(Kind::CheckedBy("null"), options.scope)), true),
            ),
        });
        Ok(Members { properties: properties.collect(), calls: Vec::new() })
    }

    fn prop_of_option(&self, option: Scoped<'t>, is_optional: bool, may_be_object: bool) -> Property<'t> {
        let checked_by = |name| {
            Property::new(Value::Written(self.synthetic(Kind::CheckedBy(name), option.scope)), is_optional)
        };
        let reference = match &option.ty.kind {
            Kind::Object(members) if may_be_object => {
                let Some(ty) = property_type(members, "type") else { return checked_by("null") };
                let required = property_type(members, "required").map(|ty| &ty.kind);
                let is_required =
                    matches!(required, Some(Kind::Literal(value, Keyword::Boolean)) if value == "true");
                return self.prop_of_option(option.part(ty), !is_required, false);
            }
            Kind::Reference(reference) => {
                let name = reference.plain_name().unwrap_or_default();
                if let Some(name) = name.strip_suffix("Constructor") {
                    return checked_by(
                        CONSTRUCTORS.into_iter().find(|&known| known == name).unwrap_or("null"),
                    );
                }
                if let ("PropType", Some(ty)) = (name, reference.arguments.first()) {
                    return Property::new(Value::Written(option.part(ty)), is_optional);
                }
                reference
            }
            Kind::Import(import) => &import.1,
            _ => return checked_by("null"),
        };
        // Libraries wrap options in generic types of their own.
        match reference.arguments.first() {
            Some(wrapped) => self.prop_of_option(option.part(wrapped), is_optional, true),
            None => checked_by("null"),
        }
    }
}

fn property_type<'t>(members: &'t [Member], name: &str) -> Option<&'t Type> {
    members.iter().find_map(|member| match member {
        Member::Property(it) if it.form == Form::Field && it.key.name() == Some(name) => it.ty.as_ref(),
        _ => None,
    })
}
