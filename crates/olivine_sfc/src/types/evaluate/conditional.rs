//! Conditional types, and the search for the types that `infer` names.

use super::assignable::element_for;
use super::library::known_class;
use super::state::{Candidates, Cause, Evaluator, Outcome, address};
use super::template::split;
use super::ty::{Arity, Call, Element, Lazy, Scope, Source, Ty};
use crate::types::syntax::model::{Conditional, Kind};

/// One search through a pair of types.
#[derive(Default)]
struct Search<'t> {
    seen: Vec<(Ty<'t>, Ty<'t>, bool)>,
    /// Set inside the parameters of a function.
    is_contravariant: bool,
    /// How many candidates were found.
    found: usize,
}

impl<'t> Evaluator<'t> {
    pub(super) fn conditional(
        &mut self,
        conditional: &'t Conditional,
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, Ty<'t>> {
        let check = self.evaluate(&conditional.check, scope)?;
        let Some(parameter) = scope.parameter(&conditional.check) else {
            return self.branch(conditional, check, scope);
        };
        let check = self.inhabited(check)?;
        self.distribute(check, &|this, member| {
            let scope = if member == check {
                scope
            } else {
                this.bind(scope, parameter.name, parameter.constraint, member)
            };
            this.branch(conditional, member, scope)
        })
    }

    fn branch(
        &mut self,
        conditional: &'t Conditional,
        check: Ty<'t>,
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, Ty<'t>> {
        match self.decide(conditional, check, scope) {
            Ok((Some(true), inner)) => self.evaluate(&conditional.yes, inner),
            Ok((Some(false), _)) => self.evaluate(&conditional.no, scope),
            Ok((None, inner)) => self.both_branches(conditional, inner, scope),
            Err(refusal) if refusal.cause == Cause::Generic => {
                let unknown = self.some_subtype(Ty::Unknown);
                let inner = conditional
                    .inferred
                    .iter()
                    .fold(scope, |scope, it| self.bind(scope, &it.name, None, unknown));
                match self.both_branches(conditional, inner, scope) {
                    // With nothing to end it, a recursive type goes on to the limit.
                    Err(deeper) if deeper.cause == Cause::Limit => Err(refusal),
                    either => Ok(self.some_subtype(either?)),
                }
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn both_branches(
        &mut self,
        conditional: &'t Conditional,
        inner: &'t Scope<'t>,
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, Ty<'t>> {
        let both = [self.evaluate(&conditional.yes, inner)?, self.evaluate(&conditional.no, scope)?];
        self.union(&both)
    }

    /// Which branch is taken, or `None` for both, and the scope with the inferred names.
    fn decide(
        &mut self,
        conditional: &'t Conditional,
        check: Ty<'t>,
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, (Option<bool>, &'t Scope<'t>)> {
        match check {
            Ty::Generic(_) => return self.generic(),
            Ty::Infer(_) => return self.unsure("Inferring through a conditional type"),
            _ => {}
        }
        let inner =
            if conditional.inferred.is_empty() { scope } else { self.infer(conditional, check, scope)? };
        let target = self.evaluate(&conditional.target, inner)?;
        if check == Ty::Any && !matches!(target, Ty::Any | Ty::Unknown) {
            return Ok((None, inner));
        }
        Ok((Some(self.is_assignable(check, target)?), inner))
    }

    fn infer(
        &mut self,
        conditional: &'t Conditional,
        check: Ty<'t>,
        scope: &'t Scope<'t>,
    ) -> Outcome<'t, &'t Scope<'t>> {
        let (mut names, mut open) = (Vec::<(&str, _, _)>::new(), scope);
        for parameter in &conditional.inferred {
            if names.iter().all(|&(name, ..)| name != parameter.name) {
                let constraint =
                    parameter.constraint.as_ref().map(|it| self.evaluate(it, scope)).transpose()?;
                names.push((parameter.name.as_str(), parameter.constraint.as_deref(), self.inferences.len()));
                open = self.bind(open, &parameter.name, None, Ty::Infer(self.inferences.len()));
                self.inferences.push(Candidates { constraint, ..Candidates::default() });
            }
        }
        let target = self.evaluate(&conditional.target, open)?;
        self.search(check, target, &mut Search::default())?;
        let is_text = matches!(conditional.target.without_parentheses().kind, Kind::Template(..));
        names.into_iter().try_fold(scope, |scope, (name, written, index)| {
            let Candidates { covariant, contravariant, constraint } =
                std::mem::take(&mut self.inferences[index]);
            let constraint = constraint.or(is_text.then_some(Ty::String));
            let mut ty = if covariant.is_empty() {
                self.intersection(&contravariant)
            } else {
                self.union(&covariant)
            }?;
            if let Some(constraint) = constraint
                && !self.is_assignable(ty, constraint)?
            {
                ty = constraint;
            }
            Ok(self.bind(scope, name, written, ty))
        })
    }

    /// Notes what stands in `source` where `target` has an `infer` name.
    fn search(&mut self, source: Ty<'t>, target: Ty<'t>, search: &mut Search<'t>) -> Outcome<'t, ()> {
        if let Ty::Infer(index) = target {
            let Candidates { covariant, contravariant, .. } = &mut self.inferences[index];
            if search.is_contravariant { contravariant } else { covariant }.push(source);
            search.found += 1;
            return Ok(());
        }
        let visit = (source, target, search.is_contravariant);
        let is_leaf = target.primitive().is_some() && !matches!(target, Ty::Pattern(_));
        if source == target || is_leaf || search.seen.contains(&visit) {
            return Ok(());
        }
        self.spend(search.seen.len() / 8)?;
        search.seen.push(visit);
        self.enter()?;
        let outcome = self.search_inside(source, target, search);
        self.leave(outcome)
    }

    fn search_lazily(&mut self, source: Lazy, target: Lazy, search: &mut Search<'t>) -> Outcome<'t, ()> {
        let target = self.force(target)?;
        if matches!(target, Ty::Any | Ty::Unknown) {
            return Ok(());
        }
        let source = self.force(source)?;
        self.search(source, target, search)
    }

    fn search_inside(&mut self, source: Ty<'t>, target: Ty<'t>, search: &mut Search<'t>) -> Outcome<'t, ()> {
        match (self.inhabited(source)?, target) {
            (Ty::Generic(_), _) => self.generic(),
            (source, Ty::Union(members)) => self.search_union(source, members, search),
            (_, Ty::Intersection(parts))
                if matches!(source, Ty::Intersection(_))
                    && parts.iter().any(|it| matches!(it, Ty::Infer(_))) =>
            {
                self.unsure("Inferring a part of an intersection")
            }
            (source, Ty::Intersection(parts)) => {
                parts.iter().try_for_each(|&part| self.search(source, part, search))
            }
            (Ty::Union(members), _) => {
                members.iter().try_for_each(|&member| self.search(member, target, search))
            }
            (_, Ty::Pattern(parts)) => self.search_text(source, parts, search),
            (Ty::List(items, _), Ty::List(elements, _)) => self.search_list(items, elements, search),
            (Ty::Library(&(own, given)), Ty::Library(&(name, arguments)))
                if own == name || known_class(own).is_some_and(|it| it.base == name) =>
            {
                given
                    .iter()
                    .zip(arguments)
                    .try_for_each(|(&given, &argument)| self.search_lazily(given, argument, search))
            }
            (Ty::Intersection(parts), _) if !parts.iter().all(|it| matches!(it, Ty::Object(_))) => {
                parts.iter().try_for_each(|&part| self.search(part, target, search))
            }
            (Ty::Object(_) | Ty::Intersection(_), Ty::Object(_)) => {
                self.search_object(source, target, search)
            }
            (Ty::List(..) | Ty::Text(_) | Ty::String, Ty::Object(_)) => {
                match self.shape(target)?.properties.get("length") {
                    Some(length) => {
                        let (own, wanted) = (self.indexed(source, length.key)?, self.force(length.value)?);
                        self.search(own, wanted, search)
                    }
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn search_union(
        &mut self,
        source: Ty<'t>,
        members: &'t [Ty<'t>],
        search: &mut Search<'t>,
    ) -> Outcome<'t, ()> {
        let (bare, others): (Vec<Ty>, Vec<Ty>) = members.iter().partition(|it| matches!(it, Ty::Infer(_)));
        let mut unmatched = Vec::new();
        for &case in source.alternatives() {
            let is_listed = others.contains(&case)
                || (case.is_unit()
                    && case.primitive().is_some_and(|it| !matches!(it, Ty::Bool(_)) && others.contains(&it)));
            let before = search.found;
            if !is_listed {
                others.iter().try_for_each(|&member| self.search(case, member, search))?;
                unmatched.extend((search.found == before).then_some(case));
            }
        }
        // Which objects count as listed, and what is left for a name when nothing is, is a matter of priorities.
        let has_objects = |types: &[Ty]| types.iter().any(|it| it.is_object());
        let is_clear = !(others.iter().any(|it| matches!(it, Ty::Object(_))) && has_objects(&unmatched));
        match bare[..] {
            [] => Ok(()),
            [name] if is_clear && !unmatched.is_empty() => {
                let rest = self.union(&unmatched)?;
                self.search(rest, name, search)
            }
            [name] if unmatched.is_empty() && search.found == 0 => self.search(source, name, search),
            [Ty::Infer(index)] if unmatched.is_empty() && !self.inferences[index].covariant.is_empty() => {
                Ok(())
            }
            _ => self.unsure("Inferring a member of this union"),
        }
    }

    fn search_text(
        &mut self,
        source: Ty<'t>,
        pattern: &'t [Ty<'t>],
        search: &mut Search<'t>,
    ) -> Outcome<'t, ()> {
        if !pattern.iter().any(|it| matches!(it, Ty::Infer(_))) {
            return Ok(());
        }
        let text = source.name().filter(|_| source.primitive() == Some(Ty::String));
        if matches!(source, Ty::Pattern(_) | Ty::SomeText(_))
            || text.is_some_and(|it| it.chars().any(|it| it.len_utf16() > 1))
        {
            return self.unsure("Cutting up this string");
        }
        self.spend(text.map_or(0, str::len))?;
        for (piece, gap) in text.and_then(|text| split(text, pattern)).unwrap_or_default() {
            if let Ty::Infer(index) = gap {
                let piece = self.parsed(piece, self.inferences[index].constraint)?;
                self.search(piece, gap, search)?;
            }
        }
        Ok(())
    }

    fn search_list(
        &mut self,
        items: &'t [Element],
        elements: &'t [Element],
        search: &mut Search<'t>,
    ) -> Outcome<'t, ()> {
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
            self.search_lazily(item.ty, element.ty, search)?;
        }
        let middle = &items[start..items.len() - end];
        for element in &elements[start..elements.len() - end] {
            let (source, target) = match (self.force(element.ty)?, middle) {
                (Ty::InferItems(index), _) => (Ty::List(middle, false), Ty::Infer(index)),
                (target, [item]) if is_rest(item) => (self.force(item.ty)?, target),
                (target, _) if is_rest(element) && (!middle.is_empty() || elements.len() == 1) => {
                    (self.any_item(middle)?, target)
                }
                _ => continue,
            };
            self.search(source, target, search)?;
        }
        Ok(())
    }

    fn search_object(&mut self, source: Ty<'t>, target: Ty<'t>, search: &mut Search<'t>) -> Outcome<'t, ()> {
        if let (Some(Source::Instance(own, given)), Some(Source::Instance(other, arguments))) =
            (self.source(source), self.source(target))
            && address(own[0].declaration) == address(other[0].declaration)
            && given.len() >= arguments.len()
        {
            return given
                .iter()
                .zip(arguments)
                .try_for_each(|(&given, &argument)| self.search_lazily(given, argument, search));
        }
        let found_before = search.found;
        let (shape, wanted) = (self.shape(source)?, self.shape(target)?);
        for (name, property) in &wanted.properties {
            if let Some(own) = shape.properties.get(name) {
                self.search_lazily(own.value, property.value, search)?;
            }
        }
        for (own, wanted) in [(&shape.calls, &wanted.calls), (&shape.constructs, &wanted.constructs)] {
            // Overloads are paired from the last one back, and the first stands in for any that are missing.
            for (&own, &wanted) in
                own.iter().rev().chain(own.first().into_iter().cycle()).zip(wanted.iter().rev())
            {
                self.search_signature(own, wanted, search)?;
            }
        }
        for &(key, value) in &wanted.indexes {
            let target = self.force(value)?;
            if target.primitive().is_some() || matches!(target, Ty::Any | Ty::Unknown) {
                continue;
            }
            match self.index_for(&shape, key)? {
                Some(own) if shape.properties.is_empty() => self.search_lazily(own, value, search)?,
                _ => return self.unsure("Inferring from properties to an index signature"),
            }
        }
        // Two uses of one alias are paired by their arguments, even if its body never names them.
        if let (Some(Source::Literal(own, given)), Some(Source::Literal(other, wanted))) =
            (self.source(source), self.source(target))
            && search.found == found_before
            && std::ptr::eq(own, other)
            && !own.is_empty()
        {
            return given
                .arguments()
                .zip(wanted.arguments())
                .try_for_each(|(given, wanted)| self.search_lazily(given, wanted, search));
        }
        Ok(())
    }

    fn search_signature(
        &mut self,
        own: Call<'t>,
        wanted: Call<'t>,
        search: &mut Search<'t>,
    ) -> Outcome<'t, ()> {
        let (Ty::List(taken, _), Ty::List(given, _)) = (self.parameters(own)?, self.parameters(wanted)?)
        else {
            return self.unsure("Inferring from parameters that are a union");
        };
        search.is_contravariant ^= true;
        for (at, parameter) in given.iter().enumerate() {
            let target = self.force(parameter.ty)?;
            let rest = &taken[at.min(taken.iter().take_while(|it| it.arity != Arity::Rest).count())..];
            match (target, element_for(taken, at, usize::MAX)) {
                (Ty::Any | Ty::Unknown, _) => {}
                (Ty::InferItems(index), _) => self.search(Ty::List(rest, false), Ty::Infer(index), search)?,
                _ if parameter.arity == Arity::Rest => {
                    self.any_item(rest).and_then(|it| self.search(it, target, search))?
                }
                (_, Some(own)) => self.search_lazily(own.ty, parameter.ty, search)?,
                (_, None) => {}
            }
        }
        search.is_contravariant ^= true;
        match self.result(wanted)? {
            Ty::Any | Ty::Unknown | Ty::Void => Ok(()),
            target => self.result(own).and_then(|source| self.search(source, target, search)),
        }
    }
}
