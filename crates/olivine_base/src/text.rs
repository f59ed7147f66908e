//! Text as JavaScript and Vue see it: white space, quoting and the casing of names.

use std::borrow::Cow;

use crate::byte_set::ByteSet;
use crate::line_index::utf16_units;

/// Whether `c` matches JavaScript's `\s`, which is also what `trim` removes.
#[inline]
pub fn is_js_whitespace(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r')
        || (!c.is_ascii() && (c == '\u{feff}' || (c != '\u{85}' && c.is_whitespace())))
}

/// Whether `byte` matches JavaScript's `\w`.
#[inline]
pub const fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// JavaScript's `trim`.
#[inline]
pub fn trim(text: &str) -> &str {
    trim_end(trim_start(text))
}

/// JavaScript's `trimStart`.
#[inline]
pub fn trim_start(text: &str) -> &str {
    if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
        text
    } else {
        text.trim_start_matches(is_js_whitespace)
    }
}

/// JavaScript's `trimEnd`.
#[inline]
pub fn trim_end(text: &str) -> &str {
    if text.as_bytes().last().is_some_and(u8::is_ascii_graphic) {
        text
    } else {
        text.trim_end_matches(is_js_whitespace)
    }
}

/// An empty string with room for at least `bytes` of code.
#[inline]
pub fn code_buffer(bytes: usize) -> String {
    // With few sizes, the allocator hands out memory that is still in the processor's cache.
    String::with_capacity(if bytes < 1 << 16 { bytes.next_power_of_two() } else { bytes })
}

/// Appends `text` as `JSON.stringify` writes it, quotes included.
#[inline]
pub fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    push_escaped(out, text);
    out.push('"');
}

/// Appends `text` as `JSON.stringify` writes it, without the quotes.
pub fn push_escaped(out: &mut String, text: &str) {
    const ESCAPED: ByteSet = ByteSet::with_ranges(b"\"\\", &[0..=0x1F]);
    let mut copied = 0;
    loop {
        let at = ESCAPED.find(text.as_bytes(), copied);
        out.push_str(&text[copied..at]);
        let Some(&byte) = text.as_bytes().get(at) else { return };
        copied = at + 1;
        match byte {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            b'\n' => out.push_str("\\n"),
            b'\r' => out.push_str("\\r"),
            b'\t' => out.push_str("\\t"),
            0x08 => out.push_str("\\b"),
            0x0C => out.push_str("\\f"),
            _ => out.push_str(&format!("\\u{byte:04x}")),
        }
    }
}

/// `text` as `JSON.stringify` writes it.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(&mut out, text);
    out
}

/// JavaScript's `length`.
#[inline]
pub fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { utf16_units(text.as_bytes()) as usize }
}

/// The number that `key` spells, if JavaScript takes it for an index.
#[inline]
pub fn array_index(key: &str) -> Option<u32> {
    let is_canonical = matches!(key.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
    is_canonical.then(|| key.parse().ok().filter(|&index| index != u32::MAX)).flatten()
}

/// A stable sort by this lists keys as a JavaScript object does: indices first, and rising.
#[inline]
pub fn rank_in_object(key: &str) -> u32 {
    array_index(key).unwrap_or(u32::MAX)
}

/// Appends a whole number in decimal.
#[inline]
pub fn push_number(out: &mut String, number: impl itoa::Integer) {
    match itoa::Buffer::new().format(number) {
        // One byte needs no call to `memcpy`.
        digit if digit.len() == 1 => out.push(char::from(digit.as_bytes()[0] & 0x7F)),
        digits => out.push_str(digits),
    }
}

/// Starts a line that is indented by two spaces for each `level`.
#[inline]
pub fn push_line_break(out: &mut String, level: usize) {
    const INDENTED: &str = "\n                                                               ";
    let width = 1 + level * 2;
    if width <= INDENTED.len() {
        // Copying a fixed length and cutting it back needs no call to `memcpy`.
        let end = out.len() + width;
        out.push_str(INDENTED);
        out.truncate(end);
    } else {
        out.extend(["\n", &" ".repeat(width - 1)]);
    }
}

/// `foo-bar` to `fooBar`.
pub fn camelize(name: &str) -> Cow<'_, str> {
    if !name.as_bytes().contains(&b'-') {
        return Cow::Borrowed(name);
    }
    let mut out = String::with_capacity(name.len());
    let mut chars = name.chars().peekable();
    while let Some(c) = chars.next() {
        let after_dash = chars.next_if(|&next| c == '-' && (next.is_ascii_alphanumeric() || next == '_'));
        out.push(after_dash.map_or(c, |next| next.to_ascii_uppercase()));
    }
    Cow::Owned(out)
}

/// `fooBar` to `FooBar`.
pub fn capitalize(name: &str) -> Cow<'_, str> {
    match name.chars().next() {
        Some('a'..='z') => {
            let mut out = name.to_owned();
            out[..1].make_ascii_uppercase();
            Cow::Owned(out)
        }
        // JavaScript takes the first UTF-16 unit, so it leaves characters of two units alone.
        Some(first) if !first.is_ascii_uppercase() && first.len_utf16() == 1 => {
            Cow::Owned(first.to_uppercase().chain(name[first.len_utf8()..].chars()).collect())
        }
        _ => Cow::Borrowed(name),
    }
}

/// `fooBar` to `foo-bar`.
pub fn hyphenate(name: &str) -> String {
    let mut out = String::with_capacity(name.len() + 4);
    let mut follows_word = false;
    for c in name.chars() {
        if follows_word && c.is_ascii_uppercase() {
            out.push('-');
        }
        out.push(c);
        follows_word = c.is_ascii_alphanumeric() || c == '_';
    }
    out.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_like_json() {
        let text = "a\"\\\n\t\u{1}\u{7f}é\u{2028}";
        assert_eq!(quoted(text), serde_json::to_string(text).unwrap());
    }

    #[test]
    fn changes_case() {
        assert_eq!(camelize("a-b--c-"), "aB-C-");
        assert_eq!(capitalize("éa"), "Éa");
        assert_eq!(hyphenate("WebkitBoxXY"), "webkit-box-x-y");
    }

    #[test]
    fn orders_keys_as_an_object_does() {
        let mut keys = ["b", "4294967295", "10", "01", "+1", "2", "0"];
        keys.sort_by_key(|key| rank_in_object(key));
        assert_eq!(keys, ["0", "2", "10", "b", "4294967295", "01", "+1"]);
    }

    #[test]
    fn trims_what_javascript_trims() {
        assert_eq!(trim("\u{feff}\u{a0} a\u{85}\u{b}"), "a\u{85}");
    }
}
