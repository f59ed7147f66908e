//! Where `inferRuntimeType` and `extractRuntimeEmits` may have overlooked something. The evaluator is too slow to
//! check each answer, so it is asked only about these.

use super::found::{Declared, Found, Scoped, Value};
use super::walk::Walk;
use crate::types::runtime_types::{RuntimeTypes, UNKNOWN};
use crate::types::syntax::model::{Keyword, Kind, Parameter, Type};
use crate::types::syntax::symbols::Declaration;

/// How many types one search for a boolean looks at, and how deep.
const MOST_STEPS: u32 = 200;
const MOST_DEPTH: u32 = 12;

#[derive(Default)]
pub struct Doubts<'t> {
    /// The props that are unchecked and not cast. A model's has no name.
    pub(super) unchecked: Vec<(&'t str, Value<'t>)>,
    /// The name of an event is a type that was not read.
    pub has_unread_event: bool,
}

/// One search for a boolean.
struct Search<'s, 't> {
    steps: u32,
    /// The type parameters of the component.
    generics: &'s dyn Fn() -> &'t [Parameter],
}

impl<'t> Walk<'t> {
    /// With a string among the types `''` is a value, and a `Boolean` beside a function would change its default.
    pub(super) fn note_if_unchecked(&mut self, name: &'t str, value: Value<'t>, types: &RuntimeTypes) {
        if types.contains(UNKNOWN) && !["Boolean", "String", "Function"].iter().any(|it| types.contains(it)) {
            self.doubts.unchecked.push((name, value));
        }
    }

    /// The unchecked props since the last call whose types have a boolean somewhere, each with its type if that
    /// is written in the component.
    pub fn possible_booleans(
        &mut self,
        generics: &dyn Fn() -> &'t [Parameter],
    ) -> Vec<(&'t str, Option<&'t Type>)> {
        let mut unchecked = std::mem::take(&mut self.doubts.unchecked);
        let read_before = self.modules.dependencies.len();
        unchecked.retain(|&(_, value)| self.value_has_boolean(value, 0, &mut Search { steps: 0, generics }));
        self.modules.dependencies.truncate(read_before);
        self.missing_import = None;
        let own = |value| match value {
            Value::Written(it) if std::ptr::eq(it.scope.file, self.root.file) => Some(it.ty),
            _ => None,
        };
        unchecked.into_iter().map(|(name, value)| (name, own(value))).collect()
    }

    fn value_has_boolean(&mut self, value: Value<'t>, depth: u32, search: &mut Search<'_, 't>) -> bool {
        match value {
            Value::Missing => false,
            Value::Written(it) => self.has_boolean(it, depth, search),
            Value::Merged { parts, .. } => {
                depth < MOST_DEPTH
                    && parts.iter().any(|it| self.value_has_boolean(it.value, depth + 1, search))
            }
        }
    }

    fn has_boolean(&mut self, of: Scoped<'t>, depth: u32, search: &mut Search<'_, 't>) -> bool {
        search.steps += 1;
        if of.ty.is_ignored || depth > MOST_DEPTH || search.steps > MOST_STEPS {
            return false;
        }
        let mut any = |this: &mut Self, types: &'t [Type]| {
            types.iter().any(|ty| this.has_boolean(of.part(ty), depth + 1, search))
        };
        match &of.ty.kind {
            Kind::Keyword(keyword) | Kind::Literal(_, keyword) => *keyword == Keyword::Boolean,
            Kind::Union(parts) | Kind::Intersection(parts) => any(self, parts),

            Kind::Conditional(it) => {
                any(self, std::slice::from_ref(&it.yes)) || any(self, std::slice::from_ref(&it.no))
            }
            Kind::Parenthesized(inner) => any(self, std::slice::from_ref(inner)),
            Kind::Indexed(indexed) => match self.indexed(indexed, of) {
                Ok(values) => {
                    values.into_iter().any(|value| self.value_has_boolean(value, depth + 1, search))
                }
                Err(_) => self.has_boolean_member(of.part(&indexed.0), depth, search),
            },
            Kind::Reference(reference) => match self.follow(of) {
                Ok(Some(Found::Type(target, _))) => self.has_boolean(target, depth + 1, search),
                Ok(Some(Found::Declared(Declared {
                    main: Declaration::Alias(parameters, body),
                    scope,
                    ..
                }))) => {
                    let instance = self.instantiate(parameters, Scoped::new(body, scope), reference, of);
                    matches!(body.kind, Kind::Conditional(_)) && any(self, &reference.arguments)
                        || self.has_boolean(instance, depth + 1, search)
                }
                // No argument turns an interface, a class or a function into a boolean.
                Ok(Some(Found::Declared(_))) => false,
                Ok(None) if let Some(argument) = of.loose_argument(reference.plain_name()) => {
                    self.has_boolean(argument.without_loose_arguments(), depth + 1, search)
                }
                Ok(None) if reference.arguments.is_empty() => {
                    let generic =
                        (search.generics)().iter().find(|it| Some(&*it.name) == reference.plain_name());
                    let bound = generic.and_then(|it| it.constraint.as_deref());
                    bound.is_some_and(|ty| self.has_boolean(Scoped::new(ty, self.root), depth + 1, search))
                }
                Ok(None) => {
                    let passes_on = matches!(
                        &*reference.name,
                        "Awaited" | "NoInfer" | "NonNullable" | "Exclude" | "Extract"
                    );
                    passes_on && any(self, &reference.arguments)
                }
                Err(_) => false,
            },
            _ => false,
        }
    }

    /// For `A[K]`, where the walk cannot list the keys.
    fn has_boolean_member(&mut self, of: Scoped<'t>, depth: u32, search: &mut Search<'_, 't>) -> bool {
        let Ok(members) = self.members(of) else { return false };
        members.properties.values().any(|it| self.value_has_boolean(it.value, depth + 1, search))
    }
}
