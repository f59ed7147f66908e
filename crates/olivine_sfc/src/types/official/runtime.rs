//! Which constructors the values of a type have, for Vue's checks of props at run time.

use super::found::{Property, Scope, Scoped, Value};
use super::walk::{Resolution, Walk};
use crate::types::runtime_types::{RuntimeTypes, UNKNOWN};
use crate::types::syntax::model::{Form, Key, Keyword, Kind, Mapped, Member, Reference, Type};
use crate::types::syntax::outline::Space;

/// The classes whose names stand for themselves.
const CLASSES: [&str; 10] =
    ["Array", "Function", "Object", "Set", "Map", "WeakSet", "WeakMap", "Date", "Promise", "Error"];

impl<'t> Walk<'t> {
    pub(super) fn infer_property(&mut self, property: &Property<'t>) -> Resolution<RuntimeTypes> {
        match property {
            Property { is_ignored: true, .. } => Ok(RuntimeTypes::unknown()),
            Property { is_method: true, .. } => Ok(RuntimeTypes::of(&["Function"])),
            _ => self.infer_value(property.value, false),
        }
    }

    fn infer_value(&mut self, value: Value<'t>, of_keys: bool) -> Resolution<RuntimeTypes> {
        match value {
            Value::Missing => Ok(RuntimeTypes::unknown()),
            Value::Written(ty) => self.infer(ty, of_keys),
            Value::Merged { parts, is_intersection } => {
                let types = self.infer_all(parts, |this, part| this.infer_property(part))?;
                Ok(if is_intersection { types.without(UNKNOWN) } else { types })
            }
        }
    }

    /// The constructors of the values of a type, or with `of_keys` those of its keys.
    pub(super) fn infer(&mut self, of: Scoped<'t>, of_keys: bool) -> Resolution<RuntimeTypes> {
        if of.ty.is_ignored {
            return Ok(RuntimeTypes::unknown());
        }
        let was_inferring = std::mem::replace(&mut self.is_inferring, true);
        let missing_before = self.missing_import;
        let types = self.nested(of, |this| this.infer_kind(of, of_keys));
        self.is_inferring = was_inferring;
        let types = types
            .or_else(|failure| if failure.is_limit { Err(failure) } else { Ok(RuntimeTypes::unknown()) })?;
        if self.missing_import.is_some() && !types.contains(UNKNOWN) {
            self.missing_import = missing_before;
        } else if std::ptr::eq(of.scope.file, self.root.file) {
            self.note_missing_import(of.ty.span);
        }
        Ok(types)
    }

    fn infer_all<T>(
        &mut self,
        parts: impl IntoIterator<Item = T>,
        infer: impl Fn(&mut Self, T) -> Resolution<RuntimeTypes>,
    ) -> Resolution<RuntimeTypes> {
        let mut types = RuntimeTypes::default();
        for part in parts {
            types.add(infer(self, part)?.names());
        }
        Ok(types)
    }

    fn infer_kind(&mut self, of: Scoped<'t>, of_keys: bool) -> Resolution<RuntimeTypes> {
        let keeps_arguments = matches!(
            of.ty.kind,
            Kind::Union(_) | Kind::Intersection(_) | Kind::Mapped(_) | Kind::Reference(_)
        );
        let of = if keeps_arguments { of } else { without_fleeting_arguments(of) };
        let infer_part = |this: &mut Self, part: &'t Type| this.infer(of.part(part), of_keys);
        let name = match &of.ty.kind {
            Kind::Function(_) => "Function",
            Kind::Array(_) | Kind::Tuple(_) => "Array",
            Kind::Keyword(Keyword::Any) if of_keys => {
                return Ok(RuntimeTypes::of(&["String", "Number", "Symbol"]));
            }
            Kind::Literal(_, Keyword::BigInt) => "Number",
            Kind::Keyword(keyword) | Kind::Literal(_, keyword) => constructor(*keyword),
            Kind::Object(members) => return self.infer_object(members, of, of_keys),
            Kind::Interface(interface) => return self.infer_object(&interface.members, of, of_keys),
            Kind::CheckedBy(names) => {
                let mut types = RuntimeTypes::default();
                types.add(names);
                return Ok(types.or("Number"));
            }
            Kind::Parenthesized(inner) => return infer_part(self, inner),
            Kind::KeyOf(inner) => return self.infer(of.part(inner), true),
            Kind::Readonly(inner) => return self.infer(of.part(inner), false),
            Kind::Union(parts) => return self.infer_all(parts, infer_part),
            Kind::Intersection(parts) => return Ok(self.infer_all(parts, infer_part)?.without(UNKNOWN)),
            Kind::Indexed(indexed) => {
                let values = self.indexed(indexed, of)?;
                return self.infer_all(values, |this, value| this.infer_value(value, of_keys));
            }
            Kind::Mapped(mapped) if of.scope.is_generic => {
                match copied_type(mapped).and_then(|name| of.scope.declared(name, Space::Type)) {
                    Some(copied) => return self.infer(copied.ty, false),
                    None => UNKNOWN,
                }
            }
            Kind::Reference(reference) => {
                return match self.follow(of) {
                    Ok(Some(target)) => self.infer_target(target, reference, of, of_keys),
                    Err(failure) if failure.is_limit => Err(failure),
                    _ if of_keys => self.infer_keys_of_built_in(reference, without_fleeting_arguments(of)),
                    _ => self.infer_built_in(reference, without_fleeting_arguments(of)),
                };
            }
            Kind::Import(import) => match self.follow(of)? {
                Some(target) => {
                    let of_keys = of_keys && matches!(target.ty.kind, Kind::GenericAlias(..));
                    return self.infer_target(target, &import.1, of, of_keys);
                }
                None => UNKNOWN,
            },
            Kind::TypeOf(value) => {
                match value.plain_name().and_then(|name| of.scope.declared(name, Space::Value)) {
                    Some(value) => return self.infer(value.ty, of_keys),
                    None => UNKNOWN,
                }
            }
            _ => UNKNOWN,
        };
        Ok(RuntimeTypes::of(&[name]))
    }

    fn infer_target(
        &mut self,
        target: Scoped<'t>,
        reference: &'t Reference,
        of: Scoped<'t>,
        of_keys: bool,
    ) -> Resolution<RuntimeTypes> {
        match &target.ty.kind {
            Kind::GenericAlias(parameters, body) if !self.target.scopes_type_arguments() => {
                let is_applied = !reference.arguments.is_empty() || matches!(body.kind, Kind::Function(_));
                if !is_applied || !matches!(of.ty.kind, Kind::Reference(_)) {
                    return Ok(RuntimeTypes::unknown());
                }
                // Those releases read the arguments where the alias is declared, and use no defaults.
                let given = parameters.iter().zip(&reference.arguments);
                let given: Vec<_> =
                    given.map(|(parameter, ty)| (&*parameter.name, target.part(ty))).collect();
                let scope = self.arena.alloc(Scope { is_fleeting: true, ..*self.bind(target.scope, &given) });
                self.infer(Scoped { ty: body, scope }, of_keys)
            }
            Kind::GenericAlias(_, body) => {
                self.infer(self.instantiate(target, reference, of.scope).part(body), of_keys)
            }
            _ => self.infer(target, of_keys),
        }
    }

    fn infer_object(
        &mut self,
        members: &'t [Member],
        of: Scoped<'t>,
        of_keys: bool,
    ) -> Resolution<RuntimeTypes> {
        self.spend(members.len() / 16, of)?;
        let mut types = RuntimeTypes::default();
        for member in members {
            let name = match (member, of_keys) {
                (Member::Call(_) | Member::Construct(_), false) => "Function",
                (_, false) => "Object",
                (Member::Property(property), true)
                    if property.form == Form::Field && matches!(property.key, Key::Number(_)) =>
                {
                    "Number"
                }
                (Member::Index(index), true) => match self.infer(of.part(&index.0), false)?.names().first() {
                    Some(&name) if name != UNKNOWN => name,
                    _ => return Ok(RuntimeTypes::unknown()),
                },
                (_, true) => "String",
            };
            types.add(&[name]);
        }
        Ok(types.or(if of_keys { UNKNOWN } else { "Object" }))
    }

    fn infer_argument(
        &mut self,
        reference: &'t Reference,
        index: usize,
        of: Scoped<'t>,
    ) -> Resolution<RuntimeTypes> {
        reference
            .arguments
            .get(index)
            .map_or(Ok(RuntimeTypes::unknown()), |ty| self.infer(of.part(ty), false))
    }

    fn infer_built_in(&mut self, reference: &'t Reference, of: Scoped<'t>) -> Resolution<RuntimeTypes> {
        let name = match reference.plain_name().unwrap_or_default() {
            "Partial" | "Required" | "Readonly" | "Record" | "Pick" | "Omit" | "InstanceType" => "Object",
            "Ref" | "ShallowRef" | "ComputedRef" | "WritableComputedRef" => "Object",
            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" => "String",
            "Parameters" | "ConstructorParameters" | "ReadonlyArray" => "Array",
            "ReadonlyMap" => "Map",
            "ReadonlySet" => "Set",
            name @ ("MaybeRef" | "MaybeRefOrGetter") => {
                let mut types =
                    RuntimeTypes::of(if name == "MaybeRef" { &["Object"] } else { &["Object", "Function"] });
                if !reference.arguments.is_empty() {
                    types.add(self.infer_argument(reference, 0, of)?.names());
                }
                return Ok(types);
            }
            "NonNullable" => return Ok(self.infer_argument(reference, 0, of)?.without("null")),
            "Exclude" | "OmitThisParameter" => return self.infer_argument(reference, 0, of),
            "Extract" => return self.infer_argument(reference, 1, of),
            name => CLASSES.into_iter().find(|&class| class == name).unwrap_or(UNKNOWN),
        };
        Ok(RuntimeTypes::of(&[name]))
    }

    fn infer_keys_of_built_in(
        &mut self,
        reference: &'t Reference,
        of: Scoped<'t>,
    ) -> Resolution<RuntimeTypes> {
        Ok(RuntimeTypes::of(
            match (reference.plain_name().unwrap_or_default(), reference.arguments.first()) {
                (
                    "String"
                    | "Array"
                    | "ArrayLike"
                    | "ReadonlyArray"
                    | "Parameters"
                    | "ConstructorParameters",
                    _,
                ) => &["String", "Number"],
                ("Record" | "Partial" | "Required" | "Readonly", Some(first)) => {
                    return self.infer(of.part(first), true);
                }
                ("Pick" | "Extract", _) => return self.infer_argument(reference, 1, of),
                (
                    "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" | "ReadonlyMap" | "ReadonlySet",
                    _,
                ) => &["String"],
                (name, _) if CLASSES.contains(&name) => &["String"],
                _ => &[UNKNOWN],
            },
        ))
    }
}

fn without_fleeting_arguments(of: Scoped) -> Scoped {
    Scoped { scope: of.scope.parent.filter(|_| of.scope.is_fleeting).unwrap_or(of.scope), ..of }
}

fn constructor(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::String => "String",
        Keyword::Number => "Number",
        Keyword::Boolean => "Boolean",
        Keyword::Object => "Object",
        Keyword::Symbol | Keyword::UniqueSymbol => "Symbol",
        Keyword::Null => "null",
        _ => UNKNOWN,
    }
}

/// `T`, if the mapped type is `{ [K in keyof T]: T[K] }`.
fn copied_type(mapped: &Mapped) -> Option<&str> {
    fn name_of(ty: &Type) -> Option<&str> {
        if let Kind::Reference(reference) = &ty.kind { reference.plain_name() } else { None }
    }
    let (Kind::KeyOf(copied), Kind::Indexed(value)) = (&mapped.constraint.kind, &mapped.value.as_ref()?.kind)
    else {
        return None;
    };
    name_of(copied).filter(|&name| name_of(&value.0) == Some(name) && name_of(&value.1) == Some(&mapped.key))
}
