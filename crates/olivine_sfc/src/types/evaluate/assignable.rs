//! Whether one type `extends` another.

use super::library::{self, Category, known_class};
use super::state::Evaluator;
use super::ty::{Arity, Call, Element, Lazy, Shape, Source, Ty, address};
use crate::types::context::{Context, ErrorKind, TypeResult};

/// The element that the one at `index` of `count` items falls to.
pub(super) fn element_for(elements: &[Element], index: usize, count: usize) -> Option<Element> {
    let Some(rest) = elements.iter().position(|it| it.arity == Arity::Rest).filter(|&rest| rest <= index)
    else {
        return elements.get(index).copied();
    };
    Some(elements[(elements.len() + index).saturating_sub(count).max(rest)])
}

fn required(elements: &[Element]) -> usize {
    elements.iter().filter(|it| it.arity == Arity::Required).count()
}

fn has_rest(elements: &[Element]) -> bool {
    elements.iter().any(|it| it.arity == Arity::Rest)
}

impl<'t> Evaluator<'t> {
    pub(super) fn is_assignable(&mut self, source: Ty<'t>, target: Ty<'t>) -> TypeResult<'t, bool> {
        Relation { cx: self.cx, evaluator: self, assumptions: Vec::new() }.is_assignable(source, target)
    }
}

/// One comparison of two types.
struct Relation<'e, 't> {
    cx: &'t Context<'t>,
    evaluator: &'e mut Evaluator<'t>,
    /// The pairs that are being compared. Met again, they count as assignable.
    assumptions: Vec<(Ty<'t>, Ty<'t>)>,
}

impl<'t> Relation<'_, 't> {
    fn is_assignable(&mut self, source: Ty<'t>, target: Ty<'t>) -> TypeResult<'t, bool> {
        self.relate(source, target, false)
    }

    /// With `is_part`, the target is a part of an intersection, and the source need not share a key with it.
    fn relate(&mut self, source: Ty<'t>, target: Ty<'t>, is_part: bool) -> TypeResult<'t, bool> {
        if source == target || source == Ty::Never || matches!(target, Ty::Any | Ty::Unknown) {
            return Ok(true);
        }
        if self.assumptions.contains(&(source, target)) {
            return Ok(true);
        }
        self.assumptions.push((source, target));
        let result = self.cx.nested(|| self.compare(source, target, is_part));
        self.assumptions.pop();
        result
    }

    fn lazily_assignable(&mut self, source: Lazy, target: Lazy) -> TypeResult<'t, bool> {
        let target = self.evaluator.force(target)?;
        Ok(matches!(target, Ty::Any | Ty::Unknown)
            || self.evaluator.force(source).and_then(|it| self.is_assignable(it, target))?)
    }

    /// Whether `test` gives `wanted` for one of `count` items. One that does outweighs those that cannot be told.
    fn one_gives(
        &mut self,
        wanted: bool,
        count: usize,
        test: &dyn Fn(&mut Self, usize) -> TypeResult<'t, bool>,
    ) -> TypeResult<'t, bool> {
        let mut answer = Ok(false);
        for index in 0..count {
            match test(self, index) {
                Ok(result) if result == wanted => return Ok(true),
                Ok(_) => {}
                Err(error) if error.kind == ErrorKind::Limit => return Err(error),
                Err(error) => answer = Err(error),
            }
        }
        answer
    }

    fn every(
        &mut self,
        count: usize,
        test: &dyn Fn(&mut Self, usize) -> TypeResult<'t, bool>,
    ) -> TypeResult<'t, bool> {
        self.one_gives(false, count, test).map(|has_exception| !has_exception)
    }

    fn compare(&mut self, source: Ty<'t>, target: Ty<'t>, is_part: bool) -> TypeResult<'t, bool> {
        let (source, target) = (self.evaluator.inhabited(source)?, self.evaluator.inhabited(target)?);
        match (source, target) {
            (Ty::Never, _) => Ok(true),
            (Ty::Generic(_), _) | (_, Ty::Generic(_)) => self.cx.generic(),
            (Ty::Infer(_) | Ty::InferItems(_) | Ty::Ignored, _)
            | (_, Ty::Infer(_) | Ty::InferItems(_) | Ty::Ignored) => {
                self.cx.needs_checker("Comparing a type that is ignored or yet to be inferred")
            }
            (_, Ty::Never) => Ok(false),
            (Ty::Any, _) => Ok(true),
            (Ty::Union(members), _) => {
                self.every(members.len(), &|this, at| this.relate(members[at], target, is_part))
            }
            (_, Ty::Union(members)) => self.is_in_union(source, members),
            (_, Ty::Intersection(parts)) => {
                let has_all = self.every(parts.len(), &|this, at| this.relate(source, parts[at], true))?;
                let is_weak = |this: &mut Self, at: usize| {
                    Ok(matches!(parts[at], Ty::Object(_)) && this.evaluator.shape(parts[at])?.is_weak())
                };
                if has_all && !is_part && self.every(parts.len(), &is_weak)? {
                    return self.evaluator.shape(target).and_then(|it| self.is_akin(source, &it));
                }
                Ok(has_all)
            }
            (Ty::Intersection(parts), Ty::Object(_))
                if parts.iter().all(|it| matches!(it, Ty::Object(_) | Ty::NonPrimitive)) =>
            {
                self.has_shape(source, target, is_part)
            }
            (Ty::Intersection(parts), _) => {
                let found =
                    self.one_gives(true, parts.len(), &|this, at| this.relate(parts[at], target, is_part))?;
                if found || !matches!(target, Ty::Object(_)) {
                    Ok(found)
                } else {
                    self.cx.needs_checker("Comparing this intersection")
                }
            }
            (Ty::Unknown, _) => Ok(false),
            (Ty::Undefined | Ty::Null | Ty::Void, _) => Ok(source == Ty::Undefined && target == Ty::Void),
            (_, Ty::NonPrimitive) => Ok(source.is_object()),
            (_, Ty::Object(_)) => self.has_shape(source, target, is_part),
            (_, Ty::Library(&(name, arguments))) => self.is_instance(source, name, arguments),
            (Ty::List(_, true), Ty::List(_, false)) => Ok(false),
            (Ty::List(items, _), Ty::List(elements, _)) => self.fills(items, elements),
            (_, Ty::List(..)) => self
                .lacks(source, "concat")
                .or_else(|it| if source.is_object() { Err(it) } else { Ok(false) }),
            _ => self.is_subset(source, target),
        }
    }

    /// The target is primitive.
    fn is_subset(&mut self, source: Ty<'t>, target: Ty<'t>) -> TypeResult<'t, bool> {
        if source.primitive() != target.primitive() {
            return Ok(false);
        }
        match (source, target) {
            (_, Ty::String | Ty::Number | Ty::BigInt | Ty::Symbol) => Ok(true),
            (Ty::Member(_), Ty::Member(_)) => Ok(false),
            (Ty::Member(member), _) => self.is_assignable(member.value, target),
            (Ty::Number, Ty::Member(_)) => Ok(true),
            (Ty::Numeral(_), Ty::Member(member)) => Ok(member.value == source || member.value == Ty::Number),
            (Ty::Text(text), Ty::Pattern(_) | Ty::SomeText(_)) => {
                self.evaluator.types.text_fits(text, target)
            }
            (Ty::SomeText(_), _) | (Ty::Pattern(_), Ty::Pattern(_) | Ty::SomeText(_)) => {
                self.cx.needs_checker("Comparing these kinds of string")
            }
            _ => Ok(false),
        }
    }

    fn is_in_union(&mut self, source: Ty<'t>, members: &'t [Ty<'t>]) -> TypeResult<'t, bool> {
        self.cx.spend(members.len() / 8)?;
        if members.contains(&source) {
            return Ok(true);
        }
        if source == Ty::Unknown {
            let mut is_braces = false;
            for &member in members.iter().filter(|it| matches!(it, Ty::Object(_))) {
                is_braces |= self.evaluator.shape(member)?.is_empty();
            }
            return Ok(is_braces && members.contains(&Ty::Null) && members.contains(&Ty::Undefined));
        }
        // Two literals that differ are not worth a step, and a union of keys has nothing else.
        let is_worth_it = |it: &&Ty<'t>| !matches!((source, it), (Ty::Text(_), Ty::Text(_)));
        let others: Vec<_> = members.iter().filter(is_worth_it).copied().collect();
        if self.one_gives(true, others.len(), &|this, at| this.is_assignable(source, others[at]))? {
            return Ok(true);
        }
        let is_structure = |it: &Ty| matches!(it, Ty::Object(_) | Ty::Intersection(_) | Ty::List(..));
        let structures: Vec<_> = members.iter().copied().filter(is_structure).collect();
        if structures.len() > 1 && is_structure(&source) && self.may_split(source, &structures)? {
            return self.cx.needs_checker("Comparing an object with a union, case by case,");
        }
        Ok(false)
    }

    /// Whether each case of a property of `source` may fit another member, as `{ a: 1 | 2 }` fits `{ a: 1 } | { a: 2 }`.
    fn may_split(&mut self, source: Ty<'t>, members: &[Ty<'t>]) -> TypeResult<'t, bool> {
        let mut values = Vec::new();
        if let Ty::List(elements, _) = source {
            let is_tuple = |it: &&Ty| matches!(it, Ty::List(elements, _) if elements.iter().any(|it| it.arity != Arity::Rest));
            values.extend(
                elements.iter().map(|it| it.ty).filter(|_| members.iter().filter(is_tuple).count() > 1),
            );
        } else {
            let objects = members.iter().filter(|it| !matches!(it, Ty::List(..)));
            let shapes = objects.map(|&it| self.evaluator.shape(it)).collect::<Result<Vec<_>, _>>()?;
            let is_shared =
                |name: &str| shapes.iter().filter(|it| it.properties.contains_key(name)).count() > 1;
            values.extend(
                self.evaluator
                    .shape(source)?
                    .properties
                    .iter()
                    .filter(|(name, _)| is_shared(name))
                    .map(|(_, it)| it.value),
            );
        }
        Ok(self.evaluator.force_all(&values)?.iter().any(|it| matches!(it, Ty::Union(_))))
    }

    /// `false` if `source` surely has no property `name`, which is all that can be told.
    fn lacks(&mut self, source: Ty<'t>, name: &str) -> TypeResult<'t, bool> {
        let may_have = match source {
            Ty::Object(_) => self.evaluator.shape(source)?.properties.contains_key(name),
            Ty::Library((class, _)) => library::category(class).is_none() || name != "concat",
            Ty::NonPrimitive => false,
            _ => library::may_be_on_primitives(name),
        };
        if may_have {
            self.cx.needs_checker("Comparing a type with one in TypeScript's library")
        } else {
            Ok(false)
        }
    }

    fn is_instance(&mut self, source: Ty<'t>, name: &'t str, arguments: &'t [Lazy]) -> TypeResult<'t, bool> {
        let class = known_class(name);
        match source {
            _ if name == "Object" => Ok(true),
            Ty::Object(_) if name == "Function" && self.evaluator.shape(source)?.is_callable() => Ok(true),
            Ty::Library(&(own, given))
                if own == name || known_class(own).is_some_and(|it| it.base == name) =>
            {
                let count = given.len().min(arguments.len());
                let fits = self.every(count, &|this, at| this.lazily_assignable(given[at], arguments[at]))?;
                if fits || class.is_some() {
                    Ok(fits)
                } else {
                    self.cx.needs_checker(&format!("Comparing two uses of `{name}`"))
                }
            }
            Ty::Library((own, _)) if name.strip_prefix("Weak") == Some(own) => {
                self.cx.needs_checker("Comparing a collection with a weak one")
            }
            Ty::Library((own, _)) if class.is_some() && known_class(own).is_some() => Ok(false),
            _ if let Some(class) = class => self.lacks(source, class.mark),
            _ => self.cx.needs_checker(&format!("Comparing a type with `{name}`")),
        }
    }

    fn fills(&mut self, items: &'t [Element], elements: &'t [Element]) -> TypeResult<'t, bool> {
        let is_too_long = !has_rest(elements) && (has_rest(items) || items.len() > elements.len());
        if is_too_long || required(items) < required(elements) {
            return Ok(false);
        }
        if let ([item @ Element { arity: Arity::Rest, .. }], [_, _, ..]) = (items, elements) {
            return self.every(elements.len(), &|this, at| this.lazily_assignable(item.ty, elements[at].ty));
        }
        self.every(items.len(), &|this, at| match element_for(elements, at, items.len()) {
            Some(element) if element.arity != Arity::Required || items[at].arity == Arity::Required => {
                this.lazily_assignable(items[at].ty, element.ty)
            }
            _ => Ok(false),
        })
    }

    /// A weak type only takes what has one of its properties, or has nothing at all.
    fn is_akin(&mut self, source: Ty<'t>, target: &Shape<'t>) -> TypeResult<'t, bool> {
        if !target.is_weak() || source == Ty::NonPrimitive {
            return Ok(true);
        }
        if !matches!(source, Ty::Object(_) | Ty::Intersection(_)) {
            return self.one_gives(true, target.properties.len(), &|this, at| {
                this.lacks(source, target.properties.keys()[at])
            });
        }
        let shape = self.evaluator.shape(source)?;
        let has_nothing = shape.properties.is_empty() && !shape.is_callable();
        Ok(has_nothing || shape.properties.keys().any(|name| target.properties.contains_key(name)))
    }

    fn has_shape(&mut self, source: Ty<'t>, target: Ty<'t>, is_part: bool) -> TypeResult<'t, bool> {
        if let (Some(Source::Instance(own, given)), Some(Source::Instance(other, arguments))) =
            (self.evaluator.types.source(source), self.evaluator.types.source(target))
            && address(own[0].declaration) == address(other[0].declaration)
            && given.len() == arguments.len()
            && self
                .every(given.len(), &|this, at| {
                    this.evaluator
                        .force(arguments[at])
                        .and_then(|it| Ok(it == Ty::Any || it == this.evaluator.force(given[at])?))
                })
                .unwrap_or(false)
        {
            return Ok(true);
        }
        let wanted = self.evaluator.shape(target)?;
        if wanted.is_empty() {
            return Ok(true);
        }
        if !is_part && !self.is_akin(source, &wanted)? {
            return Ok(false);
        }
        if !matches!(source, Ty::Object(_) | Ty::Intersection(_) | Ty::NonPrimitive) {
            return self.built_in_has_shape(source, &wanted);
        }
        let shape = self.evaluator.shape(source)?;
        let has_properties = self.every(wanted.properties.len(), &|this, at| {
            let (name, property) = (wanted.properties.keys()[at], wanted.properties[at]);
            match shape.properties.get(name) {
                Some(own) => Ok((property.is_optional || !own.is_optional)
                    && this.lazily_assignable(own.value, property.value)?),
                None if library::is_on_objects(name)
                    || (shape.is_callable() && library::is_on_functions(name)) =>
                {
                    this.cx.needs_checker(&format!("Comparing the built-in property `{name}`"))
                }
                None => Ok(property.is_optional),
            }
        })?;
        let fits = has_properties
            && self.has_signatures(&shape.calls, &wanted.calls)?
            && self.has_signatures(&shape.constructs, &wanted.constructs)?
            && self.every(wanted.indexes.len(), &|this, at| {
                this.has_index(source, &shape, wanted.indexes[at], &wanted)
            })?;
        if fits && wanted.is_nominal && shape.is_nominal {
            return self.cx.needs_checker("Comparing classes with private members");
        }
        Ok(fits && !wanted.is_nominal)
    }

    /// The source is a primitive, a list or a type of the library.
    fn built_in_has_shape(&mut self, source: Ty<'t>, wanted: &Shape<'t>) -> TypeResult<'t, bool> {
        let may_be_callable =
            matches!(source, Ty::Library((name, _)) if library::category(name) != Some(Category::Object));
        if wanted.is_callable() && !may_be_callable {
            return Ok(false);
        }
        let has_properties = self.every(wanted.properties.len(), &|this, at| {
            let (name, property) = (wanted.properties.keys()[at], wanted.properties[at]);
            let is_sequence = matches!(source, Ty::List(..)) || source.primitive() == Some(Ty::String);
            if is_sequence && name == "length" {
                let (length, wanted) =
                    (this.evaluator.indexed(source, property.key)?, this.evaluator.force(property.value)?);
                return this.is_assignable(length, wanted);
            }
            if library::is_on_objects(name) || name.parse::<usize>().is_ok() {
                return this.cx.needs_checker(&format!("Comparing the built-in property `{name}`"));
            }
            Ok(this.lacks(source, name)? || property.is_optional)
        })?;
        match wanted.indexes[..] {
            _ if !has_properties => Ok(false),
            [] if !wanted.is_callable() => Ok(!wanted.is_nominal),
            [(Ty::String, value)] => Ok(source.is_object() && self.evaluator.force(value)? == Ty::Any),
            _ => self.cx.needs_checker("Comparing a built-in type with a signature"),
        }
    }

    fn has_index(
        &mut self,
        source: Ty<'t>,
        shape: &Shape<'t>,
        (key, value): (Ty<'t>, Lazy),
        wanted: &Shape<'t>,
    ) -> TypeResult<'t, bool> {
        if wanted.indexes.iter().any(|it| it.0 == Ty::String) && self.evaluator.force(value)? == Ty::Any {
            return Ok(true);
        }
        if let Ty::Intersection(parts) = source {
            if !shape.indexes.is_empty() {
                return self.cx.needs_checker("Comparing the index signatures of an intersection");
            }
            return self.every(parts.len(), &|this, at| {
                let shape = this.evaluator.shape(parts[at])?;
                this.has_index(parts[at], &shape, (key, value), wanted)
            });
        }
        if let Some(own) = self.evaluator.index_for(shape, key)? {
            return self.lazily_assignable(own, value);
        }
        // An interface may yet get other properties, but a literal has only those that it lists.
        if shape.is_callable()
            || matches!(self.evaluator.types.source(source), None | Some(Source::Instance(..)))
        {
            return Ok(false);
        }
        let value = self.evaluator.force(value)?;
        let mut members: Vec<_> =
            shape.properties.values().map(|it| (it.key, it.value, it.is_optional)).collect();
        members.extend(shape.indexes.iter().map(|&(key, value)| (key, value, false)));
        self.every(members.len(), &|this, at| {
            let (own_key, own, is_optional) = members[at];
            if !this.evaluator.covers(key, own_key)? {
                return Ok(true);
            }
            let own = this.evaluator.force(own)?;
            let is_left_out = |it: Ty| is_optional && it == Ty::Undefined && own != it && key != Ty::Number;
            let cases = own.alternatives();
            this.every(cases.len(), &|this, at| {
                Ok(is_left_out(cases[at]) || this.is_assignable(cases[at], value)?)
            })
        })
    }

    fn has_signatures(&mut self, own: &[Call<'t>], wanted: &[Call<'t>]) -> TypeResult<'t, bool> {
        self.every(wanted.len(), &|this, at| {
            this.one_gives(true, own.len(), &|this, index| this.serves_as(own[index], wanted[at]))
        })
    }

    fn serves_as(&mut self, own: Call<'t>, wanted: Call<'t>) -> TypeResult<'t, bool> {
        if own.signature.is_abstract && !wanted.signature.is_abstract {
            return Ok(false);
        }
        let fits = self.takes_arguments(own, wanted)? && {
            let result = self.evaluator.result(wanted)?;
            matches!(result, Ty::Void | Ty::Any | Ty::Unknown)
                || self.evaluator.result(own).and_then(|it| self.is_assignable(it, result))?
        };
        let is_generic = !wanted.signature.type_parameters.is_empty()
            || (!fits && !own.signature.type_parameters.is_empty());
        if is_generic || wanted.signature.has_this {
            return self.cx.needs_checker("Comparing functions that are generic or declare `this`");
        }
        Ok(fits)
    }

    fn takes_arguments(&mut self, own: Call<'t>, wanted: Call<'t>) -> TypeResult<'t, bool> {
        let (taken, given) = match (self.evaluator.parameters(own)?, self.evaluator.parameters(wanted)?) {
            (_, Ty::Never) => return Ok(true),
            (Ty::List(taken, _), Ty::List(given, _)) => (taken, given),
            _ => return self.cx.needs_checker("Comparing functions whose parameters are a union"),
        };
        if [taken, given].iter().any(|list| has_rest(&list[..list.len().saturating_sub(1)])) {
            return self.cx.needs_checker("Comparing functions with a rest before other parameters");
        }
        if let [Element { ty, arity: Arity::Rest }] = *given
            && matches!(self.evaluator.force(ty)?, Ty::Any | Ty::Never)
        {
            return Ok(true);
        }
        if !has_rest(given) && required(taken) > given.len() {
            let is_void =
                self.evaluator.force(taken[required(taken) - 1].ty)?.alternatives().contains(&Ty::Void);
            return if is_void {
                self.cx.needs_checker("Leaving out a parameter of type `void`")
            } else {
                Ok(false)
            };
        }
        let count = taken.len().max(given.len());
        self.every(count, &|this, at| {
            let (Some(taken), Some(given)) = (element_for(taken, at, count), element_for(given, at, count))
            else {
                return Ok(true);
            };
            Ok(taken.ty == given.ty
                || this.lazily_assignable(given.ty, taken.ty)?
                || (wanted.is_method && this.lazily_assignable(taken.ty, given.ty)?))
        })
    }
}
