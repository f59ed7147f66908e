//! A `class` whose names are all known, and only switched on and off. The runtime gets a bit for each.
//! `:class="{ a: b }"` gives `_setClassName(n0, (_ctx.b ? 1 : 0), "a")`.
//! Official: `genSetClassName`.

use olivine_base::text::trim;
use olivine_js::tree;
use olivine_js::tree::ast::Expression as Js;

use super::writer::Writer;
use crate::arena::{Arena, ArenaExt, ArenaVec};
use crate::output::buffer::{Arguments, Write};
use crate::vapor::helpers::Helper;
use crate::vapor::ir::{Id, Prop};
use crate::vapor::value::{Form, Value};

const MOST_SWITCHES: usize = 31;

struct Switch<'a> {
    name: &'a str,
    value: &'a Value<'a>,
    condition: &'a Js<'a>,
    is_negated: bool,
    /// It is a branch of a `?:`, whose test is written out even if it is a literal.
    is_branch: bool,
}

fn fixed_class<'a>(arena: &'a Arena, class: &Js<'a>) -> Option<&'a str> {
    match class {
        Js::TemplateLiteral(it) if !it.expressions.is_empty() => None,
        Js::NullLiteral(_) => Some(""),
        Js::BooleanLiteral(it) if !it.value => Some(""),
        _ => tree::literal_text(arena, class, false).map(trim),
    }
}

fn add_switches<'a>(
    out: &Writer<'a, '_>,
    value: &'a Value<'a>,
    switches: &mut ArenaVec<'a, Switch<'a>>,
) -> Option<()> {
    let may_switch =
        matches!(value.form, Form::Code(_)) && memchr::memchr2(b'{', b'?', value.text.as_bytes()).is_some();
    match may_switch.then(|| out.values.tree(value))?? {
        Js::ObjectExpression(object) => {
            for property in &object.properties {
                let (name, condition) = tree::entry(out.arena, property)?;
                switches.extend((!trim(name).is_empty()).then(|| Switch {
                    name: trim(name),
                    value,
                    condition,
                    is_negated: false,
                    is_branch: false,
                }));
            }
        }
        Js::ConditionalExpression(it) => {
            let (name, is_negated) =
                match (fixed_class(out.arena, &it.consequent)?, fixed_class(out.arena, &it.alternate)?) {
                    ("", "") => return None,
                    (name, "") => (name, false),
                    ("", name) => (name, true),
                    _ => return None,
                };
            switches.push(Switch { name, value, condition: &it.test, is_negated, is_branch: true });
        }
        _ => return None,
    }
    Some(())
}

/// Tells whether the class is of this kind. If not, it writes nothing.
pub(super) fn gen_set_class_names<'a>(out: &mut Writer<'a, '_>, node: Id, prop: &Prop<'a>) -> bool {
    let mut switches = out.arena.vec(0);
    // The fixed names before the switches, and those after them.
    let mut fixed = [out.arena.vec(0), out.arena.vec(0)];
    let mut has_code = false;
    for value in prop.values().map(|value| value.replacement.get().unwrap_or(value)) {
        match out.values.literal(value, false).map(trim) {
            Some(names) => fixed[usize::from(has_code)].extend((!names.is_empty()).then_some(names)),
            None if fixed[1].is_empty() && add_switches(out, value, &mut switches).is_some() => {
                has_code = true
            }
            None => return false,
        }
    }
    if switches.is_empty() || switches.len() > MOST_SWITCHES {
        return false;
    }
    out.callee(Helper::SetClassName);
    out.node(node);
    for (index, switch) in switches.iter().enumerate() {
        out.push(if index > 0 { " | " } else { ", " });
        gen_switch(out, switch, 1 << index);
    }
    let is_list = switches.len() > 1;
    out.push(if is_list { ", [" } else { ", " });
    let gap = if is_list || !fixed[0].is_empty() { " " } else { "" };
    out.commas(&switches, |out, switch| gen_words(out, gap, &[switch.name]));
    out.push(if is_list { "]" } else { "" });
    let mut arguments = Arguments::or("\"\"");
    for names in &fixed {
        if arguments.next(out, !names.is_empty()) {
            gen_words(out, "", names);
        }
    }
    out.end_call(Helper::SetClassName);
    true
}

/// One string of the words, after `gap`.
fn gen_words<'a>(out: &mut Writer<'a, '_>, gap: &str, words: &[&str]) {
    out.push("\"");
    for (index, word) in words.iter().enumerate() {
        out.push(if index > 0 { " " } else { gap });
        olivine_base::text::push_escaped(&mut out.buffer.code, word);
    }
    out.push("\"");
}

fn gen_switch<'a>(out: &mut Writer<'a, '_>, switch: &Switch<'a>, bit: u32) {
    if let (Js::BooleanLiteral(it), false) = (switch.condition, switch.is_branch) {
        return out.number(if it.value { bit } else { 0 });
    }
    let binds_loosely = tree::binds_loosely(switch.condition);
    out.push(if binds_loosely { "((" } else { "(" });
    out.part_of(switch.value, tree::span(switch.condition));
    out.push_all([if binds_loosely { ")" } else { "" }, if switch.is_negated { " ? 0 : " } else { " ? " }]);
    out.number(bit);
    out.push(if switch.is_negated { ")" } else { " : 0)" });
}
