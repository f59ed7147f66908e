//! The grammar of a start tag.

use memchr::{memchr, memchr2};
use olivine_base::Span;
use olivine_base::text::{is_js_whitespace, is_word_byte};

use super::{Scanner, Sink};
use crate::message::Origin;
use crate::tree::Attribute;

/// The end of the run of characters from `at` that pass `test`.
#[inline]
fn run_end(source: &str, mut at: usize, test: impl Fn(char) -> bool) -> usize {
    while let Some(&byte) = source.as_bytes().get(at) {
        if !byte.is_ascii() {
            return source[at..].find(|c| !test(c)).map_or(source.len(), |length| at + length);
        }
        if !test(char::from(byte)) {
            break;
        }
        at += 1;
    }
    at
}

pub(super) fn starts_name(source: &str, at: usize) -> bool {
    source.as_bytes().get(at).is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_')
}

/// The end of the tag name at `start`, which may have one prefix, as `svg:path` does.
pub(super) fn name_end(source: &str, start: usize) -> usize {
    let end = run_end(source, start, is_name_char);
    let has_prefix = source[end..].starts_with(':') && starts_name(source, end + 1);
    if has_prefix { run_end(source, end + 1, is_name_char) } else { end }
}

/// The characters of a custom element's name, in the basic plane.
#[inline]
#[rustfmt::skip]
fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(
        c,
        '-' | '.' | '_' | '\u{b7}' | '\u{c0}'..='\u{d6}' | '\u{d8}'..='\u{f6}' | '\u{f8}'..='\u{37d}'
        | '\u{37f}'..='\u{1fff}' | '\u{200c}' | '\u{200d}' | '\u{203f}' | '\u{2040}' | '\u{2070}'..='\u{218f}'
        | '\u{2c00}'..='\u{2fef}' | '\u{3001}'..='\u{d7ff}' | '\u{f900}'..='\u{fdcf}' | '\u{fdf0}'..='\u{fffd}'
    )
}

#[inline]
pub(crate) fn is_attribute_name_char(c: char) -> bool {
    !matches!(c, '"' | '\'' | '<' | '>' | '/' | '=') && !is_js_whitespace(c)
}

impl<'a, S: Sink<'a>> Scanner<'_, 'a, S> {
    /// Reads a start tag, and gives its name and whether it ends in `/>`.
    pub(super) fn read_start_tag(&mut self) -> Option<(&'a str, bool)> {
        let source = self.source;
        let tag = &source[self.at + 1..name_end(source, self.at + 1)];
        self.at += 1 + tag.len();
        self.attributes.clear();
        loop {
            let start = run_end(source, self.at, is_js_whitespace);
            if let Some(close) = [">", "/>"].into_iter().find(|close| source[start..].starts_with(close)) {
                self.at = start + close.len();
                return Some((tag, close == "/>"));
            }
            let argument_end = self.dynamic_argument_end(start).unwrap_or(start);
            let name = &source[start..run_end(source, argument_end, is_attribute_name_char)];
            if name.is_empty() {
                return None;
            }
            let (value, end) = self.value_after(start + name.len()).unwrap_or(("", start + name.len()));
            let range_start = source.ceil_char_boundary(self.at + 1);
            let origin = Origin { span: Span::of(start..end), range: Some(Span::of(range_start..end)) };
            self.at = end;
            let is_href = tag == "a" && name == "href";
            let newlines =
                if is_href { self.options.decode_newlines_in_href } else { self.options.decode_newlines };
            let value = self.decoded(value, newlines);
            self.attributes.push(Attribute { name, value, origin });
        }
    }

    /// The end of `:[argument]` at `start`. Between the brackets, only `=` ends a name.
    fn dynamic_argument_end(&mut self, start: usize) -> Option<usize> {
        let bytes = self.source.as_bytes();
        let mark = match &bytes[start..] {
            [b'@' | b':' | b'#', ..] => start,
            [b'v', b'-', name @ ..] => {
                let length = name.iter().position(|&byte| !is_word_byte(byte) && byte != b'-')?;
                (length > 0 && name[length] == b':').then_some(start + 2 + length)?
            }
            _ => return None,
        };
        if !matches!(bytes[mark + 1..], [b'[', first, ..] if first != b'=') {
            return None;
        }
        let from = mark + 3;
        if self.argument_stop < from {
            self.argument_stop = memchr2(b']', b'=', &bytes[from..]).map_or(bytes.len(), |at| from + at);
        }
        (bytes.get(self.argument_stop) == Some(&b']')).then_some(self.argument_stop + 1)
    }

    /// The value that follows an attribute's name, and its end.
    fn value_after(&self, name_end: usize) -> Option<(&'a str, usize)> {
        let (source, bytes) = (self.source, self.source.as_bytes());
        let equals = run_end(source, name_end, is_js_whitespace);
        if bytes.get(equals) != Some(&b'=') {
            return None;
        }
        let start = run_end(source, equals + 1, is_js_whitespace);
        if let quote @ (b'"' | b'\'') = *bytes.get(start)? {
            let close = start + 1 + memchr(quote, &bytes[start + 1..])?;
            // Closing quotes typed twice are forgiven.
            return Some((&source[start + 1..close], run_end(source, close, |c| c == char::from(quote))));
        }
        let end = run_end(source, start, |c| c == '/' || (c != '`' && is_attribute_name_char(c)));
        (end > start).then(|| (&source[start..end], end))
    }

    /// Decodes the few entities that a browser writes when it serialises an attribute.
    fn decoded(&self, value: &'a str, newlines: bool) -> &'a str {
        const ENTITIES: [(&str, &str); 7] = [
            ("lt;", "<"),
            ("gt;", ">"),
            ("quot;", "\""),
            ("amp;", "&"),
            ("#39;", "'"),
            ("#10;", "\n"),
            ("#9;", "\t"),
        ];
        if !value.as_bytes().contains(&b'&') {
            return value;
        }
        let entities = if newlines { &ENTITIES[..] } else { &ENTITIES[..5] };
        let mut pieces = value.split('&');
        let mut out = String::with_capacity(value.len());
        out.extend(pieces.next());
        for piece in pieces {
            let decoded = entities.iter().find_map(|(name, text)| Some((*text, piece.strip_prefix(name)?)));
            let (text, rest) = decoded.unwrap_or(("&", piece));
            push!(out, text, rest);
        }
        self.arena.alloc_str(&out)
    }
}
