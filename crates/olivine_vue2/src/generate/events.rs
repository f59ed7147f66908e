//! Listeners, and the guards that their modifiers stand for.

use olivine_base::text::{is_word_byte, push_quoted, trim_start};
use oxc_syntax::number::ToJsString;

use super::data::{close_list, push_keyed};
use crate::tree::{Handler, in_output_order};

pub(super) fn push_handlers(out: &mut String, handlers: &[Handler]) {
    let ordered = in_output_order(handlers);
    // Like Vue, this takes the name of an event with several listeners literally, even a computed one.
    let groups: Vec<_> = ordered.chunk_by(|a, b| a.event == b.event).collect();
    push_keyed(
        out,
        groups.iter(),
        |group| (group[0].event, group.len() == 1 && group[0].is_dynamic),
        |out, group| {
            if let [handler] = group {
                return push_handler(out, handler);
            }
            out.push('[');
            for handler in *group {
                push_handler(out, handler);
                out.push(',');
            }
            close_list(out, "]");
        },
    );
}

fn push_handler(out: &mut String, &Handler { value, ref modifiers, .. }: &Handler) {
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
    if is_path {
        push!(out, "return ", value, ".apply(null, arguments)}");
    } else if is_function {
        push!(out, "return (", value, ").apply(null, arguments)}");
    } else {
        push!(out, if is_simple_call(value) { "return " } else { "" }, value, "}");
    }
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
