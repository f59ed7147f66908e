//! `inferRuntimeType`: which constructors the values of a type have, for Vue's checks of props at run time.

use super::found::{Declared, Found, Property, Scope, Scoped, Value};
use super::scope::import_of;
use super::walk::Walk;
use crate::types::context::{ErrorKind, TypeResult};
use crate::types::runtime_types::{RuntimeTypes, UNKNOWN};
use crate::types::syntax::model::{Form, Key, Keyword, Kind, Mapped, Member, Parameter, Reference, Type};
use crate::types::syntax::symbols::Declaration;

/// The classes whose names stand for themselves.
pub(super) const CLASSES: [&str; 10] =
    ["Array", "Function", "Object", "Set", "Map", "WeakSet", "WeakMap", "Date", "Promise", "Error"];

const REFS: [&str; 6] =
    ["Ref", "ShallowRef", "ComputedRef", "WritableComputedRef", "MaybeRef", "MaybeRefOrGetter"];

impl<'t> Walk<'t> {
    pub(super) fn infer_property(
        &mut self,
        property: &Property<'t>,
        whole: Option<&'t Scope<'t>>,
    ) -> TypeResult<'t, RuntimeTypes> {
        match property {
            Property { is_ignored: true, .. } if self.target.ignores_marked_prop_type() => {
                Ok(RuntimeTypes::unknown())
            }
            Property { is_method: true, .. } => Ok(RuntimeTypes::of(&["Function"])),
            _ => self.infer_value(property.value, false, whole),
        }
    }

    /// Before Vue 3.5.27, the names in `A['b']` and in merged properties are looked up where the `whole` stands.
    fn infer_value(
        &mut self,
        value: Value<'t>,
        of_keys: bool,
        whole: Option<&'t Scope<'t>>,
    ) -> TypeResult<'t, RuntimeTypes> {
        let whole = whole.filter(|_| !self.target.reads_indexed_type_in_own_file());
        match value {
            Value::Missing => Ok(RuntimeTypes::unknown()),
            Value::Written(it) => self.infer(Scoped::new(it.ty, whole.unwrap_or(it.scope)), of_keys),
            Value::Merged { parts, is_intersection } => {
                let types =
                    self.infer_all(parts, |this, part| this.infer_property(part, whole.or(value.scope())))?;
                Ok(if is_intersection { types.without(UNKNOWN) } else { types })
            }
        }
    }

    /// The constructors of the values of a type, or with `of_keys` those of its keys.
    pub(super) fn infer(&mut self, of: Scoped<'t>, of_keys: bool) -> TypeResult<'t, RuntimeTypes> {
        if of.ty.is_ignored && self.target.ignores_marked_prop_type() {
            return Ok(RuntimeTypes::unknown());
        }
        let was_inferring = std::mem::replace(&mut self.is_inferring, true);
        let missing_before = self.missing_import;
        let types = self.nested(of, |this| this.infer_kind(of, of_keys));
        self.is_inferring = was_inferring;
        let types = types.or_else(|error| {
            if error.kind == ErrorKind::Limit { Err(error) } else { Ok(RuntimeTypes::unknown()) }
        })?;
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
        infer: impl Fn(&mut Self, T) -> TypeResult<'t, RuntimeTypes>,
    ) -> TypeResult<'t, RuntimeTypes> {
        let mut types = RuntimeTypes::default();
        for part in parts {
            types.add(infer(self, part)?.names());
        }
        Ok(types)
    }

    fn infer_kind(&mut self, of: Scoped<'t>, of_keys: bool) -> TypeResult<'t, RuntimeTypes> {
        let keeps_arguments = matches!(
            of.ty.kind,
            Kind::Union(_) | Kind::Intersection(_) | Kind::Mapped(_) | Kind::Reference(_)
        );
        let of = if keeps_arguments { of } else { of.without_loose_arguments() };
        let infer_part = |this: &mut Self, part: &'t Type| this.infer(of.part(part), of_keys);
        let name = match &of.ty.kind {
            Kind::Function(_) => "Function",
            Kind::Array(_) | Kind::Tuple(_) => "Array",
            Kind::Keyword(Keyword::Any) if of_keys => {
                return Ok(RuntimeTypes::of(&["String", "Number", "Symbol"]));
            }
            Kind::Keyword(_) | Kind::Literal(..) => constructor(&of.ty.kind),
            Kind::Object(members) => return self.infer_object(members, of, of_keys),
            Kind::CheckedBy(name) => name,
            Kind::Parenthesized(inner) => {
                return self.infer(of.part(inner), of_keys && self.target.scopes_type_arguments());
            }
            Kind::KeyOf(inner) if self.target.infers_keyof() => return self.infer(of.part(inner), true),
            Kind::Readonly(inner) => return self.infer(of.part(inner), false),
            Kind::Union(parts) => return self.infer_all(parts, infer_part),
            Kind::Intersection(parts) => return Ok(self.infer_all(parts, infer_part)?.without(UNKNOWN)),
            Kind::Indexed(indexed) => {
                let values = self.indexed(indexed, of)?;
                return self
                    .infer_all(values, |this, value| this.infer_value(value, of_keys, Some(of.scope)));
            }
            Kind::Mapped(mapped) if let Some(name) = copied_type(mapped) => {
                let copied = match self.target.scopes_type_arguments() {
                    true => of.scope.declared(name, false).filter(|_| of.scope.is_generic),
                    false => of
                        .loose_argument(Some(name))
                        .filter(|_| self.target.infers_copying_mapped_type())
                        .map(|it| Found::Type(it.without_loose_arguments(), None)),
                };
                match copied {
                    Some(copied) => return self.infer_target(copied, None, of, false),
                    None => UNKNOWN,
                }
            }
            Kind::Reference(reference)
                if !of_keys && let Some(name) = self.ref_type_of_vue(reference, of) =>
            {
                return self.infer_ref(name, reference, of);
            }
            Kind::Reference(reference) => {
                return match self.follow(of) {
                    Ok(Some(target)) => self.infer_target(target, Some(reference), of, of_keys),
                    Err(error)
                        if error.kind == ErrorKind::Limit || !self.target.knows_ref_types_by_name() =>
                    {
                        Err(error)
                    }
                    _ if let Some(argument) = of.loose_argument(reference.plain_name()) => {
                        self.infer(argument, of_keys)
                    }
                    _ if of_keys => self.infer_keys_of_built_in(reference, of.without_loose_arguments()),
                    _ if let Some(name) = reference.plain_name().filter(|it| REFS.contains(it))
                        && self.target.knows_ref_types_by_name() =>
                    {
                        self.infer_ref(name, reference, of)
                    }
                    _ => self.infer_built_in(reference, of.without_loose_arguments()),
                };
            }
            Kind::Import(import) => match self.follow(of)? {
                Some(target) => {
                    let of_keys = of_keys
                        && matches!(target, Found::Declared(Declared { main: Declaration::Alias(..), .. }));
                    return self.infer_target(target, Some(&import.1), of, of_keys);
                }
                None => UNKNOWN,
            },
            Kind::TypeOf(value) => match value.plain_name().and_then(|name| of.scope.declared(name, true)) {
                Some(value) => return self.infer_target(value, None, of, of_keys),
                None => UNKNOWN,
            },
            _ => UNKNOWN,
        };
        Ok(RuntimeTypes::of(&[name]))
    }

    fn infer_target(
        &mut self,
        target: Found<'t>,
        reference: Option<&'t Reference>,
        of: Scoped<'t>,
        of_keys: bool,
    ) -> TypeResult<'t, RuntimeTypes> {
        let declared = match target {
            Found::Type(target, _) => return self.infer(target, of_keys),
            Found::Declared(declared) => declared,
        };
        let mut types = RuntimeTypes::default();
        match (declared.main, reference) {
            (Declaration::Alias(parameters, body), Some(reference)) => {
                return self.infer_alias(
                    parameters,
                    Scoped::new(body, declared.scope),
                    reference,
                    of,
                    of_keys,
                );
            }
            _ if declared.marks.is_ignored && self.target.ignores_marked_prop_type() => {}
            (Declaration::Interface(_), _) => {
                return self.infer_object(
                    declared.interfaces().flat_map(|it| &it.members),
                    Scoped::new(of.ty, declared.scope),
                    of_keys,
                );
            }
            (Declaration::Class { .. }, _) => types.add(&["Object"]),
            (Declaration::Enum(..), _) => {
                declared.all.iter().for_each(|it| {
                    if let Declaration::Enum(_, names) = it {
                        types.add(names)
                    }
                });
                return Ok(types.or("Number"));
            }
            _ => {}
        }
        Ok(types.or(UNKNOWN))
    }

    fn infer_alias(
        &mut self,
        parameters: &'t [Parameter],
        body: Scoped<'t>,
        reference: &'t Reference,
        of: Scoped<'t>,
        of_keys: bool,
    ) -> TypeResult<'t, RuntimeTypes> {
        if self.target.scopes_type_arguments() {
            return self.infer(self.instantiate(parameters, body, reference, of), of_keys);
        }
        let reads_bare_body = !self.target.has_type_arguments()
            || (self.target.infers_body_of_generic_alias() && !self.target.skips_body_of_generic_alias());
        let is_applied = match body.ty.kind {
            _ if reads_bare_body => return self.infer(body, of_keys),
            Kind::Function(_) => self.target.skips_body_of_generic_alias(),
            _ => !reference.arguments.is_empty() && self.target.infers_generic_alias(),
        };
        if !is_applied || !matches!(of.ty.kind, Kind::Reference(_)) {
            return Ok(RuntimeTypes::unknown());
        }
        let given: Vec<_> = parameters.iter().map(|it| &*it.name).zip(&reference.arguments).collect();
        self.infer(Scoped { loose_arguments: self.cx.keep(&given), ..body }, of_keys)
    }

    fn infer_object(
        &mut self,
        members: impl IntoIterator<Item = &'t Member>,
        of: Scoped<'t>,
        of_keys: bool,
    ) -> TypeResult<'t, RuntimeTypes> {
        let mut types = RuntimeTypes::default();
        for (index, member) in members.into_iter().enumerate() {
            self.cx.spend(usize::from(index % 16 == 15))?;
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
    ) -> TypeResult<'t, RuntimeTypes> {
        reference
            .arguments
            .get(index)
            .map_or(Ok(RuntimeTypes::unknown()), |ty| self.infer(of.part(ty), false))
    }

    /// The name under which Vue exports the type, if that is one of its refs.
    fn ref_type_of_vue(&self, reference: &'t Reference, of: Scoped<'t>) -> Option<&'t str> {
        let name = reference.plain_name().filter(|_| self.target.knows_imported_ref_types())?;
        let import = import_of(of.scope.file, name).filter(|it| REFS.contains(&&*it.name))?;
        let is_vues = matches!(
            &*import.specifier,
            "vue" | "@vue/reactivity" | "@vue/runtime-core" | "@vue/runtime-dom"
        );
        let is_shadowed = of.scope.is_generic && of.scope.declared(name, false).is_some();
        (is_vues && !is_shadowed).then_some(&import.name)
    }

    fn infer_ref(
        &mut self,
        name: &str,
        reference: &'t Reference,
        of: Scoped<'t>,
    ) -> TypeResult<'t, RuntimeTypes> {
        let mut types =
            RuntimeTypes::of(if name == "MaybeRefOrGetter" { &["Object", "Function"] } else { &["Object"] });
        if name.starts_with("Maybe")
            && (!reference.arguments.is_empty() || self.ref_type_of_vue(reference, of).is_some())
        {
            types.add(self.infer_argument(reference, 0, of)?.names());
        }
        Ok(types)
    }

    fn infer_built_in(&mut self, reference: &'t Reference, of: Scoped<'t>) -> TypeResult<'t, RuntimeTypes> {
        let name = match reference.plain_name().unwrap_or_default() {
            "Partial" | "Required" | "Readonly" | "Record" | "Pick" | "Omit" | "InstanceType" => "Object",

            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" => "String",
            "Parameters" | "ConstructorParameters" | "ReadonlyArray" => "Array",
            "ReadonlyMap" => "Map",
            "ReadonlySet" => "Set",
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
    ) -> TypeResult<'t, RuntimeTypes> {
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

/// That of a keyword or a literal.
pub(super) fn constructor(kind: &Kind) -> &'static str {
    let keyword = match kind {
        Kind::Literal(text, Keyword::Number) if text.starts_with('-') => return UNKNOWN,
        Kind::Literal(_, Keyword::BigInt) => return "Number",
        Kind::Keyword(keyword) | Kind::Literal(_, keyword) => keyword,
        _ => return UNKNOWN,
    };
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
    let (Kind::KeyOf(copied), Kind::Indexed(value)) = (&mapped.constraint.kind, &mapped.value.as_ref()?.kind)
    else {
        return None;
    };
    copied.name().filter(|&name| value.0.name() == Some(name) && value.1.name() == Some(&mapped.key))
}
