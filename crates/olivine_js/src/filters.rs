//! Vue 2's filters, which `@vue/compat` has too: `value | first | second(argument)`.

use olivine_base::text::{is_word_byte, trim, trim_end};
use oxc_syntax::identifier::is_identifier_part;

/// One filter.
#[derive(Debug, Clone, Copy)]
pub struct Filter<'c> {
    /// Its name.
    pub name: &'c str,
    /// All after its `(`.
    arguments: &'c str,
}

impl<'c> Filter<'c> {
    /// What ends a call of the filter, after the value that is its first argument.
    pub fn after_value(self) -> [&'c str; 2] {
        [if self.arguments == ")" { "" } else { "," }, self.arguments]
    }
}

/// The value and its filters, in order, if `code` has any.
pub fn split_filters(code: &str) -> Option<(&str, Vec<Filter<'_>>)> {
    let mut ends = if code.as_bytes().contains(&b'|') { pipes(code) } else { Vec::new() };
    let value = trim(&code[..*ends.first()?]);
    ends.push(code.len());
    let filters = ends.windows(2).map(|ends| {
        let filter = trim(&code[ends[0] + 1..ends[1]]);
        let (name, arguments) = filter.split_once('(').unwrap_or((filter, ")"));
        Filter { name, arguments }
    });
    Some((value, filters.collect()))
}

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
