//! Text with `{{ interpolations }}`.

use std::borrow::Cow;
use std::ops::Range;

use olivine_base::text::{push_quoted, trim};

use super::apply_filters;

/// A piece of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TextPart<'t> {
    /// Text as it stands.
    Literal(&'t str),
    /// The code of an interpolation, with its filters applied.
    Code(Cow<'t, str>),
}

/// The first place of `mark` in `text`, at or after `from`. Marks are short and seldom there at all.
fn find(text: &str, from: usize, mark: &str) -> Option<usize> {
    let (rest, mark) = (text.as_bytes().get(from..)?, mark.as_bytes());
    memchr::memchr_iter(*mark.first()?, rest).find(|&at| rest[at..].starts_with(mark)).map(|at| from + at)
}

/// The first interpolation at or after `from`, without its delimiters.
fn next_interpolation(text: &str, mut from: usize, (open, close): (&str, &str)) -> Option<Range<usize>> {
    let mut end = 0;
    loop {
        let opening = find(text, from, open)?;
        let start = opening + open.len();
        if end <= start {
            end = find(text, start + 1, close)?;
        }
        // An interpolation can span LF and CRLF, and no other line break.
        let is_barrier = |&(at, c): &(usize, char)| match c {
            '\r' => !text[start + at + 1..end].starts_with('\n'),
            _ => matches!(c, '\u{2028}' | '\u{2029}'),
        };
        match text[start..end].char_indices().find(is_barrier) {
            Some((barrier, _)) => from = opening + barrier + 1,
            None => return Some(start..end),
        }
    }
}

pub(super) fn has_interpolation(text: &str, delimiters: (&str, &str)) -> bool {
    next_interpolation(text, 0, delimiters).is_some()
}

/// Splits a text into literals and interpolations. The list is empty if there is no interpolation.
pub fn text_parts<'t>(text: &'t str, delimiters: (&str, &str)) -> Vec<TextPart<'t>> {
    let literal = |text: &'t str| (!text.is_empty()).then_some(TextPart::Literal(text));
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(code) = next_interpolation(text, at, delimiters) {
        parts.extend(literal(&text[at..code.start - delimiters.0.len()]));
        at = code.end + delimiters.1.len();
        parts.push(TextPart::Code(apply_filters(trim(&text[code]))));
    }
    if !parts.is_empty() {
        parts.extend(literal(&text[at..]));
    }
    parts
}

/// `a {{ b }}` to `"a "+_s(b)`.
pub(super) fn expression(text: &str, delimiters: (&str, &str)) -> Option<String> {
    let parts = Some(text_parts(text, delimiters)).filter(|parts| !parts.is_empty())?;
    let mut out = String::with_capacity(text.len() + 16);
    for part in parts {
        match part {
            TextPart::Literal(text) => push_quoted(&mut out, text),
            TextPart::Code(code) => push!(out, "_s(", &code, ")"),
        }
        out.push('+');
    }
    out.pop();
    Some(out)
}

/// Replaces each run of white space by one space.
pub(super) fn collapse(text: &str, is_space: impl Fn(char) -> bool) -> Cow<'_, str> {
    let mut follows_space = false;
    let mut is_extra = |c: char| std::mem::replace(&mut follows_space, is_space(c)) && follows_space;
    if !text.chars().any(|c| is_extra(c) || (c != ' ' && is_space(c))) {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if !is_space(c) {
            out.push(c);
        } else if !out.ends_with(' ') {
            out.push(' ');
        }
    }
    out.into()
}
