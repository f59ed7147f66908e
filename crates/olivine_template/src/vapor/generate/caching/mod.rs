//! An effect reads what it needs several times into a variable first.
//! Official: `processExpressions`.
//!
//! `<p :id="a" :title="a" />` gives `const _a = _ctx.a`, and then `_setProp(n0, "id", _a)`.
//!
//! There are three kinds of copy: of a variable, of a property of one, and of a whole expression. For the last two,
//! a placeholder is put in the text of each expression that has it, and the scope maps that to the copy.

mod reads;

use olivine_base::Span;
use olivine_js::expression::Role;
use olivine_js::tree::{self, Node};
use olivine_js::{is_allowed_global, is_reserved_word, is_simple_identifier};
use rustc_hash::FxHashMap;

use super::names::variable_for;
use super::scope::Variable;
use super::writer::Writer;
use crate::arena::{ArenaExt, ArenaVec};
use crate::names::{NameFilter, NameSet};
use crate::output::buffer::Write;
use crate::vapor::value::{Form, Value, Values};
use reads::Reads;

#[derive(Clone, Copy)]
struct Copy<'a> {
    /// What its variable is named after.
    name: &'a str,
    /// What stands for it in expressions.
    placeholder: &'a str,
    /// `None` for a copy of the variable `name`.
    value: Option<&'a Value<'a>>,
}

#[derive(Default)]
pub(super) struct Copies<'a> {
    list: &'a [Copy<'a>],
    /// The names that functions in the expressions declare, where they could hide a copy.
    inner_names: &'a [&'a str],
}

impl Copies<'_> {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

/// A quick test, which most effects fail.
#[inline]
fn may_repeat<'a>(values: impl Iterator<Item = &'a Value<'a>>) -> bool {
    let mut filter = NameFilter::default();
    values.into_iter().any(|value| match value.form {
        Form::Name => filter.may_repeat(value.text),
        // One mention of a variable can count twice in `a[b.c]` and in `a!`.
        _ => value.identifiers().iter().any(|it| {
            let after = &value.text.as_bytes()[it.span.end as usize..];
            matches!(after, [b'[' | b'!', ..] | [b'?', b'.', b'[', ..] | [b')', b'[', ..])
                || (it.role == Role::Free && filter.may_repeat(it.name))
        }),
    })
}

/// Decides on the copies for an effect that reads `values`, and gives those their replacements.
#[inline]
pub(super) fn plan<'a>(
    maker: Values<'a, '_>,
    values: &mut (impl Iterator<Item = &'a Value<'a>> + Clone),
) -> Copies<'a> {
    if may_repeat(values.clone()) {
        Planner::new(maker, maker.arena.collect(values)).plan()
    } else {
        Copies::default()
    }
}

struct Planner<'a, 'o> {
    maker: Values<'a, 'o>,
    values: &'a [&'a Value<'a>],
    reads: Reads<'a>,
    /// The copy of each path that is read, if it has one.
    copies: ArenaVec<'a, Option<Copy<'a>>>,
    /// For each name that is not free for a placeholder, how many expressions have it, and the last of them.
    mentions: FxHashMap<&'a str, (usize, usize)>,
    /// The next number to try after each name.
    numbers: FxHashMap<&'a str, usize>,
}

impl<'a, 'o> Planner<'a, 'o> {
    fn new(maker: Values<'a, 'o>, values: &'a [&'a Value<'a>]) -> Self {
        let (reads, copies) = (Reads::of(maker, values), maker.arena.vec(0));
        Self { maker, values, reads, copies, mentions: FxHashMap::default(), numbers: FxHashMap::default() }
    }

    fn plan(mut self) -> Copies<'a> {
        if self.reads.paths.iter().all(|path| path.count < 2) {
            return Copies::default();
        }
        let arena = self.maker.arena;
        self.copy_paths();
        let expressions = self.copy_expressions();
        let (variables, properties) = [true, false]
            .map(|it| self.copies.iter().flatten().filter(move |copy| copy.value.is_none() == it))
            .into();
        let all = self.values.iter().flat_map(|value| value.identifiers());
        Copies {
            list: arena.collect(variables.chain(properties).chain(&expressions).copied()),
            inner_names: arena.collect(
                all.filter(|it| it.role == Role::Local && it.name.starts_with('_')).map(|it| it.name),
            ),
        }
    }

    fn mentions(&mut self) -> &mut FxHashMap<&'a str, (usize, usize)> {
        if self.mentions.is_empty() {
            for (index, value) in self.values.iter().enumerate() {
                let word = matches!(value.form, Form::Name).then_some(value.text);
                for name in value
                    .identifiers()
                    .iter()
                    .filter(|it| it.role != Role::Name)
                    .map(|it| it.name)
                    .chain(word)
                {
                    let (count, last) = self.mentions.entry(name).or_insert((1, index));
                    *count += usize::from(std::mem::replace(last, index) != index);
                }
            }
        }
        &mut self.mentions
    }

    fn copy_of(&mut self, text: &str, value: &'a Value<'a>) -> Copy<'a> {
        let arena = self.maker.arena;
        let base = Some(variable_for(arena, "", text)).filter(|name| !name.is_empty()).unwrap_or("exp");
        let mut name = base;
        while self.mentions().get(name).is_some_and(|it| it.0 > 0) {
            let number = self.numbers.entry(base).or_default();
            *number += 1;
            name = arena.numbered(arena.concat([base, "_"]), *number);
        }
        self.mentions.insert(name, (1, 0));
        let is_usable = is_simple_identifier(name) && !is_reserved_word(name) && !is_allowed_global(name);
        Copy {
            name,
            placeholder: if is_usable { name } else { arena.concat(["$$", name]) },
            value: Some(value),
        }
    }

    /// `value` with each span replaced. They are in order, and one inside another is passed over.
    fn edited(&self, value: &'a Value<'a>, edits: &[(Span, &'a str)]) -> &'a Value<'a> {
        if let [(span, name)] = *edits
            && (span.end - span.start) as usize == value.text.len()
            && is_simple_identifier(name)
        {
            return self.maker.name(name, value.span);
        }
        let mut text = oxc_allocator::StringBuilder::with_capacity_in(value.text.len(), self.maker.arena);
        let mut copied = 0;
        for &(span, replacement) in edits {
            if span.start as usize >= copied {
                text.push_str(&value.text[copied..span.start as usize]);
                text.push_str(replacement);
                copied = span.end as usize;
            }
        }
        text.push_str(&value.text[copied..]);
        if edits.is_empty() { value } else { self.maker.code(text.into_str(), value.span) }
    }

    /// Copies the variables and the properties that are read more than once.
    fn copy_paths(&mut self) {
        for index in 0..self.reads.paths.len() {
            let path = &self.reads.paths[index];
            let copy = match path.text {
                _ if path.count < 2 || !path.can_be_copied || path.is_guarded => None,
                _ if path.is_conditional
                    && self
                        .maker
                        .options
                        .target
                        .fixes(olivine_base::Fix::VAPOR_GUARDED_READ, self.values[path.readers[0]].span) =>
                {
                    None
                }
                name if path.is_variable => {
                    self.reads.deserves_copy(index).then_some(Copy { name, placeholder: name, value: None })
                }
                text => Some(self.copy_of(text, self.maker.code(text, self.values[path.readers[0]].span))),
            };
            self.copies.push(copy);
        }
        let mut edits = self.maker.arena.vec(0);
        for (index, value) in self.values.iter().enumerate() {
            let copies =
                self.reads.by(index).iter().filter_map(|read| Some((read.span, self.copies[read.path]?)));
            edits.clear();
            edits.extend(
                copies.filter(|it| it.1.value.is_some()).map(|(span, copy)| (span, copy.placeholder)),
            );
            if !edits.is_empty() {
                edits.sort_by_key(|(span, _)| (span.start, u32::MAX - span.end));
                value.replacement.set(Some(self.edited(value, &edits)));
            }
        }
    }

    /// Copies the expressions that stand more than once.
    fn copy_expressions(&mut self) -> Vec<Copy<'a>> {
        let mut candidates = self.maker.arena.vec(0);
        candidates.extend((0..self.values.len()).filter(|&index| {
            let (value, reads) = (self.values[index].current(), self.reads.by(index));
            matches!(value.form, Form::Code(_))
                && !reads.is_empty()
                && reads.iter().all(|read| self.reads.paths[read.path].can_be_copied)
        }));
        let values = self.values;
        let text = move |index: &usize| values[*index].current().text;
        candidates.sort_by_key(|index| (text(index).len(), text(index)));
        let is_variable = |index: usize| {
            self.maker.tree(values[index].current()).is_some_and(|it| it.is_identifier_reference())
        };
        let mut groups: Vec<_> = candidates
            .chunk_by(|a, b| text(a) == text(b))
            .filter(|it| it.len() > 1 && !is_variable(it[0]))
            .collect();
        groups.sort_by_key(|group| (usize::MAX - text(&group[0]).len(), group[0]));

        let mut placeholders = FxHashMap::default();
        let mut copies = Vec::with_capacity(groups.len());
        for group in groups {
            let (text, value) = (text(&group[0]), self.without_own_copies(group));
            let copy = self.copy_of(text, value);
            group.iter().for_each(|&index| {
                values[index].replacement.set(Some(self.maker.name(copy.placeholder, values[index].span)))
            });
            // In a longer chain, `?.` would also skip what follows it.
            placeholders.extend((!text.contains("?.")).then_some((text, copy.placeholder)));
            copies.push(copy);
        }
        for value in values.iter().filter(|_| !placeholders.is_empty()) {
            let current = value.replacement.get().unwrap_or(value);
            let edits = find_parts(self.maker, current, &placeholders);
            value
                .replacement
                .set(Some(self.edited(current, &edits)).filter(|new| !std::ptr::eq(*new, *value)));
        }
        copies
    }

    /// The expression of `group`, after dropping the copies that nothing else reads.
    fn without_own_copies(&mut self, group: &[usize]) -> &'a Value<'a> {
        let mut originals = FxHashMap::default();
        for at in 0..self.reads.by(group[0]).len() {
            let index = self.reads.by(group[0])[at].path;
            let path = &self.reads.paths[index];
            let is_own =
                path.count == group.len() && path.readers.iter().all(|it| group.binary_search(it).is_ok());
            let text = path.text;
            if let Some(copy) = self.copies[index].take_if(|_| is_own) {
                originals.insert(copy.placeholder, text);
                self.mentions().entry(copy.name).and_modify(|it| it.0 = it.0.saturating_sub(group.len()));
            }
        }
        let first = self.values[group[0]];
        let value = first.replacement.get().unwrap_or(first);
        let free = value.identifiers().iter().filter(|it| it.role == Role::Free);
        let edits: Vec<_> = free
            .filter_map(|it| Some((it.span, *originals.get(it.name).filter(|text| **text != it.name)?)))
            .collect();
        // The value itself gets a replacement, which its copy must not see.
        self.maker.twin(self.edited(value, &edits))
    }
}

/// The outermost parts of `value` whose text has a placeholder.
fn find_parts<'a>(
    maker: Values<'a, '_>,
    value: &Value<'a>,
    placeholders: &FxHashMap<&str, &'a str>,
) -> Vec<(Span, &'a str)> {
    let (mut edits, mut skipped) = (Vec::new(), 0);
    let Some(whole) = maker.tree(value) else { return edits };
    tree::walk(maker.arena, whole, &mut |node, ancestors| {
        let span = tree::span(&node);
        match (node, ancestors.last()) {
            _ if span.start < skipped => {}
            (
                Node::Function(_)
                | Node::ArrowFunctionExpression(_)
                | Node::TemplateElement(_)
                | Node::JSXText(_),
                _,
            ) => skipped = span.end,
            // A method needs its object.
            (_, Some(Node::CallExpression(call)))
                if tree::span(&call.callee) == span && tree::object_of(node).is_some() => {}
            _ => {
                if let Some(&placeholder) = placeholders.get(span.slice(value.text)) {
                    edits.push((span, placeholder));
                    skipped = span.end;
                }
            }
        }
    });
    edits
}

/// Writes a line for each copy, and leaves them in scope.
pub(super) fn gen_copies<'a>(out: &mut Writer<'a, '_>, copies: &Copies<'a>, keyword: &str) {
    let mut taken = NameSet::default();
    taken.extend(copies.inner_names.iter().copied());
    // The copies of variables do not see each other.
    let mut unseen = out.arena.vec(copies.list.len());
    for copy in copies.list {
        if copy.value.is_some() {
            unseen.drain(..).for_each(|variable| out.scope.push(variable));
        }
        let variable = out.names.effect_variable(&out.scope, copy.name, &mut taken);
        out.push_all([keyword, variable, " = "]);
        match copy.value {
            Some(value) => out.value(value),
            None => out.reference(copy.name),
        }
        out.newline();
        unseen.push(Variable::copy(copy.placeholder, variable));
    }
    unseen.into_iter().for_each(|variable| out.scope.push(variable));
}
