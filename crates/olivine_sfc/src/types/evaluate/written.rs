//! From a type as it is written to its value.

use super::state::{Cause, Evaluator, Outcome, address};
use super::ty::{Arity, BOOLEAN, Call, Element, Lazy, Scope, Source, Thunk, Ty};
use crate::types::cache::UTILITIES;
use crate::types::syntax::model::{Keyword, Kind, Type};

impl<'t> Evaluator<'t> {
    pub(super) fn evaluate(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> Outcome<'t, Ty<'t>> {
        self.enter()?;
        let outer = self.place;
        // A refusal inside a utility type is shown where the user's code names it.
        if *scope.file.path != *UTILITIES {
            self.place = (scope.file, ty.span);
        }
        let value = self.evaluate_kind(ty, scope);
        self.place = outer;
        self.leave(value)
    }

    pub(super) fn force(&mut self, lazy: Lazy) -> Outcome<'t, Ty<'t>> {
        let thunk = std::mem::replace(&mut self.thunks[lazy.0 as usize], Thunk::Running);
        let value = match thunk {
            Thunk::Known(ty) => Ok(ty),
            Thunk::Running => self.circular(),
            Thunk::Written(ty, scope) => self.evaluate(ty, scope),
            derived => self.enter().and_then(|()| {
                let value = self.derive(derived);
                self.leave(value)
            }),
        };
        self.thunks[lazy.0 as usize] = value.as_ref().map_or(thunk, |&ty| Thunk::Known(ty));
        value
    }

    pub(super) fn force_all(&mut self, parts: &[Lazy]) -> Outcome<'t, Vec<Ty<'t>>> {
        parts.iter().map(|&part| self.force(part)).collect()
    }

    fn derive(&mut self, thunk: Thunk<'t>) -> Outcome<'t, Ty<'t>> {
        let parts = match thunk {
            Thunk::Union(parts) => self.force_all(parts)?,
            Thunk::WithUndefined(ty) => vec![self.force(ty)?, Ty::Undefined],
            Thunk::WithoutUndefined(ty) => {
                self.force(ty)?.alternatives().iter().copied().filter(|&it| it != Ty::Undefined).collect()
            }
            Thunk::Intersection(parts) => {
                return self.force_all(parts).and_then(|parts| self.intersection(&parts));
            }
            Thunk::PropOption(option) => {
                return self.force(option).and_then(|option| self.allowed_by(option));
            }
            Thunk::Known(_) | Thunk::Running | Thunk::Written(..) => unreachable!("`force` takes these"),
        };
        self.union(&parts)
    }

    fn evaluate_all(&mut self, types: &'t [Type], scope: &'t Scope<'t>) -> Outcome<'t, Vec<Ty<'t>>> {
        types.iter().map(|ty| self.evaluate(ty, scope)).collect()
    }

    /// Each arm is one call, to keep the frame of this function small.
    fn evaluate_kind(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> Outcome<'t, Ty<'t>> {
        let call = |signature| Call { signature, scope, is_method: false, instance: None };
        match &ty.kind {
            Kind::Union(parts) | Kind::Intersection(parts) => self.written_combination(ty, parts, scope),
            _ if ty.is_ignored => Ok(Ty::Ignored),
            Kind::Keyword(Keyword::UniqueSymbol) => {
                Ok(Ty::Unique(self.arena.alloc_str(&format!("\0{}", address(ty)))))
            }
            Kind::Keyword(it) => Ok(keyword(*it)),
            Kind::Literal(text, Keyword::Boolean) => Ok(Ty::Bool(text == "true")),
            Kind::Literal(text, Keyword::Number) => Ok(Ty::Numeral(text)),
            Kind::Literal(text, Keyword::BigInt) => Ok(Ty::BigNumeral(text)),
            Kind::Literal(text, _) => Ok(Ty::Text(text)),
            Kind::Template(texts, types) => {
                self.evaluate_all(types, scope).and_then(|it| self.template(texts, &it))
            }
            Kind::Object(members) => Ok(self.object(Source::Literal(members, scope))),
            Kind::Function(signature) => Ok(self.object(Source::Function(call(signature)))),
            Kind::Constructor(signature) => Ok(self.object(Source::Constructor(call(signature)))),
            Kind::Array(item) => {
                let item = self.lazy(item, scope);
                Ok(self.array(item))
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
            Kind::TypeOf(reference) => self.named_value(reference, None, scope),
            Kind::TypeOfImport(import) => self.named_value(&import.1, Some(&import.0), scope),
            Kind::Widened(inner) => self.evaluate(inner, scope).and_then(|it| self.widened(it)),
            Kind::Inferred(what) => self.unsure(&["Inferring the type of ", what].concat()),
            Kind::TooDeep => self.too_deep(),
            _ => self.wrong("This is not a type."),
        }
    }

    fn written_access(
        &mut self,
        (object, index): &'t (Type, Type),
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, Ty<'t>> {
        let (object, index) = (self.evaluate(object, scope)?, self.evaluate(index, scope)?);
        self.indexed(object, index)
    }

    fn widened(&self, ty: Ty<'t>) -> Outcome<'t, Ty<'t>> {
        let may_widen = ty != BOOLEAN && ty.alternatives().iter().all(|it| it.is_unit());
        if may_widen { self.unsure("Telling whether a literal type is widened") } else { Ok(ty) }
    }

    /// A part of a union or an intersection, or a base.
    pub(super) fn part(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> Outcome<'t, Ty<'t>> {
        match self.evaluate(ty, scope) {
            Ok(part @ Ty::Object(_)) if self.skips_unsure_parts && self.is_unsure_of(part) => Ok(Ty::Ignored),
            Err(_) if self.skips_unsure_parts => Ok(Ty::Ignored),
            value => value,
        }
    }

    fn is_unsure_of(&mut self, object: Ty<'t>) -> bool {
        self.shape(object).is_err_and(|it| it.cause == Cause::Unsure)
    }

    fn written_combination(
        &mut self,
        ty: &'t Type,
        parts: &'t [Type],
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, Ty<'t>> {
        // A comment before `A & B` is meant for `A`.
        let values = parts[usize::from(ty.is_ignored)..].iter().map(|part| self.part(part, scope));
        let mut values = values.collect::<Result<Vec<_>, _>>()?;
        values.extend(ty.is_ignored.then_some(Ty::Ignored));
        if let Kind::Union(_) = ty.kind {
            return self.union(&values);
        }
        // Written out, `string & {}` stays as it is, so that it does not swallow the literals in its union.
        let is_wide = |it: &Ty| matches!(it, Ty::String | Ty::Number | Ty::BigInt | Ty::Pattern(_));
        let is_braces = |it: &Type| matches!(&it.kind, Kind::Object(members) if members.is_empty());
        let is_spelled_out = parts.len() == 2 && parts.iter().all(|part| scope.parameter(part).is_none());
        if is_spelled_out && parts.iter().any(is_braces) && values.iter().any(is_wide) {
            return Ok(Ty::Intersection(self.keep(&values)));
        }
        self.intersection(&values)
    }

    /// A tuple, or the parameters of a function. Spreading a union gives a union of tuples.
    pub(super) fn tuple(&mut self, written: &'t [Type], scope: &'t Scope<'t>) -> Outcome<'t, Ty<'t>> {
        let mut lists = vec![Vec::new()];
        for ty in written {
            let element = match &ty.kind {
                Kind::Rest(spread) => {
                    let spread = self.evaluate(spread, scope)?;
                    lists = self.spread_into(&lists, spread)?;
                    continue;
                }
                Kind::Optional(ty) => {
                    let ty = self.lazy(ty, scope);
                    Element { ty: self.thunk(Thunk::WithUndefined(ty)), arity: Arity::Optional }
                }
                _ => Element { ty: self.lazy(ty, scope), arity: Arity::Required },
            };
            self.spend(lists.len())?;
            lists.iter_mut().for_each(|list| list.push(element));
        }
        let tuples: Vec<_> = lists.into_iter().map(|list| self.list(list, false)).collect();
        self.union(&tuples)
    }

    fn spread_into(&mut self, lists: &[Vec<Element>], spread: Ty<'t>) -> Outcome<'t, Vec<Vec<Element>>> {
        let mut longer = Vec::new();
        for &alternative in spread.alternatives() {
            let elements = match alternative {
                Ty::List(elements, _) => elements,
                Ty::Any | Ty::Unknown | Ty::Generic(_) => {
                    let item = if let Ty::Generic(_) = alternative {
                        self.some_subtype(Ty::Unknown)
                    } else {
                        alternative
                    };
                    let ty = self.known(item);
                    self.keep(&[Element { ty, arity: Arity::Rest }])
                }
                Ty::Infer(index) => {
                    let ty = self.known(Ty::InferItems(index));
                    self.keep(&[Element { ty, arity: Arity::Rest }])
                }
                _ => return self.unsure("Spreading a type that is no array"),
            };
            for list in lists {
                self.spend(1 + list.len() + elements.len())?;
                longer.push([list, elements].concat());
            }
        }
        Ok(longer)
    }

    /// Puts elements in the order that a tuple needs: required, optional, one rest, and required again.
    pub(super) fn list(&mut self, mut elements: Vec<Element>, is_readonly: bool) -> Ty<'t> {
        let last_required = elements.iter().rposition(|it| it.arity == Arity::Required).unwrap_or(0);
        for element in elements[..last_required].iter_mut().filter(|it| it.arity == Arity::Optional) {
            element.arity = Arity::Required;
        }
        if let Some(first) = elements.iter().position(|it| it.arity == Arity::Rest)
            && let Some(last) = elements.iter().rposition(|it| it.arity != Arity::Required)
            && first < last
        {
            let merged: Vec<_> = elements.drain(first + 1..=last).map(|it| it.ty).collect();
            elements[first].ty =
                self.thunk(Thunk::Union(self.keep(&[&[elements[first].ty], &*merged].concat())));
        }
        Ty::List(self.keep(&elements), is_readonly)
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
