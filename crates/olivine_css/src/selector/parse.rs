use olivine_base::{Diagnostic, Span, limits};

use super::{Part, PartKind, Selector, SelectorList};
use crate::token::{skip_past, skip_while, spaces_and};

const ENDS_NAME: [bool; 256] = spaces_and(b"&*!,:;()[]'\"+|~>/");

/// Parses the selector `text` of the rule at `place`.
pub(crate) fn parse(text: &str, place: Span) -> Result<SelectorList<'_>, Diagnostic> {
    let mut selectors = Parser { text, bytes: text.as_bytes(), at: 0, place }.list(0)?;
    let has_trailing_comma = selectors.len() > 1 && selectors.pop_if(|last| last.is_empty()).is_some();
    Ok(SelectorList { selectors, has_trailing_comma })
}

struct Parser<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    place: Span,
}

fn is_combinator(byte: u8) -> bool {
    matches!(byte, b'+' | b'>' | b'~' | b'|')
}

impl<'a> Parser<'a> {
    /// Reads selectors up to the end of the text or, inside parentheses, past the closing one.
    fn list(&mut self, depth: usize) -> Result<Vec<Selector<'a>>, Diagnostic> {
        if depth > limits::CSS_DEPTH {
            return Err(limits::too_deep("The brackets of a selector", limits::CSS_DEPTH, self.place));
        }
        let mut selectors = Vec::with_capacity(1);
        loop {
            selectors.push(self.selector(depth)?);
            match (self.peek(), depth) {
                (Some(b','), _) => self.at += 1,
                (None, 0) => return Ok(selectors),
                (None, _) => return Err(self.error("has a `(` that is never closed")),
                (Some(_), 0) => return Err(self.unexpected()),
                (Some(_), _) => {
                    self.at += 1;
                    return Ok(selectors);
                }
            }
        }
    }

    fn selector(&mut self, depth: usize) -> Result<Selector<'a>, Diagnostic> {
        let mut parts = Selector::new();
        loop {
            let space = self.take_space();
            if matches!(self.peek(), None | Some(b',' | b')')) {
                match parts.last_mut() {
                    _ if space.is_empty() => {}
                    Some(last) => last.space_after = space,
                    None => parts.push(Part { space_before: space, ..Part::new(PartKind::Simple, "") }),
                }
                return Ok(parts);
            }
            let mut part = self.part(depth)?;
            if parts.is_empty() || part.kind == PartKind::Combinator {
                part.space_before = space;
            } else if !space.is_empty() {
                parts.push(Part::new(PartKind::Descendant, space));
            }
            if part.kind == PartKind::Combinator {
                part.space_after = self.take_space();
            }
            parts.push(part);
        }
    }

    fn part(&mut self, depth: usize) -> Result<Part<'a>, Diagnostic> {
        let start = self.at;
        let kind = match self.bytes[start..] {
            [b':', ..] => return self.pseudo(depth),
            [b'[', ..] => self.attribute()?,
            [b'(', ..] => self.parentheses()?,
            [b'&', ..] => self.advance(1, PartKind::Simple),
            [b'"' | b'\'', ..] | [b'/', b'*', ..] => self.string_or_comment()?,
            [b'/', ..] => {
                let end = self.name_end(start + 1);
                if end == start + 1 || self.bytes.get(end) != Some(&b'/') {
                    return Err(self.unexpected());
                }
                self.advance(end + 1 - start, PartKind::Combinator)
            }
            [b']' | b';' | b'!', ..] => return Err(self.unexpected()),
            [byte, ..] if is_combinator(byte) && !self.is_at_namespace_bar() => {
                self.advance(skip_while(self.bytes, start, is_combinator) - start, PartKind::Combinator)
            }
            _ => self.qualified_name()?,
        };
        Ok(Part::new(kind, &self.text[start..self.at]))
    }

    /// A run such as `a.b#c`, or `*`, after an optional namespace.
    fn qualified_name(&mut self) -> Result<PartKind, Diagnostic> {
        let mut kind = self.name_or_star();
        while self.is_at_namespace_bar() {
            self.at += 1;
            let start = self.at;
            kind = self.name_or_star();
            if self.at == start {
                return Err(self.error("has a `|` with no name after it"));
            }
        }
        Ok(kind)
    }

    fn name_or_star(&mut self) -> PartKind {
        match self.peek() {
            Some(b'*') => self.advance(1, PartKind::Universal),
            _ => self.advance(self.name_end(self.at) - self.at, PartKind::Simple),
        }
    }

    fn is_at_namespace_bar(&self) -> bool {
        self.peek() == Some(b'|') && !self.bytes.get(self.at + 1).is_some_and(|&next| is_combinator(next))
    }

    fn name_end(&self, mut at: usize) -> usize {
        loop {
            at = skip_while(self.bytes, at, |byte| !ENDS_NAME[byte as usize] && byte != b'\\');
            let [b'\\', escaped @ ..] = &self.bytes[at..] else { return at };
            let digits = escaped.iter().take(6).take_while(|byte| byte.is_ascii_hexdigit()).count();
            at += 1 + match (digits, escaped.get(digits)) {
                (0, None | Some(b'\t' | b'\n' | b'\r' | 0x0C)) => 0,
                (0, _) | (1..6, Some(b' ')) => digits + 1,
                _ => digits,
            };
        }
    }

    fn pseudo(&mut self, depth: usize) -> Result<Part<'a>, Diagnostic> {
        let start = self.at;
        let name_start = skip_while(self.bytes, start, |byte| byte == b':');
        let run_end = self.name_end(name_start);
        if run_end == name_start {
            return Err(self.error("has a `:` with no name after it"));
        }
        let starts_class_or_id = |&at: &usize| {
            matches!(self.bytes[at..], [b'.' | b'#', ..] if self.bytes[at - 1] != b'\\')
                && !self.bytes[at..].starts_with(b"#{")
        };
        self.at = (name_start + 1..run_end).find(starts_class_or_id).unwrap_or(run_end);
        let mut part = Part::new(PartKind::Pseudo, &self.text[start..self.at]);
        if self.bytes.get(run_end) == Some(&b'(') {
            if self.at < run_end {
                return Err(self.error("has a `(` after a class or an id"));
            }
            self.at += 1;
            part.arguments = self.list(depth + 1)?;
        }
        Ok(part)
    }

    fn attribute(&mut self) -> Result<PartKind, Diagnostic> {
        self.at += 1;
        let (mut has_name, mut has_operator) = (false, false);
        loop {
            self.take_space();
            match self.bytes[self.at..] {
                [] => return Err(self.error("has a `[` that is never closed")),
                [b']', ..] => return Ok(self.advance(1, PartKind::Simple)),
                [b'/', b'*', ..] => drop(self.string_or_comment()?),
                [b'"' | b'\'', ..] if has_operator => drop(self.string_or_comment()?),
                [b'=', ..] if has_name => {
                    has_operator = true;
                    self.at += 1;
                }
                [b'*' | b'|' | b'~' | b'+' | b'>' | b'^' | b'$', ..] => self.at += 1,
                [byte, ..] if byte == b'=' || ENDS_NAME[byte as usize] => return Err(self.unexpected()),
                _ => {
                    has_name = true;
                    let name = &self.bytes[self.at..self.name_end(self.at)];
                    has_operator |= name.contains(&b'=');
                    self.at += name.len();
                }
            }
        }
    }

    /// Parentheses after anything but a pseudo-class, as in a mixin's name, are kept as they are.
    fn parentheses(&mut self) -> Result<PartKind, Diagnostic> {
        let mut depth = 0;
        loop {
            match self.bytes[self.at..] {
                [] => return Err(self.error("has a `(` that is never closed")),
                [b'"' | b'\'', ..] | [b'/', b'*', ..] => drop(self.string_or_comment()?),
                [b'\\', _, ..] => self.at += 2,
                [byte, ..] => {
                    self.at += 1;
                    depth += i32::from(byte == b'(') - i32::from(byte == b')');
                    if depth == 0 {
                        return Ok(PartKind::Simple);
                    }
                }
            }
        }
    }

    fn string_or_comment(&mut self) -> Result<PartKind, Diagnostic> {
        let end = match self.bytes[self.at] {
            b'/' => self.text[self.at + 2..].find("*/").map(|length| self.at + length + 4),
            quote => skip_past(self.bytes, self.at + 1, quote),
        };
        self.at = end.ok_or_else(|| self.error("has a string or a comment that is never closed"))?;
        Ok(PartKind::Simple)
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn advance(&mut self, length: usize, kind: PartKind) -> PartKind {
        self.at += length;
        kind
    }

    fn take_space(&mut self) -> &'a str {
        let start = self.at;
        self.at = skip_while(self.bytes, start, |byte| byte.is_ascii_whitespace());
        &self.text[start..self.at]
    }

    fn unexpected(&self) -> Diagnostic {
        self.error(&format!("has a `{}` where none can stand", char::from(self.bytes[self.at])))
    }

    fn error(&self, cause: &str) -> Diagnostic {
        Diagnostic::error(format!("This selector {cause}."), self.place)
    }
}
