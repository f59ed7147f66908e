//! A run of effects, which becomes one `renderEffect`.

use super::Generator;
use super::caching::{Copies, plan};
use super::selectors::KeyEffects;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;

fn takes_several_lines(effect: &Effect<'_>) -> bool {
    matches!(effect.operation.action, Action::Listen(listener) if !listener.modifiers.options.is_empty())
}

impl<'a> Generator<'a, '_> {
    /// In the row of a loop, the effects that depend on its key are left out, and follow the last run.
    pub(super) fn effects(
        &mut self,
        groups: &[&'a [Effect<'a>]],
        key_effects: Option<&KeyEffects<'a>>,
        is_last: bool,
    ) {
        let effects = groups
            .iter()
            .copied()
            .flatten()
            .filter(|effect| key_effects.is_none_or(|it| !it.contains(effect)));
        let following = key_effects.filter(|_| is_last);
        let outer = self.scope.len();
        if let Some(first) = effects.clone().next() {
            let copies =
                plan(self.values, &mut effects.clone().flat_map(|effect| effect.reads.iter().copied()));
            let is_alone = copies.is_empty() && effects.clone().nth(1).is_none();
            match first.operation.action {
                Action::SetRef { value, is_in_loop: false } if is_alone && following.is_none() => {
                    self.ref_binding(first.operation.node, value)
                }
                _ => self.render_effect(
                    effects,
                    &copies,
                    is_alone && !takes_several_lines(first),
                    following.is_some(),
                ),
            }
        }
        if let Some(following) = following {
            self.key_effects(following);
        }
        self.scope.truncate(outer);
    }

    /// With `shares_copies`, the code after it can read them.
    fn render_effect(
        &mut self,
        effects: impl Iterator<Item = &'a Effect<'a>>,
        copies: &Copies<'a>,
        is_one_line: bool,
        shares_copies: bool,
    ) {
        let (start, outer) = (self.mark(), self.scope.len());
        self.newline();
        self.callee(Helper::RenderEffect);
        self.push("() => ");
        if !is_one_line {
            self.open("{");
            self.copies(copies, if shares_copies { "" } else { "const " });
        }
        for (index, effect) in effects.enumerate() {
            (0..usize::from(index > 0) + usize::from(takes_several_lines(effect)))
                .for_each(|_| self.newline());
            self.operation(&effect.operation);
        }
        if !is_one_line {
            self.close("}");
        }
        self.end_call(Helper::RenderEffect);
        if shares_copies && !copies.is_empty() {
            let end = self.mark();
            self.newline();
            self.push("let ");
            self.commas(outer..self.scope.len(), |out, index| out.push(out.scope.variables[index].base));
            self.move_back(end, start);
        }
    }
}
