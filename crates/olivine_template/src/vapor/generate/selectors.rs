//! The effects of a row that depend on its key. A key never changes, so one that reads nothing else runs once. One
//! that compares the key with an outer value runs only for the two rows that a change of that value concerns.

use olivine_js::expression::Role;
use olivine_js::term::{Kind, Term};
use rustc_hash::FxHashSet;

use super::Generator;
use super::loops::Aliases;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::Value;

pub(super) struct KeyEffects<'a> {
    list: Id,
    key: &'a Value<'a>,
    /// Each with the value that it compares the key to.
    selecting: Vec<(&'a Effect<'a>, &'a Term<'a>)>,
    fixed: Vec<&'a Effect<'a>>,
    all: FxHashSet<*const Effect<'a>>,
}

impl<'a> KeyEffects<'a> {
    pub fn contains(&self, effect: &Effect<'a>) -> bool {
        self.all.contains(&std::ptr::from_ref(effect))
    }
}

/// Whether each name in `term`, of `text`, is inside a mention of `key`.
fn reads_only(term: &Term<'_>, text: &str, key: &str) -> bool {
    match (term.kind, term.parts) {
        _ if term.span.slice(text) == key => true,
        (Kind::Variable(_) | Kind::Name(_), _) => false,
        // Upstream takes the name of a type for a variable.
        (Kind::Cast, [inner])
            if text[inner.span.end as usize..term.span.end as usize].contains(char::is_uppercase) =>
        {
            false
        }
        (_, parts) => parts.iter().all(|part| reads_only(part, text, key)),
    }
}

fn find_comparisons<'a>(term: &'a Term<'a>, found: &mut impl FnMut(&'a Term<'a>, &'a Term<'a>)) {
    if let (Kind::Binary("==="), [left, right]) = (term.kind, term.parts) {
        found(left, right);
        found(right, left);
    }
    term.parts.iter().for_each(|part| find_comparisons(part, found));
}

/// The outer value that `value` compares `key` to, if it reads nothing else.
fn selector<'a>(
    value: &Value<'a>,
    term: &'a Term<'a>,
    key: &str,
    aliases: &Aliases<'a>,
) -> Option<&'a Term<'a>> {
    let free = value.identifiers().iter().filter(|it| it.role == Role::Free);
    if free.clone().nth(2).is_some() {
        return None;
    }
    let (mut last, mut count) = (None, 0);
    find_comparisons(term, &mut |own, other| {
        let mut inside =
            free.clone().filter(|it| (other.span.start..other.span.end).contains(&it.span.start));
        if own.span.slice(value.text) == key
            && !reads_only(other, value.text, key)
            && !inside.any(|it| aliases.names().any(|name| name == it.name))
        {
            (last, count) = (Some((own, other)), count + 1);
        }
    });
    let (own, other) = last.filter(|_| count == 1)?;
    free.clone().all(|it| [own.span.start, other.span.start].contains(&it.span.start)).then_some(other)
}

impl<'a> Generator<'a, '_> {
    pub(super) fn find_key_effects(
        &self,
        list: Id,
        row: &Block<'a>,
        key: &'a Value<'a>,
        aliases: &Aliases<'a>,
    ) -> Option<KeyEffects<'a>> {
        let mut found =
            KeyEffects { list, key, selecting: Vec::new(), fixed: Vec::new(), all: FxHashSet::default() };
        for effect in row.effects.iter().copied().flatten() {
            let [value] = effect.reads else { continue };
            let may_match =
                value.identifiers().is_empty() || (!key.is_string() && value.text.contains(key.text));
            let Some(term) = may_match.then(|| self.values.term(value)).flatten() else { continue };
            if let Some(other) = selector(value, term, key.text, aliases) {
                found.selecting.push((effect, other));
            } else if reads_only(term, value.text, key.text) {
                found.fixed.push(effect);
            } else {
                continue;
            }
            found.all.insert(effect);
        }
        (!found.all.is_empty()).then_some(found)
    }

    fn selector_variable(&mut self, effects: &KeyEffects<'a>, index: usize) {
        self.push("_selector");
        self.number(effects.list);
        if effects.selecting.len() > 1 {
            self.push("_");
            self.number(index as u32);
        }
    }

    pub(super) fn declare_selectors(&mut self, effects: &KeyEffects<'a>) {
        for (index, (effect, other)) in effects.selecting.iter().enumerate() {
            self.newline();
            self.push("const ");
            self.selector_variable(effects, index);
            self.push(" = ");
            self.call(Helper::CreateSelector);
            self.push("() => ");
            self.part_of(effect.reads[0], other.span);
            self.push(")");
        }
    }

    pub(super) fn key_effects(&mut self, effects: &KeyEffects<'a>) {
        for (index, (effect, _)) in effects.selecting.iter().enumerate() {
            self.newline();
            self.selector_variable(effects, index);
            self.push("(");
            self.value(effects.key);
            self.open(", () => {");
            self.operation(&effect.operation);
            self.close("})");
        }
        effects.fixed.iter().for_each(|effect| self.statement(&effect.operation));
    }

    pub(super) fn reset_selectors(&mut self, effects: &KeyEffects<'a>) {
        for index in 0..effects.selecting.len() {
            self.newline();
            self.node(effects.list);
            self.push(".onReset(");
            self.selector_variable(effects, index);
            self.push(".reset)");
        }
    }
}
