//! `v-for`, and the patterns that it shares with `v-slot`. A row gets its item as a ref, so each variable of a pattern
//! becomes a path from that.

use olivine_js::expression::Grammar;
use olivine_js::pattern::{self, Step};

use super::Generator;
use super::block::Roots;
use super::expression::helper_for;
use super::scope::Variable;
use super::writer::Arguments;
use crate::arena::ArenaExt;
use crate::ast::LoopHead;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::{Form, Value};

/// The variables of a pattern, each with the way to it.
type Variables<'a> = &'a [(&'a str, &'a [Step<'a>])];

/// The patterns for the item, its key and its index.
pub(super) struct Aliases<'a>([Option<(&'a Value<'a>, Variables<'a>)>; 3]);

impl<'a> Aliases<'a> {
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flatten().flat_map(|alias| alias.1).map(|variable| variable.0)
    }

    /// Up to the last one that is given.
    fn len(&self) -> usize {
        self.0.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
    }
}

/// Whether it is a list of nodes that can change by itself.
fn is_fragment(part: &Part<'_>) -> bool {
    part.creation.is_some_and(|creation| match creation.kind {
        Created::If(first) => !first.is_once,
        Created::Component(component) => component.is_dynamic(),
        _ => true,
    })
}

impl<'a> Generator<'a, '_> {
    pub(super) fn variables_of(&mut self, pattern: &Value<'a>) -> Variables<'a> {
        let arena = self.arena;
        let mut variables = arena.vec(1);
        if let Form::Name = pattern.form {
            variables.push((pattern.text, &[][..]));
        } else if let Form::Code(_) = pattern.form
            && pattern::variables(arena, pattern.text, self.options.jsx, &mut |name, steps| {
                variables.push((name, arena.slice(steps)))
            })
            .is_none()
        {
            self.too_large.get_or_insert(pattern.span);
        }
        variables.iter().flat_map(|it| it.1).filter_map(helper_for).for_each(|helper| self.uses(helper));
        variables.into_arena_slice()
    }

    pub(super) fn declare_pattern(&mut self, variables: Variables<'a>, base: &'a str) {
        variables.iter().for_each(|&(name, steps)| self.scope.push(Variable::new(name, base, steps)));
    }

    /// Lets the defaults of the variables from `first` on see all that is in scope now, and nothing later.
    pub(super) fn close_patterns(&mut self, first: usize) {
        let count = self.scope.len();
        self.scope.variables[first..].iter_mut().for_each(|variable| variable.sees = count);
    }

    pub(super) fn aliases(&mut self, head: &LoopHead<'a>) -> Aliases<'a> {
        Aliases(head.aliases.map(|alias| {
            let pattern = self.values.parsed(alias?, Grammar::Parameters);
            Some((pattern, self.variables_of(pattern)))
        }))
    }

    /// Writes the parameters of a row's function and its arrow, and puts the aliases in scope.
    pub(super) fn enter_row(&mut self, aliases: &Aliases<'a>) {
        let outer = self.scope.len();
        self.push("(");
        self.commas(
            aliases.0.iter().zip(["_for_item", "_for_key", "_for_index"]).take(aliases.len().max(1)),
            |out, (alias, stem)| {
                if alias.is_none() && stem == "_for_key" {
                    return out.push("_");
                }
                let base = out.arena.concat([stem, itoa::Buffer::new().format(out.pattern_depth), ".value"]);
                let parameter = &base[..base.len() - ".value".len()];
                out.push(parameter);
                out.declare_pattern(alias.map_or(&[], |alias| alias.1), base);
                out.scope.declare(parameter);
            },
        );
        self.push(") => ");
        self.close_patterns(outer);
        self.pattern_depth += 1;
    }

    pub(super) fn leave_row(&mut self, outer: usize) {
        self.scope.truncate(outer);
        self.pattern_depth -= 1;
    }

    /// A function from the plain item, key and index to `value`.
    pub(super) fn function_of_item(&mut self, aliases: &Aliases<'a>, value: &Value<'a>) {
        let outer = self.scope.len();
        aliases.names().for_each(|name| self.scope.declare(name));
        self.push("(");
        self.commas(
            aliases.0.iter().zip(["_", "__", ""]).take(aliases.len()),
            |out, (alias, placeholder)| match alias {
                Some((pattern, _)) => out.parameter(pattern),
                None => out.push(placeholder),
            },
        );
        self.push(") => (");
        self.value(value);
        self.push(")");
        self.scope.truncate(outer);
    }

    pub(super) fn each(&mut self, id: Id, each: &For<'a>, roots: Roots) {
        let (Loop { head, key }, block, outer) = (each.each, each.block, self.scope.len());
        let mut aliases = Aliases([None; 3]);
        let of_patterns = self.hold(|out| aliases = out.aliases(head));
        let key_effects = key.and_then(|key| self.find_key_effects(id, block, key, &aliases));
        let of_selectors = self.hold(|out| key_effects.iter().for_each(|it| out.declare_selectors(it)));
        self.declare_node(id);
        self.callee(Helper::CreateFor);
        self.getter(self.values.of(head.source));
        self.release(of_patterns);
        self.release(of_selectors);

        self.push(", ");
        self.enter_row(&aliases);
        self.push("{");
        self.level += 1;
        self.statements(
            block,
            if roots.are_of_slot() { Roots::SharedOfSlot } else { roots },
            key_effects.as_ref(),
        );
        self.close("}");
        self.leave_row(outer);
        self.uses(Helper::CreateFor);

        let mut arguments = Arguments::or("undefined");
        arguments.next(self, key.is_some());
        key.into_iter().for_each(|key| self.function_of_item(&aliases, key));
        let only = block.only_returned();
        let flags = [
            (each.is_only_child, 1, "FAST_REMOVE"),
            (each.is_of_components, 2, "IS_COMPONENT"),
            (only.is_some_and(is_fragment), 16, "IS_FRAGMENT"),
            (!each.is_of_components && only.is_some_and(|only| only.template.is_some()), 8, "IS_SINGLE_NODE"),
            (each.is_once, 4, "ONCE"),
            (roots.are_of_slot() && !each.is_once, 32, "SLOT_ROOT"),
            (each.wraps_rows, 64, "WRAPPED_ROWS"),
        ];
        arguments.flags(self, &flags);
        self.push(")");
        key_effects.iter().for_each(|it| self.reset_selectors(it));
    }
}
