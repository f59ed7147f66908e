//! A run of effects, which becomes one `renderEffect`.
//! Official: `genEffects`.

use super::caching::{Copies, gen_copies, plan};
use super::operations::{gen_operation, gen_ref_binding};
use super::selectors::{KeyEffects, gen_key_effects};
use super::writer::Writer;
use crate::output::buffer::Write;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;

fn takes_several_lines(effect: &Effect<'_>) -> bool {
    matches!(effect.operation.action, Action::Listen(listener) if !listener.modifiers.options.is_empty())
}

/// In the row of a loop, the effects that depend on its key are left out, and follow the last run.
pub(super) fn gen_effects<'a>(
    out: &mut Writer<'a, '_>,
    groups: &[&'a [Effect<'a>]],
    key_effects: Option<&KeyEffects<'a>>,
    is_last: bool,
) {
    let effects =
        groups.iter().copied().flatten().filter(|effect| key_effects.is_none_or(|it| !it.contains(effect)));
    let following = key_effects.filter(|_| is_last);
    let outer = out.scope.len();
    if let Some(first) = effects.clone().next() {
        let copies = plan(out.values, &mut effects.clone().flat_map(|effect| effect.reads.iter().copied()));
        let is_alone = copies.is_empty() && effects.clone().nth(1).is_none();
        match first.operation.action {
            Action::SetRef { value, is_in_loop: false } if is_alone && following.is_none() => {
                gen_ref_binding(out, first.operation.node, value)
            }
            _ => gen_render_effect(
                out,
                effects,
                &copies,
                is_alone && !takes_several_lines(first),
                following.is_some(),
            ),
        }
    }
    if let Some(following) = following {
        gen_key_effects(out, following);
    }
    out.scope.truncate(outer);
}

/// With `shares_copies`, the code after it can read them.
fn gen_render_effect<'a>(
    out: &mut Writer<'a, '_>,
    effects: impl Iterator<Item = &'a Effect<'a>>,
    copies: &Copies<'a>,
    is_one_line: bool,
    shares_copies: bool,
) {
    let (start, outer) = (out.buffer.position(), out.scope.len());
    out.newline();
    out.callee(Helper::RenderEffect);
    out.push("() => ");
    if !is_one_line {
        out.open("{");
        gen_copies(out, copies, if shares_copies { "" } else { "const " });
    }
    for (index, effect) in effects.enumerate() {
        (0..usize::from(index > 0) + usize::from(takes_several_lines(effect))).for_each(|_| out.newline());
        gen_operation(out, &effect.operation);
    }
    if !is_one_line {
        out.close("}");
    }
    out.end_call(Helper::RenderEffect);
    if shares_copies && !copies.is_empty() {
        let end = out.buffer.position();
        out.newline();
        out.push("let ");
        out.commas(outer..out.scope.len(), |out, index| out.push(out.scope.variables[index].base));
        out.buffer.move_back(end, start);
    }
}
