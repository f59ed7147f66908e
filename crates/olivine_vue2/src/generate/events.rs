//! Listeners, and the guards that their modifiers stand for.

use olivine_base::text::{is_word_byte, push_quoted, trim_start};
use olivine_base::{Fix, Target};
use oxc_syntax::identifier::{is_identifier_part, is_identifier_start};
use oxc_syntax::number::ToJsString;

use super::data::{close_list, push_keyed};
use crate::tree::{Handler, in_output_order};

pub(super) fn push_handlers(out: &mut String, handlers: &[Handler], target: Target) {
    let mut ordered = in_output_order(handlers);
    let mut keeps_names_computed = false;
    for group in ordered.chunk_by_mut(|a, b| a.event == b.event) {
        if let [_, second, ..] = group
            && let place = second.origin.span
            && group.iter().any(|handler| handler.is_dynamic)
            && target.fixes(Fix::DYNAMIC_EVENT_TWICE, place)
        {
            // `@[a]` and `@a` are written alike, but are not for one event.
            group.sort_by_key(|handler| handler.is_dynamic);
            keeps_names_computed = true;
        }
    }
    let groups: Vec<_> = ordered
        .chunk_by(|a, b| a.event == b.event && (a.is_dynamic == b.is_dynamic || !keeps_names_computed))
        .collect();
    push_keyed(
        out,
        groups.iter(),
        |group| (group[0].event, group[0].is_dynamic && (group.len() == 1 || keeps_names_computed)),
        |out, group| {
            if let [handler] = group {
                return push_handler(out, handler, target);
            }
            out.push('[');
            for handler in *group {
                push_handler(out, handler, target);
                out.push(',');
            }
            close_list(out, "]");
        },
    );
}

fn push_handler(out: &mut String, &Handler { value, ref modifiers, origin, .. }: &Handler, target: Target) {
    let is_path = is_simple_path(value);
    let is_function = !is_path && starts_function(value);
    if modifiers.is_none() && (is_path || is_function) {
        return out.push_str(value);
    }
    out.push_str("function($event){");
    if let Some(modifiers) = modifiers {
        push_key_guard(out, modifiers);
        modifiers.iter().for_each(|modifier| push_modifier(out, modifier, modifiers));
    }
    let is_fixed = || target.fixes(Fix::HANDLER_NOT_CALLED, origin.span);
    if is_path || is_any_path(value) && is_fixed() {
        push!(out, "return ", value, ".apply(null, arguments)}");
    } else if is_function || starts_any_function(value) && is_fixed() {
        push!(out, "return (", value, ").apply(null, arguments)}");
    } else {
        push!(out, if is_simple_call(value) { "return " } else { "" }, value, "}");
    }
}

/// `text` after a name in any script, if it starts with one.
fn after_any_name(text: &str) -> Option<&str> {
    Some(text.strip_prefix(is_identifier_start)?.trim_start_matches(is_identifier_part))
}

/// `text` after the `close` that matches the `open` that it starts with.
fn after_brackets(text: &str, open: char, close: char) -> Option<&str> {
    let mut depth = 1;
    let closes = |c: char| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    };
    Some(text.strip_prefix(open)?.split_once(closes)?.1)
}

/// Like [`is_simple_path`], with names in any script, `?.`, and anything between `[` and `]`.
fn is_any_path(code: &str) -> bool {
    fn after_member(text: &str) -> Option<&str> {
        let optional = text.strip_prefix("?.");
        let name = optional.or_else(|| text.strip_prefix('.')).and_then(after_any_name);
        name.or_else(|| after_brackets(optional.unwrap_or(text), '[', ']'))
    }
    std::iter::successors(after_any_name(code), |rest| after_member(rest)).any(str::is_empty)
}

/// Like [`starts_function`], with `async`, a parameter in any script, and parentheses among the parameters.
fn starts_any_function(code: &str) -> bool {
    let code = code
        .strip_prefix("async")
        .filter(|rest| rest.starts_with('(') || trim_start(rest) != *rest)
        .map_or(code, trim_start);
    let after_parameters = after_any_name(code).or_else(|| after_brackets(code, '(', ')'));
    after_parameters.is_some_and(|rest| trim_start(rest).starts_with("=>"))
        || code.starts_with("function") && starts_function(code)
}

/// `text` after the run of ASCII letters, digits, `_` and `$` that it starts with, if there is one.
fn after_word(text: &str) -> Option<&str> {
    let length = text.bytes().take_while(|&byte| is_word_byte(byte) || byte == b'$').count();
    (length > 0).then(|| &text[length..])
}

fn after_name(text: &str) -> Option<&str> {
    after_word(text).filter(|_| !text.as_bytes()[0].is_ascii_digit())
}

/// Whether `code` is a name followed by members such as `.a`, `['a']`, `[0]` and `[a]`.
fn is_simple_path(code: &str) -> bool {
    fn after_member(text: &str) -> Option<&str> {
        let rest = match text.as_bytes() {
            [b'.', ..] => return after_name(&text[1..]),
            [b'[', quote @ (b'\'' | b'"'), ..] => text[2..].split_once(char::from(*quote))?.1,
            [b'[', b'0'..=b'9', ..] => text[1..].trim_start_matches(|c: char| c.is_ascii_digit()),
            [b'[', ..] => after_name(&text[1..])?,
            _ => return None,
        };
        rest.strip_prefix(']')
    }
    std::iter::successors(after_name(code), |rest| after_member(rest)).any(str::is_empty)
}

/// Whether `code` is one call of a simple path, with no call among its arguments.
fn is_simple_call(code: &str) -> bool {
    code.trim_end_matches(';').strip_suffix(')').is_some_and(|call| {
        let last_close = call.rfind(')').unwrap_or(0);
        call[last_close..].find('(').is_some_and(|open| is_simple_path(&call[..last_close + open]))
    })
}

/// Whether `code` starts like `a =>`, `(a) =>` or `function name(`.
fn starts_function(code: &str) -> bool {
    let after_parameters = after_word(code).or_else(|| Some(code.strip_prefix('(')?.split_once(')')?.1));
    after_parameters.is_some_and(|rest| trim_start(rest).starts_with("=>"))
        || code.strip_prefix("function").is_some_and(|rest| {
            let name = trim_start(rest);
            let after_name = after_word(name).filter(|_| name.len() < rest.len());
            trim_start(after_name.unwrap_or(name)).starts_with('(')
        })
}

const SYSTEM_KEYS: [&str; 4] = ["ctrl", "shift", "alt", "meta"];

fn push_modifier(out: &mut String, modifier: &str, all: &[&str]) {
    let condition = match modifier {
        "stop" => return out.push_str("$event.stopPropagation();"),
        "prevent" => return out.push_str("$event.preventDefault();"),
        "self" => "$event.target !== $event.currentTarget",
        "left" => "'button' in $event && $event.button !== 0",
        "middle" => "'button' in $event && $event.button !== 1",
        "right" => "'button' in $event && $event.button !== 2",
        "exact" => {
            let others = SYSTEM_KEYS.iter().filter(|key| !all.contains(key));
            &others.map(|key| format!("$event.{key}Key")).collect::<Vec<_>>().join("||")
        }
        key if SYSTEM_KEYS.contains(&key) => &format!("!$event.{key}Key"),
        _ => "",
    };
    if !condition.is_empty() {
        push!(out, "if(", condition, ")return null;");
    }
}

/// Leaves a keyboard event alone unless its key is one of those that the modifiers name.
fn push_key_guard(out: &mut String, modifiers: &[&str]) {
    let is_key = |name: &&&str| {
        !matches!(**name, "stop" | "prevent" | "self" | "middle" | "exact") && !SYSTEM_KEYS.contains(name)
    };
    let mut keys = modifiers.iter().filter(is_key).peekable();
    if keys.peek().is_none() {
        return;
    }
    out.push_str("if(!$event.type.indexOf('key')");
    for key in keys {
        if let Some(code) = leading_integer(key) {
            push!(out, "&&$event.keyCode!==", &code.to_js_string());
            continue;
        }
        let (codes, names) = match *key {
            "esc" => ("27", r#"["Esc","Escape"]"#),
            "tab" => ("9", r#""Tab""#),
            "enter" => ("13", r#""Enter""#),
            "space" => ("32", r#"[" ","Spacebar"]"#),
            "up" => ("38", r#"["Up","ArrowUp"]"#),
            "left" => ("37", r#"["Left","ArrowLeft"]"#),
            "right" => ("39", r#"["Right","ArrowRight"]"#),
            "down" => ("40", r#"["Down","ArrowDown"]"#),
            "delete" => ("[8,46]", r#"["Backspace","Delete","Del"]"#),
            _ => ("undefined", "undefined"),
        };
        out.push_str("&&_k($event.keyCode,");
        push_quoted(out, key);
        push!(out, ",", codes, ",$event.key,", names, ")");
    }
    out.push_str(")return null;");
}

/// JavaScript's `parseInt`, where it gives a number other than zero.
fn leading_integer(text: &str) -> Option<f64> {
    let sign = usize::from(text.starts_with(['+', '-']));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    text[..sign + digits].parse().ok().filter(|&number| number != 0.0)
}
