//! `v-bind()` in CSS: finding the expressions, and naming the custom properties that stand for them.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use olivine_base::text;
use rustc_hash::FxHashSet;

const KEYWORD: &str = "v-bind";

/// Each `v-bind(` that is never closed costs a scan to the end, so only this many are looked past.
const MOST_UNCLOSED: usize = 16;

/// The distinct `v-bind()` expressions of a component's style blocks, in order of first use.
///
/// The blocks may be in any style language: both `/* */` and `//` comments are left out.
///
/// ```
/// let found = olivine_css::find_vars(["a { color: v-bind('theme.ink') } /* v-bind(old) */"]);
/// assert_eq!(found, ["theme.ink"]);
/// ```
pub fn find_vars<'a>(styles: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    for style in styles.into_iter().filter(|style| mentions_binding(style)) {
        let style = without_comments(style);
        for (_, expression) in bindings(&style) {
            if seen.insert(expression.to_owned()) {
                found.push(expression.to_owned());
            }
        }
    }
    found
}

/// The name, without `--`, of the custom property for `expression` in the component `id` (no `data-v-`).
///
/// `for_ssr` doubles the escapes of a development name, as the server's code needs.
///
/// ```
/// assert_eq!(olivine_css::var_name("7ba5bd90", "a.b", false, false), r"7ba5bd90-a\.b");
/// ```
pub fn var_name(id: &str, expression: &str, is_prod: bool, for_ssr: bool) -> String {
    if is_prod {
        let hash = format!("{:08x}", hash_sum(&[id, expression].concat()));
        return if hash.starts_with(|c: char| c.is_ascii_digit()) { format!("v{hash}") } else { hash };
    }
    let mut name = format!("{id}-");
    for c in expression.chars() {
        if c == ' ' || (c.is_ascii_punctuation() && c != '-' && c != '_') {
            name.push_str(match (for_ssr, c) {
                (false, _) => r"\",
                (true, '"') => r"\\\",
                (true, _) => r"\\",
            });
        }
        name.push(c);
    }
    name
}

/// What the `hash-sum` package gives for a string: it folds in the value's type, then the value.
fn hash_sum(value: &str) -> u64 {
    ["[object String]", "string", value].iter().filter(|part| !part.is_empty()).fold(0, |hash, part| {
        let step = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(i32::from(unit));
        let folded = part.encode_utf16().fold(hash as i32, step);
        u64::from(folded.unsigned_abs()) << u32::from(folded < 0)
    })
}

/// A quick test that rules out most styles.
pub(crate) fn mentions_binding(css: &str) -> bool {
    memmem::find(css.as_bytes(), KEYWORD.as_bytes()).is_some()
}

/// Each `v-bind(...)` in `css`: where the whole of it stands, and its expression without quotes.
pub(crate) fn bindings(css: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let (mut at, mut unclosed) = (0, 0);
    std::iter::from_fn(move || {
        while unclosed <= MOST_UNCLOSED {
            let start = at + css[at..].find(KEYWORD)?;
            at = start + KEYWORD.len();
            let Some(inside) = text::trim_start(&css[at..]).strip_prefix('(') else { continue };
            let Some(length) = closing_parenthesis(inside) else {
                unclosed += 1;
                continue;
            };
            at = css.len() - inside.len() + length + 1;
            let expression = text::trim(&inside[..length]);
            return Some((start..at, unquoted(expression).unwrap_or(expression)));
        }
        None
    })
}

/// The inside of `text`, if it starts and ends with the same quote.
pub(crate) fn unquoted(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

fn closing_parenthesis(inside: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    inside.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') => depth -= 1,
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        depth < 0
    })
}

fn without_comments(style: &str) -> Cow<'_, str> {
    let bytes = style.as_bytes();
    let mut out = String::new();
    let (mut at, mut copied) = (0, 0);
    while let Some(&byte) = bytes.get(at) {
        let comment_end = match &bytes[at..] {
            [b'/', b'*', rest @ ..] => memmem::find(rest, b"*/").map(|found| at + found + 4),
            [b'/', b'/', rest @ ..] => memchr::memchr2(b'\n', b'\r', rest).map(|found| at + found + 2),
            _ => {
                at = match byte {
                    b'"' | b'\'' => skip_past(bytes, at + 1, &[byte, b'\n', b'\r']),
                    b'(' if opens_bare_url(bytes, at) => skip_past(bytes, at + 1, b")"),
                    b'\\' => at + 2,
                    _ => at + 1,
                };
                continue;
            }
        };
        out.push_str(&style[copied..at]);
        at = comment_end.unwrap_or(bytes.len());
        copied = at;
    }
    if copied == 0 { Cow::Borrowed(style) } else { Cow::Owned(out + &style[copied..]) }
}

/// The offset after the first of `ends` that is not escaped.
fn skip_past(bytes: &[u8], mut at: usize, ends: &[u8]) -> usize {
    loop {
        at += match bytes.get(at..).unwrap_or_default() {
            [] => return bytes.len(),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            [byte, ..] if ends.contains(byte) => return at + 1,
            _ => 1,
        };
    }
}

/// Whether the `(` at `at` opens a `url()` without quotes, where `//` starts no comment.
fn opens_bare_url(bytes: &[u8], at: usize) -> bool {
    let is_name_byte = |&byte: &u8| text::is_word_byte(byte) || matches!(byte, b'-' | b'\\' | 0x80..);
    let Some((before, name)) = bytes[..at].split_last_chunk::<3>() else { return false };
    name.eq_ignore_ascii_case(b"url")
        && !before.last().is_some_and(is_name_byte)
        && !matches!(bytes[at + 1..].trim_ascii_start(), [b'"' | b'\'', ..])
}
