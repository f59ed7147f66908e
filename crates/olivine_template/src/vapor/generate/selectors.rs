//! The effects of a row that depend on its key. A key never changes, so one that reads nothing else runs once. One
//! that compares the key with an outer value runs only for the two rows that a change of that value concerns.
//! Official: `matchPatterns`.

use olivine_base::Span;
use olivine_js::expression::Role;
use olivine_js::tree::ast::{BinaryOperator, Expression as Js};
use olivine_js::tree::{self, Node};
use rustc_hash::FxHashSet;

use super::operations::{gen_operation, gen_statement};
use super::patterns::Aliases;
use super::writer::Writer;
use crate::arena::Arena;
use crate::output::buffer::Write;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::Value;

pub(super) struct KeyEffects<'a> {
    list: Id,
    key: &'a Value<'a>,
    /// Each with the value that it compares the key to.
    selecting: Vec<(&'a Effect<'a>, Span)>,
    fixed: Vec<&'a Effect<'a>>,
    all: FxHashSet<*const Effect<'a>>,
}

impl<'a> KeyEffects<'a> {
    pub fn contains(&self, effect: &Effect<'a>) -> bool {
        self.all.contains(&std::ptr::from_ref(effect))
    }
}

/// Whether each name in `part` of `text` is inside a mention of `key`.
fn reads_only<'a>(arena: &Arena, part: &Js<'a>, text: &str, key: &str) -> bool {
    let (mut key_end, mut has_other) = (0, false);
    tree::walk(arena, part, &mut |node, _| {
        let span = tree::span(&node);
        // Upstream takes a type for a variable, so `:id="key as T"` gives a `_renderEffect`, and `key as any` none.
        let names_type =
            |inner| text[tree::span(inner).end as usize..span.end as usize].contains(char::is_uppercase);
        match node {
            _ if span.start < key_end => {}
            _ if span.slice(text) == key => key_end = span.end,
            Node::IdentifierReference(_) | Node::IdentifierName(_) | Node::BindingIdentifier(_) => {
                has_other = true
            }
            Node::TSAsExpression(it) => has_other |= names_type(&it.expression),
            Node::TSSatisfiesExpression(it) => has_other |= names_type(&it.expression),
            Node::TSInstantiationExpression(it) => has_other |= names_type(&it.expression),
            _ => {}
        }
    });
    !has_other
}

/// The place of the outer value that `value` compares `key` to, if it reads nothing else.
fn selector<'a>(
    arena: &Arena,
    value: &Value<'a>,
    whole: &Js<'a>,
    key: &str,
    aliases: &Aliases<'a>,
) -> Option<Span> {
    let free = value.identifiers().iter().filter(|it| it.role == Role::Free);
    if free.clone().nth(2).is_some() {
        return None;
    }
    let (mut last, mut count) = (None, 0);
    tree::walk(arena, whole, &mut |node, _| {
        let Node::BinaryExpression(it) = node else { return };
        for (own, other) in [(&it.left, &it.right), (&it.right, &it.left)] {
            let spans @ [own, outer] = [own, other].map(tree::span);
            let mut inside = free.clone().filter(|it| (outer.start..outer.end).contains(&it.span.start));
            if it.operator == BinaryOperator::StrictEquality
                && own.slice(value.text) == key
                && !reads_only(arena, other, value.text, key)
                && !inside.any(|it| aliases.names().any(|name| name == it.name))
            {
                (last, count) = (Some(spans), count + 1);
            }
        }
    });
    let [own, outer] = last.filter(|_| count == 1)?;
    free.clone().all(|it| [own.start, outer.start].contains(&it.span.start)).then_some(outer)
}

pub(super) fn find_key_effects<'a>(
    out: &Writer<'a, '_>,
    list: Id,
    row: &Block<'a>,
    key: &'a Value<'a>,
    aliases: &Aliases<'a>,
) -> Option<KeyEffects<'a>> {
    let mut found =
        KeyEffects { list, key, selecting: Vec::new(), fixed: Vec::new(), all: FxHashSet::default() };
    for effect in row.effects.iter().copied().flatten() {
        let [value] = effect.reads else { continue };
        let may_match = value.identifiers().is_empty() || (!key.is_string() && value.text.contains(key.text));
        let Some(code) = may_match.then(|| out.values.tree(value)).flatten() else { continue };
        if let Some(other) = selector(out.arena, value, code, key.text, aliases) {
            found.selecting.push((effect, other));
        } else if reads_only(out.arena, code, value.text, key.text) {
            found.fixed.push(effect);
        } else {
            continue;
        }
        found.all.insert(effect);
    }
    (!found.all.is_empty()).then_some(found)
}

fn gen_selector_variable<'a>(out: &mut Writer<'a, '_>, effects: &KeyEffects<'a>, index: usize) {
    out.push("_selector");
    out.number(effects.list);
    if effects.selecting.len() > 1 {
        out.push("_");
        out.number(index as u32);
    }
}

pub(super) fn declare_selectors<'a>(out: &mut Writer<'a, '_>, effects: &KeyEffects<'a>) {
    for (index, (effect, other)) in effects.selecting.iter().enumerate() {
        out.newline();
        out.push("const ");
        gen_selector_variable(out, effects, index);
        out.push(" = ");
        out.call(Helper::CreateSelector);
        out.push("() => ");
        out.part_of(effect.reads[0], *other);
        out.push(")");
    }
}

pub(super) fn gen_key_effects<'a>(out: &mut Writer<'a, '_>, effects: &KeyEffects<'a>) {
    for (index, (effect, _)) in effects.selecting.iter().enumerate() {
        out.newline();
        gen_selector_variable(out, effects, index);
        out.push("(");
        out.value(effects.key);
        out.open(", () => {");
        gen_operation(out, &effect.operation);
        out.close("})");
    }
    effects.fixed.iter().for_each(|effect| gen_statement(out, &effect.operation));
}

pub(super) fn reset_selectors<'a>(out: &mut Writer<'a, '_>, effects: &KeyEffects<'a>) {
    for index in 0..effects.selecting.len() {
        out.newline();
        out.node(effects.list);
        out.push(".onReset(");
        gen_selector_variable(out, effects, index);
        out.push(".reset)");
    }
}
