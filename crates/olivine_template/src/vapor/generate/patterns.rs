//! The patterns of `v-for` and `v-slot`: `parseValueDestructure` and `buildDestructureIdMap`.
//!
//! A row gets its item as a ref, so each variable becomes a path from that: in `v-for="{ id } in list"`, `id` is
//! written `_for_item0.value.id`.

use olivine_js::expression::Grammar;
use olivine_js::pattern::{self, Step};

use super::expression::helper_for;
use super::scope::Variable;
use super::writer::Writer;
use crate::arena::ArenaExt;
use crate::ast::LoopHead;
use crate::output::buffer::Write;
use crate::vapor::value::{Form, Value};

/// The variables of a pattern, each with the way to it.
type Variables<'a> = &'a [(&'a str, &'a [Step<'a>])];

/// The patterns for the item, its key and its index.
pub(super) struct Aliases<'a>(pub [Option<(&'a Value<'a>, Variables<'a>)>; 3]);

impl<'a> Aliases<'a> {
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flatten().flat_map(|alias| alias.1).map(|variable| variable.0)
    }

    /// Up to the last one that is given.
    fn len(&self) -> usize {
        self.0.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
    }
}

pub(super) fn variables_of<'a>(out: &mut Writer<'a, '_>, pattern: &Value<'a>) -> Variables<'a> {
    let arena = out.arena;
    let mut variables = arena.vec(1);
    if let Form::Name = pattern.form {
        variables.push((pattern.text, &[][..]));
    } else if let Form::Code(_) = pattern.form
        && pattern::variables(arena, pattern.text, out.options.jsx, &mut |name, steps| {
            variables.push((name, arena.slice(steps)))
        })
        .is_none()
    {
        out.buffer.too_large.get_or_insert(pattern.span);
    }
    variables.iter().flat_map(|it| it.1).filter_map(helper_for).for_each(|helper| out.uses(helper));
    variables.into_arena_slice()
}

pub(super) fn declare_pattern<'a>(out: &mut Writer<'a, '_>, variables: Variables<'a>, base: &'a str) {
    variables.iter().for_each(|&(name, steps)| out.scope.push(Variable::new(name, base, steps)));
}

/// Lets the defaults of the variables from `first` on see all that is in scope now, and nothing later.
pub(super) fn close_patterns<'a>(out: &mut Writer<'a, '_>, first: usize) {
    let count = out.scope.len();
    out.scope.variables[first..].iter_mut().for_each(|variable| variable.sees = count);
}

pub(super) fn parse_aliases<'a>(out: &mut Writer<'a, '_>, head: &LoopHead<'a>) -> Aliases<'a> {
    Aliases(head.aliases.map(|alias| {
        let pattern = out.values.parsed(alias?, Grammar::Parameters);
        Some((pattern, variables_of(out, pattern)))
    }))
}

/// Writes the parameters of a row's function and its arrow, and puts the aliases in scope.
pub(super) fn enter_row<'a>(out: &mut Writer<'a, '_>, aliases: &Aliases<'a>) {
    let outer = out.scope.len();
    out.push("(");
    out.commas(
        aliases.0.iter().zip(["_for_item", "_for_key", "_for_index"]).take(aliases.len().max(1)),
        |out, (alias, stem)| {
            if alias.is_none() && stem == "_for_key" {
                return out.push("_");
            }
            let base =
                out.arena.concat([stem, itoa::Buffer::new().format(out.scope.pattern_depth), ".value"]);
            let parameter = &base[..base.len() - ".value".len()];
            out.push(parameter);
            declare_pattern(out, alias.map_or(&[], |alias| alias.1), base);
            out.scope.declare(parameter);
        },
    );
    out.push(") => ");
    close_patterns(out, outer);
    out.scope.pattern_depth += 1;
}

pub(super) fn leave_row<'a>(out: &mut Writer<'a, '_>, outer: usize) {
    out.scope.truncate(outer);
    out.scope.pattern_depth -= 1;
}

/// A function from the plain item, key and index to `value`.
pub(super) fn gen_function_of_item<'a>(out: &mut Writer<'a, '_>, aliases: &Aliases<'a>, value: &Value<'a>) {
    let outer = out.scope.len();
    aliases.names().for_each(|name| out.scope.declare(name));
    out.push("(");
    out.commas(aliases.0.iter().zip(["_", "__", ""]).take(aliases.len()), |out, (alias, placeholder)| {
        match alias {
            Some((pattern, _)) => out.parameter(pattern),
            None => out.push(placeholder),
        }
    });
    out.push(") => (");
    out.value(value);
    out.push(")");
    out.scope.truncate(outer);
}
