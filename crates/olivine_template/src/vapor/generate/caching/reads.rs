//! The variables and the properties that the expressions of an effect read.

use std::cell::Cell;

use olivine_base::Span;
use olivine_js::expression::Access;
use olivine_js::is_allowed_global;
use olivine_js::term::{Kind, Term, number_text};
use rustc_hash::FxHashSet;

use crate::arena::{ArenaExt, ArenaVec};
use crate::names::NameSet;
use crate::vapor::value::{Form, Value, Values};

/// How many reads may be compared for one effect. After that every repeated variable is copied, which is as right.
const MOST_COMPARISONS: usize = 1 << 20;

/// A variable, or a property that is one step from a variable.
pub(super) struct Thing<'a> {
    pub text: &'a str,
    pub count: usize,
    pub is_variable: bool,
    /// It is neither written to nor a global.
    pub can_be_copied: bool,
    /// Each read of it is after a test of its object, which a copy would come before.
    pub is_guarded: bool,
    /// The indices of the expressions that read it.
    pub readers: ArenaVec<'a, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Read {
    pub thing: usize,
    pub span: Span,
}

pub(super) struct Reads<'a> {
    pub things: ArenaVec<'a, Thing<'a>>,
    texts: NameSet<'a>,
    all: ArenaVec<'a, Read>,
    /// Where the reads of each expression start.
    starts: ArenaVec<'a, usize>,
    comparisons: Cell<usize>,
}

/// A term, with those around it.
struct Trail<'t, 'a> {
    term: &'a Term<'a>,
    outer: Option<&'t Trail<'t, 'a>>,
    is_in_member: bool,
    is_in_write: bool,
}

struct Finder<'f, 'a, 'o> {
    maker: Values<'a, 'o>,
    reads: &'f mut Reads<'a>,
    value: &'a Value<'a>,
    /// The property that is being read, in a standard spelling.
    path: &'f mut String,
    /// Whether that can be worked out before the expression.
    is_movable: bool,
}

impl<'a> Reads<'a> {
    pub fn of(maker: Values<'a, '_>, values: &[&'a Value<'a>]) -> Self {
        let (arena, count) = (maker.arena, values.len());
        let mut reads = Self {
            things: arena.vec(count * 2),
            texts: NameSet::default(),
            all: arena.vec(count * 2),
            starts: arena.vec(count),
            comparisons: Cell::new(0),
        };
        let mut path = String::new();
        for &value in values {
            reads.starts.push(reads.all.len());
            let mut finder = Finder { maker, reads: &mut reads, value, path: &mut path, is_movable: true };
            if let Form::Name = value.form {
                finder.add(value.text, Span::default(), true, 1);
            } else if let Some(term) = maker.term(value) {
                finder.visit(&Trail { term, outer: None, is_in_member: false, is_in_write: false });
            }
        }
        for written in
            values.iter().flat_map(|value| value.identifiers()).filter(|it| it.access != Access::Read)
        {
            reads
                .texts
                .position(written.name)
                .into_iter()
                .for_each(|index| reads.things[index].can_be_copied = false);
        }
        reads
    }

    /// The reads of one expression.
    pub fn by(&self, index: usize) -> &[Read] {
        &self.all[self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.all.len())]
    }

    /// A variable is not worth a copy if its readers seem to be one expression, which gets a copy as a whole.
    pub fn deserves_copy(&self, variable: usize) -> bool {
        let readers = &self.things[variable].readers;
        let (first, mut lists) = (self.by(readers[0]), readers.iter().map(|&index| self.by(index)));
        self.comparisons.set(
            self.comparisons.get() + lists.clone().map(|list| list.len().max(first.len())).sum::<usize>(),
        );
        if self.comparisons.get() > MOST_COMPARISONS
            || lists.clone().all(|list| list.len() == 1)
            || lists.clone().any(|list| list.iter().filter(|read| read.thing == variable).nth(1).is_some())
        {
            return true;
        }
        if lists.clone().all(|list| list.len() == first.len()) {
            return lists.any(|list| list.iter().zip(first).any(|(a, b)| a.thing != b.thing));
        }
        !lists.filter(|list| list.len() != first.len()).any(|list| {
            let (longer, shorter) = if list.len() > first.len() { (list, first) } else { (first, list) };
            if shorter.len() <= 8 {
                return longer.iter().all(|read| shorter.iter().any(|it| it.thing == read.thing));
            }
            let things: FxHashSet<_> = shorter.iter().map(|read| read.thing).collect();
            longer.iter().all(|read| things.contains(&read.thing))
        })
    }
}

fn is_member(term: &Term<'_>) -> bool {
    matches!(term.kind, Kind::Member { .. } | Kind::NonNull)
}

impl<'a> Finder<'_, 'a, '_> {
    fn add(&mut self, text: &'a str, span: Span, is_variable: bool, count: usize) -> &mut Thing<'a> {
        let reads = &mut *self.reads;
        let index = reads.texts.position(text).unwrap_or_else(|| {
            let (can_be_copied, readers) = (!is_allowed_global(text), self.maker.arena.vec(2));
            reads.texts.insert(text);
            reads.things.push(Thing {
                text,
                count: 0,
                is_variable,
                can_be_copied,
                is_guarded: !is_variable,
                readers,
            });
            reads.things.len() - 1
        });
        reads.all.push(Read { thing: index, span });
        let (thing, reader) = (&mut reads.things[index], reads.starts.len() - 1);
        thing.count += count;
        if thing.readers.last() != Some(&reader) {
            thing.readers.push(reader);
        }
        thing
    }

    fn is_free(&self, term: &Term<'a>) -> bool {
        matches!(term.kind, Kind::Variable(_)) && self.value.is_free(term.span)
    }

    fn visit(&mut self, trail: &Trail<'_, 'a>) {
        let term = trail.term;
        if let Kind::Variable(name) = term.kind {
            if !trail.is_in_member && self.is_free(term) {
                self.add(name, term.span, true, 1).can_be_copied &= !trail.is_in_write;
            }
            return;
        }
        let (is_in_member, is_in_write) =
            (trail.is_in_member || is_member(term), trail.is_in_write || term.kind == Kind::Write);
        let mut is_read = !is_member(term);
        for part in term.parts {
            if !is_read && self.is_free(part) {
                is_read = true;
                self.member(trail);
            }
            self.visit(&Trail { term: part, outer: Some(trail), is_in_member, is_in_write });
        }
    }

    fn member(&mut self, trail: &Trail<'_, 'a>) {
        let written = trail.term.span.slice(self.value.text);
        self.path.clear();
        // Comments would hide parentheses from `spell`.
        self.is_movable = !written.contains("/*") && !written.contains("//");
        let is_in_call = trail.outer.is_some_and(|outer| matches!(outer.term.kind, Kind::Call { .. }));
        if !self.spell(trail.term, 0) || !self.is_movable || is_in_call || continues_chain(trail) {
            return;
        }
        let text = if self.path == written { written } else { self.maker.arena.alloc_str(self.path) };
        let is_guarded = is_guarded(trail);
        let thing = self.add(text, trail.term.span, false, 1);
        thing.can_be_copied &= !trail.is_in_write;
        thing.is_guarded &= is_guarded;
    }

    /// Adds `term` to the path, and counts its variables. Tells whether it is of a form that can be in a path.
    /// `own_parentheses` of the pairs around it belong to a call.
    fn spell(&mut self, term: &'a Term<'a>, own_parentheses: usize) -> bool {
        match (term.kind, term.parts) {
            (Kind::Variable(name), _) => {
                let is_free = self.is_free(term);
                self.is_movable &= is_free && !is_allowed_global(name);
                self.add(name, term.span, true, usize::from(is_free));
                self.path.push_str(name);
            }
            (Kind::Name(name), _) => self.path.push_str(name),
            (Kind::String(_), _) => self.path.push_str(term.span.slice(self.value.text)),
            (Kind::Number(number), _) => self.path.push_str(number_text(self.maker.arena, number)),
            (Kind::NonNull, [inner]) => return self.spell(inner, 0),
            (Kind::Binary(operator), [left, right]) => {
                let (before, after) = (
                    &self.value.text[..term.span.start as usize],
                    &self.value.text[term.span.end as usize..],
                );
                let is_mark = |c: &char| !c.is_whitespace();
                let mut pairs = before
                    .chars()
                    .rev()
                    .filter(is_mark)
                    .zip(after.chars().filter(is_mark))
                    .take_while(|it| *it == ('(', ')'));
                let is_wrapped = pairs.nth(own_parentheses).is_some();
                self.path.extend(is_wrapped.then_some('('));
                let is_left_spelled = self.spell(left, 0);
                self.path.extend([" ", operator, " "]);
                let is_right_spelled = self.spell(right, 0);
                self.path.extend(is_wrapped.then_some(')'));
                return is_left_spelled && is_right_spelled;
            }
            (Kind::Call { .. }, [callee, arguments @ ..]) => {
                let mut is_spelled = self.spell(callee, 0);
                self.path.push_str(if term.is_in_chain() { "?.(" } else { "(" });
                for (index, argument) in arguments.iter().enumerate() {
                    self.path.push_str(if index > 0 { ", " } else { "" });
                    is_spelled &= self.spell(argument, usize::from(arguments.len() == 1));
                }
                self.path.push(')');
                return is_spelled;
            }
            (Kind::Member { is_computed, is_optional, .. }, [object, property]) => {
                let is_object_spelled = self.spell(object, 0);
                self.path.push_str(
                    [[".", "?."], ["[", "?.["]][usize::from(is_computed)][usize::from(is_optional)],
                );
                let is_property_spelled = self.spell(property, 0);
                self.path.extend(is_computed.then_some(']'));
                return is_object_spelled && is_property_spelled;
            }
            _ => return false,
        }
        true
    }
}

/// Whether the member is only read once its object has been found to exist, as in `user && user.name`.
fn is_guarded(member: &Trail<'_, '_>) -> bool {
    let (Kind::Member { is_optional: false, .. }, [Term { kind: Kind::Variable(object), .. }, _]) =
        (member.term.kind, member.term.parts)
    else {
        return false;
    };
    let mut trails = std::iter::successors(Some(member), |trail| trail.outer);
    trails.any(|trail| match trail.outer.map(|outer| (outer.term.kind, outer.term.parts)) {
        Some((Kind::Logical("&&" | "||") | Kind::Conditional, [test, ..])) => {
            !std::ptr::eq(test, trail.term) && tests_for(test, object)
        }
        _ => false,
    })
}

/// Whether the outcome of `test` tells if `variable` is nullish.
fn tests_for(test: &Term<'_>, variable: &str) -> bool {
    match test.kind {
        Kind::Variable(name) => name == variable,
        Kind::Logical(_) | Kind::Unary("!" | "typeof") => {
            test.parts.iter().any(|part| tests_for(part, variable))
        }
        Kind::Binary("==" | "!=" | "===" | "!==") => {
            let is_telling = |part: &Term<'_>| {
                matches!(
                    part.kind,
                    Kind::Null
                        | Kind::Variable("undefined")
                        | Kind::Unary("void")
                        | Kind::String("undefined")
                )
            };
            test.parts.iter().any(is_telling) && test.parts.iter().any(|part| tests_for(part, variable))
        }
        Kind::Member { is_in_chain: true, .. } => tests_for(&test.parts[0], variable),
        _ => false,
    }
}

/// Whether more of an optional chain follows it, which a copy would no longer skip.
fn continues_chain(mut trail: &Trail<'_, '_>) -> bool {
    while let Some(outer) = trail.outer.filter(|outer| outer.term.kind == Kind::NonNull) {
        trail = outer;
    }
    trail.outer.is_some_and(|outer| {
        matches!(outer.term.kind, Kind::Member { is_in_chain: true, is_optional: false, .. })
            && std::ptr::eq(&outer.term.parts[0], trail.term)
    })
}
