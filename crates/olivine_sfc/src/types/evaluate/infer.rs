//! The search for the types that `infer` names.

use rustc_hash::FxHashMap;

use super::assignable::element_for;
use super::library::known_class;
use super::state::Evaluator;
use super::template::split;
use super::ty::{Arity, Call, Element, Lazy, Scope, Source, Ty, address};
use crate::types::context::{Context, TypeResult};
use crate::types::syntax::model::{Conditional, Kind};

/// The types that have been seen in the place of an `infer` name.
#[derive(Default)]
struct Candidates<'t> {
    covariant: Vec<Ty<'t>>,
    contravariant: Vec<Ty<'t>>,
    constraint: Option<Ty<'t>>,
}

/// One search through a pair of types.
struct Inference<'e, 't> {
    cx: &'t Context<'t>,
    evaluator: &'e mut Evaluator<'t>,
    /// By the number of the name.
    candidates: FxHashMap<usize, Candidates<'t>>,
    seen: Vec<(Ty<'t>, Ty<'t>, bool)>,
    /// Set inside the parameters of a function.
    is_contravariant: bool,
    /// How many candidates were found.
    found: usize,
}

/// A scope in which the `infer` names of `conditional` stand for what is in their places in `check`.
pub(super) fn infer<'t>(
    evaluator: &mut Evaluator<'t>,
    conditional: &'t Conditional,
    check: Ty<'t>,
    scope: &'t Scope<'t>,
) -> TypeResult<'t, &'t Scope<'t>> {
    let (mut names, mut candidates, mut open) = (Vec::<(&str, _, _)>::new(), FxHashMap::default(), scope);
    for parameter in &conditional.inferred {
        if names.iter().all(|&(name, ..)| name != parameter.name) {
            let constraint =
                parameter.constraint.as_ref().map(|it| evaluator.evaluate(it, scope)).transpose()?;
            // Each binding is a new thunk, so no two names get one number.
            let number = evaluator.types.thunks.len();
            names.push((parameter.name.as_str(), parameter.constraint.as_deref(), number));
            open = evaluator.types.bind(open, &parameter.name, None, Ty::Infer(number));
            candidates.insert(number, Candidates { constraint, ..Candidates::default() });
        }
    }
    let (cx, target) = (evaluator.cx, evaluator.evaluate(&conditional.target, open)?);
    let mut inference =
        Inference { cx, evaluator, candidates, seen: Vec::new(), is_contravariant: false, found: 0 };
    inference.search(check, target)?;
    let mut candidates = inference.candidates;
    let is_text = matches!(conditional.target.without_parentheses().kind, Kind::Template(..));
    names.into_iter().try_fold(scope, |scope, (name, written, number)| {
        let Candidates { covariant, contravariant, constraint } =
            candidates.remove(&number).unwrap_or_default();
        let mut ty = match covariant.is_empty() {
            true => evaluator.types.intersection(&contravariant)?,
            false => evaluator.types.union(&covariant)?,
        };
        if let Some(constraint) = constraint.or(is_text.then_some(Ty::String))
            && !evaluator.is_assignable(ty, constraint)?
        {
            ty = constraint;
        }
        Ok(evaluator.types.bind(scope, name, written, ty))
    })
}

impl<'t> Inference<'_, 't> {
    /// Notes what stands in `source` where `target` has an `infer` name.
    fn search(&mut self, source: Ty<'t>, target: Ty<'t>) -> TypeResult<'t, ()> {
        if let Ty::Infer(index) = target {
            let Candidates { covariant, contravariant, .. } = self.candidates.entry(index).or_default();
            if self.is_contravariant { contravariant } else { covariant }.push(source);
            self.found += 1;
            return Ok(());
        }
        let visit = (source, target, self.is_contravariant);
        let is_leaf = target.primitive().is_some() && !matches!(target, Ty::Pattern(_));
        if source == target || is_leaf || self.seen.contains(&visit) {
            return Ok(());
        }
        self.cx.spend(self.seen.len() / 8)?;
        self.seen.push(visit);
        self.cx.nested(|| self.search_inside(source, target))
    }

    fn search_lazily(&mut self, source: Lazy, target: Lazy) -> TypeResult<'t, ()> {
        let target = self.evaluator.force(target)?;
        if matches!(target, Ty::Any | Ty::Unknown) {
            return Ok(());
        }
        let source = self.evaluator.force(source)?;
        self.search(source, target)
    }

    fn search_inside(&mut self, source: Ty<'t>, target: Ty<'t>) -> TypeResult<'t, ()> {
        match (self.evaluator.inhabited(source)?, target) {
            (Ty::Generic(_), _) => self.cx.generic(),
            (source, Ty::Union(members)) => self.search_union(source, members),
            (_, Ty::Intersection(parts))
                if matches!(source, Ty::Intersection(_))
                    && parts.iter().any(|it| matches!(it, Ty::Infer(_))) =>
            {
                self.cx.needs_checker("Inferring a part of an intersection")
            }
            (source, Ty::Intersection(parts)) => parts.iter().try_for_each(|&part| self.search(source, part)),
            (Ty::Union(members), _) => members.iter().try_for_each(|&member| self.search(member, target)),
            (_, Ty::Pattern(parts)) => self.search_text(source, parts),
            (Ty::List(items, _), Ty::List(elements, _)) => self.search_list(items, elements),
            (Ty::Library(&(own, given)), Ty::Library(&(name, arguments)))
                if own == name || known_class(own).is_some_and(|it| it.base == name) =>
            {
                given
                    .iter()
                    .zip(arguments)
                    .try_for_each(|(&given, &argument)| self.search_lazily(given, argument))
            }
            (Ty::Intersection(parts), _) if !parts.iter().all(|it| matches!(it, Ty::Object(_))) => {
                parts.iter().try_for_each(|&part| self.search(part, target))
            }
            (Ty::Object(_) | Ty::Intersection(_), Ty::Object(_)) => self.search_object(source, target),
            (Ty::List(..) | Ty::Text(_) | Ty::String, Ty::Object(_)) => {
                match self.evaluator.shape(target)?.properties.get("length") {
                    Some(length) => {
                        let (own, wanted) = (
                            self.evaluator.indexed(source, length.key)?,
                            self.evaluator.force(length.value)?,
                        );
                        self.search(own, wanted)
                    }
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn search_union(&mut self, source: Ty<'t>, members: &'t [Ty<'t>]) -> TypeResult<'t, ()> {
        let (bare, others): (Vec<Ty>, Vec<Ty>) = members.iter().partition(|it| matches!(it, Ty::Infer(_)));
        let mut unmatched = Vec::new();
        for &case in source.alternatives() {
            let is_listed = others.contains(&case)
                || (case.is_unit()
                    && case.primitive().is_some_and(|it| !matches!(it, Ty::Bool(_)) && others.contains(&it)));
            let before = self.found;
            if !is_listed {
                others.iter().try_for_each(|&member| self.search(case, member))?;
                unmatched.extend((self.found == before).then_some(case));
            }
        }
        // Which objects count as listed, and what is left for a name when nothing is, is a matter of priorities.
        let has_objects = |types: &[Ty]| types.iter().any(|it| it.is_object());
        let is_clear = !(others.iter().any(|it| matches!(it, Ty::Object(_))) && has_objects(&unmatched));
        match bare[..] {
            [] => Ok(()),
            [name] if is_clear && !unmatched.is_empty() => {
                let rest = self.evaluator.types.union(&unmatched)?;
                self.search(rest, name)
            }
            [name] if unmatched.is_empty() && self.found == 0 => self.search(source, name),
            [Ty::Infer(index)]
                if unmatched.is_empty()
                    && !self.candidates.entry(index).or_default().covariant.is_empty() =>
            {
                Ok(())
            }
            _ => self.cx.needs_checker("Inferring a member of this union"),
        }
    }

    fn search_text(&mut self, source: Ty<'t>, pattern: &'t [Ty<'t>]) -> TypeResult<'t, ()> {
        if !pattern.iter().any(|it| matches!(it, Ty::Infer(_))) {
            return Ok(());
        }
        let text = source.name().filter(|_| source.primitive() == Some(Ty::String));
        if matches!(source, Ty::Pattern(_) | Ty::SomeText(_))
            || text.is_some_and(|it| it.chars().any(|it| it.len_utf16() > 1))
        {
            return self.cx.needs_checker("Cutting up this string");
        }
        self.cx.spend(text.map_or(0, str::len))?;
        for (piece, gap) in text.and_then(|text| split(text, pattern)).unwrap_or_default() {
            if let Ty::Infer(index) = gap {
                let piece = self
                    .evaluator
                    .types
                    .parsed(piece, self.candidates.entry(index).or_default().constraint)?;
                self.search(piece, gap)?;
            }
        }
        Ok(())
    }

    fn search_list(&mut self, items: &'t [Element], elements: &'t [Element]) -> TypeResult<'t, ()> {
        let is_rest = |it: &Element| it.arity == Arity::Rest;
        let fixed = |list: &[Element]| list.iter().take_while(|it| !is_rest(it)).count();
        let fixed_at_end = |list: &[Element]| list.iter().rev().take_while(|it| !is_rest(it)).count();
        let start = fixed(items).min(fixed(elements));
        let end = if fixed(elements) < elements.len() {
            fixed_at_end(items).min(fixed_at_end(elements)).min(items.len() - start)
        } else {
            0
        };
        let ends = items.iter().rev().zip(elements.iter().rev()).take(end);
        for (item, element) in items.iter().zip(elements).take(start).chain(ends) {
            self.search_lazily(item.ty, element.ty)?;
        }
        let middle = &items[start..items.len() - end];
        for element in &elements[start..elements.len() - end] {
            let (source, target) = match (self.evaluator.force(element.ty)?, middle) {
                (Ty::InferItems(index), _) => (Ty::List(middle, false), Ty::Infer(index)),
                (target, [item]) if is_rest(item) => (self.evaluator.force(item.ty)?, target),
                (target, _) if is_rest(element) && (!middle.is_empty() || elements.len() == 1) => {
                    (self.evaluator.any_item(middle)?, target)
                }
                _ => continue,
            };
            self.search(source, target)?;
        }
        Ok(())
    }

    fn search_object(&mut self, source: Ty<'t>, target: Ty<'t>) -> TypeResult<'t, ()> {
        if let (Some(Source::Instance(own, given)), Some(Source::Instance(other, arguments))) =
            (self.evaluator.types.source(source), self.evaluator.types.source(target))
            && address(own[0].declaration) == address(other[0].declaration)
            && given.len() >= arguments.len()
        {
            return given
                .iter()
                .zip(arguments)
                .try_for_each(|(&given, &argument)| self.search_lazily(given, argument));
        }
        let found_before = self.found;
        let (shape, wanted) = (self.evaluator.shape(source)?, self.evaluator.shape(target)?);
        for (name, property) in &wanted.properties {
            if let Some(own) = shape.properties.get(name) {
                self.search_lazily(own.value, property.value)?;
            }
        }
        for (own, wanted) in [(&shape.calls, &wanted.calls), (&shape.constructs, &wanted.constructs)] {
            // Overloads are paired from the last one back, and the first stands in for any that are missing.
            for (&own, &wanted) in
                own.iter().rev().chain(own.first().into_iter().cycle()).zip(wanted.iter().rev())
            {
                self.search_signature(own, wanted)?;
            }
        }
        for &(key, value) in &wanted.indexes {
            let target = self.evaluator.force(value)?;
            if target.primitive().is_some() || matches!(target, Ty::Any | Ty::Unknown) {
                continue;
            }
            match self.evaluator.index_for(&shape, key)? {
                Some(own) if shape.properties.is_empty() => self.search_lazily(own, value)?,
                _ => return self.cx.needs_checker("Inferring from properties to an index signature"),
            }
        }
        // Two uses of one alias are paired by their arguments, even if its body never names them.
        if let (Some(Source::Literal(own, given)), Some(Source::Literal(other, wanted))) =
            (self.evaluator.types.source(source), self.evaluator.types.source(target))
            && self.found == found_before
            && std::ptr::eq(own, other)
            && !own.is_empty()
        {
            return given
                .arguments()
                .zip(wanted.arguments())
                .try_for_each(|(given, wanted)| self.search_lazily(given, wanted));
        }
        Ok(())
    }

    fn search_signature(&mut self, own: Call<'t>, wanted: Call<'t>) -> TypeResult<'t, ()> {
        let (Ty::List(taken, _), Ty::List(given, _)) =
            (self.evaluator.parameters(own)?, self.evaluator.parameters(wanted)?)
        else {
            return self.cx.needs_checker("Inferring from parameters that are a union");
        };
        self.is_contravariant ^= true;
        for (at, parameter) in given.iter().enumerate() {
            let target = self.evaluator.force(parameter.ty)?;
            let rest = &taken[at.min(taken.iter().take_while(|it| it.arity != Arity::Rest).count())..];
            match (target, element_for(taken, at, usize::MAX)) {
                (Ty::Any | Ty::Unknown, _) => {}
                (Ty::InferItems(index), _) => self.search(Ty::List(rest, false), Ty::Infer(index))?,
                _ if parameter.arity == Arity::Rest => {
                    self.evaluator.any_item(rest).and_then(|it| self.search(it, target))?
                }
                (_, Some(own)) => self.search_lazily(own.ty, parameter.ty)?,
                (_, None) => {}
            }
        }
        self.is_contravariant ^= true;
        match self.evaluator.result(wanted)? {
            Ty::Any | Ty::Unknown | Ty::Void => Ok(()),
            target => self.evaluator.result(own).and_then(|source| self.search(source, target)),
        }
    }
}
