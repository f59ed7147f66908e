//! Filters: `value | first | second(argument)`.

use std::borrow::Cow;

use olivine_base::text::{is_word_byte, trim, trim_end};
use oxc_syntax::identifier::is_identifier_part;

/// Whether the `/` that follows `before` divides, and does not start a regular expression.
fn is_division(before: &str) -> bool {
    let continues_operand = |byte: u8| is_word_byte(byte) || b").+-$]".contains(&byte);
    if before.trim_end_matches(' ').bytes().next_back().is_some_and(continues_operand) {
        return true;
    }
    // The official compiler stops there, and so loses the filters of `合計 / 2`, of `'6' / 2`, and of a
    // division whose slash starts a line.
    let before = trim_end(before);
    let stem = before.trim_end_matches(is_identifier_part);
    match &before[stem.len()..] {
        "" => {
            before.ends_with([')', ']', '\'', '"', '`']) || before.ends_with("++") || before.ends_with("--")
        }
        "typeof" | "void" | "delete" | "in" | "of" | "instanceof" | "new" | "return" | "case" | "else"
        | "do" | "throw" | "await" | "yield" => stem.ends_with('.'),
        _ => true,
    }
}

/// The places of the `|` marks that are outside every literal and bracket.
fn pipes(code: &str) -> Vec<usize> {
    let bytes = code.as_bytes();
    let mut found = Vec::new();
    let mut closing_quote = None;
    let [mut round, mut square, mut curly] = [0_i32; 3];
    for (at, &byte) in bytes.iter().enumerate() {
        let previous = bytes[..at].last();
        if let Some(quote) = closing_quote {
            closing_quote = (byte != quote || previous == Some(&b'\\')).then_some(quote);
            continue;
        }
        match byte {
            b'"' | b'\'' | b'`' => closing_quote = Some(byte),
            b'/' if !is_division(&code[..at]) => closing_quote = Some(byte),
            b'(' => round += 1,
            b')' => round -= 1,
            b'[' => square += 1,
            b']' => square -= 1,
            b'{' => curly += 1,
            b'}' => curly -= 1,
            b'|' if [round, square, curly] == [0; 3]
                && ![previous, bytes.get(at + 1)].contains(&Some(&b'|')) =>
            {
                found.push(at);
            }
            _ => {}
        }
    }
    found
}

/// `a | b | c(d)` to `_f("c")(_f("b")(a),d)`. Code without filters is only trimmed.
pub fn apply_filters(code: &str) -> Cow<'_, str> {
    let mut ends = if code.as_bytes().contains(&b'|') { pipes(code) } else { Vec::new() };
    let Some(&value_end) = ends.first() else { return trim(code).into() };
    ends.push(code.len());
    let filters = ends.windows(2).map(|ends| {
        let filter = trim(&code[ends[0] + 1..ends[1]]);
        filter.split_once('(').unwrap_or((filter, ")"))
    });
    let mut out = String::with_capacity(code.len() + 8 * ends.len());
    for (name, _) in filters.clone().rev() {
        push!(out, "_f(\"", name, "\")(");
    }
    out.push_str(trim(&code[..value_end]));
    for (_, arguments) in filters {
        push!(out, if arguments == ")" { "" } else { "," }, arguments);
    }
    out.into()
}
