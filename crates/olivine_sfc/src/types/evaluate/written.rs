//! From a type as it is written to its value.

use super::state::Evaluator;
use super::ty::{Arity, BOOLEAN, Call, Element, Lazy, Scope, Source, Thunk, Ty, address};
use crate::types::cache::UTILITIES;
use crate::types::context::{CIRCULAR, ErrorKind, TypeResult};
use crate::types::syntax::model::{Keyword, Kind, Type};

impl<'t> Evaluator<'t> {
    pub(super) fn evaluate(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        let outer = self.cx.place.get();
        // An error inside a utility type is shown where the user's code names it.
        if *scope.file.path != *UTILITIES {
            self.cx.place.set((scope.file, ty.span));
        }
        let value = self.cx.nested(|| self.evaluate_kind(ty, scope));
        self.cx.place.set(outer);
        value
    }

    pub(super) fn force(&mut self, lazy: Lazy) -> TypeResult<'t, Ty<'t>> {
        let thunk = std::mem::replace(&mut self.types.thunks[lazy.0 as usize], Thunk::Running);
        let value = match thunk {
            Thunk::Known(ty) => Ok(ty),
            Thunk::Running => self.cx.invalid(CIRCULAR),
            Thunk::Written(ty, scope) => self.evaluate(ty, scope),
            derived => self.cx.nested(|| self.derive(derived)),
        };
        self.types.thunks[lazy.0 as usize] = value.as_ref().map_or(thunk, |&ty| Thunk::Known(ty));
        value
    }

    pub(super) fn force_all(&mut self, parts: &[Lazy]) -> TypeResult<'t, Vec<Ty<'t>>> {
        parts.iter().map(|&part| self.force(part)).collect()
    }

    fn derive(&mut self, thunk: Thunk<'t>) -> TypeResult<'t, Ty<'t>> {
        let parts = match thunk {
            Thunk::Union(parts) => self.force_all(parts)?,
            Thunk::WithUndefined(ty) => vec![self.force(ty)?, Ty::Undefined],
            Thunk::WithoutUndefined(ty) => {
                self.force(ty)?.alternatives().iter().copied().filter(|&it| it != Ty::Undefined).collect()
            }
            Thunk::Intersection(parts) => {
                return self.force_all(parts).and_then(|parts| self.types.intersection(&parts));
            }
            Thunk::PropOption(option) => {
                return self.force(option).and_then(|option| self.allowed_by(option));
            }
            Thunk::Known(_) | Thunk::Running | Thunk::Written(..) => unreachable!("`force` takes these"),
        };
        self.types.union(&parts)
    }

    fn evaluate_all(&mut self, types: &'t [Type], scope: &'t Scope<'t>) -> TypeResult<'t, Vec<Ty<'t>>> {
        types.iter().map(|ty| self.evaluate(ty, scope)).collect()
    }

    /// Each arm is one call, to keep the frame of this function small.
    fn evaluate_kind(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        let call = |signature| Call { signature, scope, is_method: false, instance: None };
        match &ty.kind {
            Kind::Union(parts) | Kind::Intersection(parts) => self.written_combination(ty, parts, scope),
            _ if ty.is_ignored => Ok(Ty::Ignored),
            Kind::Keyword(Keyword::UniqueSymbol) => {
                Ok(Ty::Unique(self.cx.arena.alloc_str(&format!("\0{}", address(ty)))))
            }
            Kind::Keyword(it) => Ok(keyword(*it)),
            Kind::Literal(text, Keyword::Boolean) => Ok(Ty::Bool(text == "true")),
            Kind::Literal(text, Keyword::Number) => Ok(Ty::Numeral(text)),
            Kind::Literal(text, Keyword::BigInt) => Ok(Ty::BigNumeral(text)),
            Kind::Literal(text, _) => Ok(Ty::Text(text)),
            Kind::Template(texts, types) => {
                self.evaluate_all(types, scope).and_then(|it| self.types.template(texts, &it))
            }
            Kind::Object(members) => Ok(self.types.object(Source::Literal(members, scope))),
            Kind::Function(signature) => Ok(self.types.object(Source::Function(call(signature)))),
            Kind::Constructor(signature) => Ok(self.types.object(Source::Constructor(call(signature)))),
            Kind::Array(item) => {
                let item = self.types.lazy(item, scope);
                Ok(self.types.array(item))
            }
            Kind::Tuple(elements) => self.tuple(elements, scope),
            Kind::Parenthesized(inner) => self.evaluate(inner, scope),
            Kind::Readonly(inner) => self.evaluate(inner, scope).map(frozen),
            Kind::KeyOf(inner) => self.evaluate(inner, scope).and_then(|it| self.keys(it)),
            Kind::Mapped(mapped) => self.mapped(mapped, scope),
            Kind::Conditional(conditional) => self.conditional(conditional, scope),
            Kind::Indexed(indexed) => self.written_access(indexed, scope),
            Kind::Reference(reference) => self.named_type(reference, None, scope),
            Kind::Import(import) => self.named_type(&import.1, Some(&import.0), scope),
            Kind::TypeOf(reference) if !reference.arguments.is_empty() => {
                self.cx.needs_checker("Inferring the type of a value with type arguments")
            }
            Kind::TypeOf(reference) => self.named_value(reference, None, scope),
            Kind::TypeOfImport(import) => self.named_value(&import.1, Some(&import.0), scope),
            Kind::Widened(inner) => self.evaluate(inner, scope).and_then(|it| self.widened(it)),
            Kind::Inferred(what) => self.cx.needs_checker(&["Inferring the type of ", what].concat()),
            Kind::TooDeep => self.cx.too_deep(),
            _ => self.cx.invalid("This is not a type."),
        }
    }

    fn written_access(
        &mut self,
        (object, index): &'t (Type, Type),
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        let (object, index) = (self.evaluate(object, scope)?, self.evaluate(index, scope)?);
        self.indexed(object, index)
    }

    fn widened(&self, ty: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        let may_widen = ty != BOOLEAN && ty.alternatives().iter().all(|it| it.is_unit());
        if may_widen { self.cx.needs_checker("Telling whether a literal type is widened") } else { Ok(ty) }
    }

    /// A part of a union or an intersection, or a base.
    pub(super) fn part(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        match self.evaluate(ty, scope) {
            Ok(part @ Ty::Object(_)) if self.skips_inferred_parts && self.has_inferred_members(part) => {
                Ok(Ty::Ignored)
            }
            Err(_) if self.skips_inferred_parts => Ok(Ty::Ignored),
            value => value,
        }
    }

    fn has_inferred_members(&mut self, object: Ty<'t>) -> bool {
        self.shape(object).is_err_and(|it| it.kind == ErrorKind::NeedsChecker)
    }

    fn written_combination(
        &mut self,
        ty: &'t Type,
        parts: &'t [Type],
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        // A comment before `A & B` is meant for `A`.
        let values = parts[usize::from(ty.is_ignored)..].iter().map(|part| self.part(part, scope));
        let mut values = values.collect::<Result<Vec<_>, _>>()?;
        values.extend(ty.is_ignored.then_some(Ty::Ignored));
        if let Kind::Union(_) = ty.kind {
            return self.types.union(&values);
        }
        // Written out, `string & {}` stays as it is, so that it does not swallow the literals in its union.
        let is_wide = |it: &Ty| matches!(it, Ty::String | Ty::Number | Ty::BigInt | Ty::Pattern(_));
        let is_braces = |it: &Type| matches!(&it.kind, Kind::Object(members) if members.is_empty());
        let is_spelled_out = parts.len() == 2 && parts.iter().all(|part| scope.parameter(part).is_none());
        if is_spelled_out && parts.iter().any(is_braces) && values.iter().any(is_wide) {
            return Ok(Ty::Intersection(self.cx.keep(&values)));
        }
        self.types.intersection(&values)
    }

    /// The scope of a signature, with its own type parameters replaced by their constraints.
    fn signature_scope(&mut self, call: Call<'t>) -> TypeResult<'t, &'t Scope<'t>> {
        let parameters = &call.signature.type_parameters;
        let mut scope = parameters
            .iter()
            .fold(call.scope, |scope, it| self.types.bind(scope, &it.name, None, Ty::Unknown));
        for parameter in parameters {
            if let Some(constraint) = &parameter.constraint {
                let bound = self.evaluate(constraint, scope)?;
                scope = self.types.bind(scope, &parameter.name, Some(constraint), bound);
            }
        }
        Ok(scope)
    }

    pub(super) fn parameters(&mut self, call: Call<'t>) -> TypeResult<'t, Ty<'t>> {
        let scope = self.signature_scope(call)?;
        self.tuple(&call.signature.parameters, scope)
    }

    pub(super) fn result(&mut self, call: Call<'t>) -> TypeResult<'t, Ty<'t>> {
        match (call.instance, &call.signature.returns) {
            (Some(instance), _) => Ok(instance),
            (None, Some(ty)) => self.signature_scope(call).and_then(|scope| self.evaluate(ty, scope)),
            (None, None) => Ok(Ty::Any),
        }
    }

    /// A tuple, or the parameters of a function. Spreading a union gives a union of tuples.
    pub(super) fn tuple(&mut self, written: &'t [Type], scope: &'t Scope<'t>) -> TypeResult<'t, Ty<'t>> {
        let mut lists = vec![Vec::new()];
        for ty in written {
            let element = match &ty.kind {
                Kind::Rest(spread) => {
                    let spread = self.evaluate(spread, scope)?;
                    lists = self.spread_into(&lists, spread)?;
                    continue;
                }
                Kind::Optional(ty) => {
                    let ty = self.types.lazy(ty, scope);
                    Element { ty: self.types.thunk(Thunk::WithUndefined(ty)), arity: Arity::Optional }
                }
                _ => Element { ty: self.types.lazy(ty, scope), arity: Arity::Required },
            };
            self.cx.spend(lists.len())?;
            lists.iter_mut().for_each(|list| list.push(element));
        }
        let tuples: Vec<_> = lists.into_iter().map(|list| self.types.list(list, false)).collect();
        self.types.union(&tuples)
    }

    fn spread_into(&mut self, lists: &[Vec<Element>], spread: Ty<'t>) -> TypeResult<'t, Vec<Vec<Element>>> {
        let mut longer = Vec::new();
        for &alternative in spread.alternatives() {
            let elements = match alternative {
                Ty::List(elements, _) => elements,
                Ty::Any | Ty::Unknown | Ty::Generic(_) => {
                    let item = if let Ty::Generic(_) = alternative {
                        self.types.some_subtype(Ty::Unknown)
                    } else {
                        alternative
                    };
                    let ty = self.types.known(item);
                    self.cx.keep(&[Element { ty, arity: Arity::Rest }])
                }
                Ty::Infer(index) => {
                    let ty = self.types.known(Ty::InferItems(index));
                    self.cx.keep(&[Element { ty, arity: Arity::Rest }])
                }
                _ => return self.cx.needs_checker("Spreading a type that is no array"),
            };
            for list in lists {
                self.cx.spend(1 + list.len() + elements.len())?;
                longer.push([list, elements].concat());
            }
        }
        Ok(longer)
    }
}

fn frozen(ty: Ty) -> Ty {
    if let Ty::List(elements, _) = ty { Ty::List(elements, true) } else { ty }
}

fn keyword(keyword: Keyword) -> Ty<'static> {
    match keyword {
        Keyword::Any => Ty::Any,
        Keyword::Unknown => Ty::Unknown,
        Keyword::Never => Ty::Never,
        Keyword::Void => Ty::Void,
        Keyword::Undefined => Ty::Undefined,
        Keyword::Null => Ty::Null,
        Keyword::String => Ty::String,
        Keyword::Number => Ty::Number,
        Keyword::BigInt => Ty::BigInt,
        Keyword::Boolean => BOOLEAN,
        Keyword::Symbol | Keyword::UniqueSymbol => Ty::Symbol,
        Keyword::Object => Ty::NonPrimitive,
    }
}
