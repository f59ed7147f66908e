//! Reads the terms of common expressions without the parser. The text is known to be valid, so this checks
//! nothing: at a form that it does not know, it gives up.

use olivine_base::{ByteSet, Span};
use oxc_allocator::{Allocator, Vec};

use super::{Kind, MOST_LEVELS, Term};
use crate::names::{NAME_BYTES, is_reserved_word};

pub(super) fn read<'a>(allocator: &'a Allocator, text: &'a str) -> Option<Term<'a>> {
    let mut reader = Reader { allocator, text, at: 0, end: 0, next: 0, links: 0 };
    reader.advance(0);
    reader.expression().filter(|_| reader.at == text.len())
}

struct Reader<'a> {
    allocator: &'a Allocator,
    text: &'a str,
    /// The start of the next token.
    at: usize,
    /// The end of the last one.
    end: usize,
    /// The byte at `at`, or 0 at the end.
    next: u8,
    /// A bound on the depth of the tree so far.
    links: u32,
}

impl<'a> Reader<'a> {
    #[inline]
    fn advance(&mut self, length: usize) {
        let bytes = self.text.as_bytes();
        self.end = self.at + length;
        self.at = self.end;
        while bytes.get(self.at).is_some_and(u8::is_ascii_whitespace) {
            self.at += 1;
        }
        self.next = bytes.get(self.at).copied().unwrap_or_default();
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    fn eat(&mut self, token: u8) -> Option<()> {
        (self.next == token).then(|| self.advance(1))
    }

    #[inline]
    fn take(&mut self, length: usize) -> Option<&'a str> {
        let token = self.text.get(self.at..self.at + length)?;
        self.advance(length);
        Some(token)
    }

    #[inline]
    fn term(&self, kind: Kind<'a>, start: usize, parts: &'a [Term<'a>]) -> Term<'a> {
        Term { kind, span: Span::of(start..self.end), parts }
    }

    #[inline]
    fn join<const N: usize>(
        &mut self,
        kind: Kind<'a>,
        start: usize,
        parts: [Term<'a>; N],
    ) -> Option<Term<'a>> {
        self.descend()?;
        Some(self.term(kind, start, self.allocator.alloc(parts)))
    }

    /// Each term that has parts may add a level. The parser measures what this bound refuses.
    #[inline]
    fn descend(&mut self) -> Option<()> {
        self.links += 1;
        (self.links < MOST_LEVELS - 1).then_some(())
    }

    fn expression(&mut self) -> Option<Term<'a>> {
        let start = self.at;
        let test = self.binary(0)?;
        if self.eat(b'?').is_none() {
            return Some(test);
        }
        self.descend()?;
        let yes = self.expression()?;
        self.eat(b':')?;
        let no = self.expression()?;
        self.join(Kind::Conditional, start, [test, yes, no])
    }

    /// Reads operators that bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Option<Term<'a>> {
        let start = self.at;
        let mut left = self.operand()?;
        loop {
            let (length, precedence) = match self.rest() {
                [b'?', b'?', ..] | [b'|', b'|', ..] => (2, 1),
                [b'&', b'&', ..] => (2, 2),
                [b'=' | b'!', b'=', b'=', ..] => (3, 3),
                [b'=' | b'!', b'=', ..] => (2, 3),
                [b'<' | b'>', b'=', ..] => (2, 4),
                // With a `>` to come, this could open type arguments.
                [b'<', after @ ..] if after.contains(&b'>') => return None,
                [b'<' | b'>', ..] => (1, 4),
                [b'+', b'+', ..] | [b'-', b'-', ..] => return None,
                [b'+' | b'-', ..] => (1, 5),
                [b'*' | b'/' | b'%', ..] => (1, 6),
                _ => return Some(left),
            };
            if precedence <= outer {
                return Some(left);
            }
            let operator = self.take(length)?;
            let right = self.binary(precedence)?;
            let kind = if precedence <= 2 { Kind::Logical(operator) } else { Kind::Binary(operator) };
            left = self.join(kind, start, [left, right])?;
        }
    }

    fn operand(&mut self) -> Option<Term<'a>> {
        let start = self.at;
        let mut term = match self.next {
            b'!' | b'-' if self.rest().get(1) != Some(&b'-') => {
                let operator = self.take(1)?;
                self.descend()?;
                let operand = self.operand()?;
                return self.join(Kind::Unary(operator), start, [operand]);
            }
            b'(' => {
                self.advance(1);
                self.descend()?;
                // Parentheses would end the chain.
                self.expression().filter(|inner| !inner.is_in_chain() && self.eat(b')').is_some())?
            }
            b'[' => self.list(Kind::Array, start, None, b']', Self::item)?,
            b'{' => self.list(Kind::Object, start, None, b'}', Self::property)?,
            b'`' => self.template()?,
            b'\'' | b'"' | b'0'..=b'9' => self.literal()?,
            _ => {
                let kind = match self.name()? {
                    "true" => Kind::Boolean(true),
                    "false" => Kind::Boolean(false),
                    "null" => Kind::Null,
                    name if is_reserved_word(name) => return None,
                    name => Kind::Variable(name),
                };
                self.term(kind, start, &[])
            }
        };
        loop {
            let is_optional = matches!(self.rest(), [b'?', b'.', after, ..] if !after.is_ascii_digit());
            if is_optional {
                self.advance(2);
            }
            let is_in_chain = || is_optional || term.is_in_chain();
            term = match self.next {
                b'(' => self.list(Kind::Call { is_optional }, start, Some(term), b')', Self::item)?,
                b'[' => {
                    self.advance(1);
                    self.descend()?;
                    let key = self.expression().filter(|_| self.eat(b']').is_some())?;
                    self.join(
                        Kind::Member { is_computed: true, is_optional, is_in_chain: is_in_chain() },
                        start,
                        [term, key],
                    )?
                }
                next if is_optional || next == b'.' => {
                    self.advance(usize::from(!is_optional));
                    let key = self.key()?;
                    self.join(
                        Kind::Member { is_computed: false, is_optional, is_in_chain: is_in_chain() },
                        start,
                        [term, key],
                    )?
                }
                _ => return Some(term),
            };
        }
    }

    #[inline]
    fn name(&mut self) -> Option<&'a str> {
        let length = NAME_BYTES.skip(self.text.as_bytes(), self.at) - self.at;
        (length > 0 && !self.next.is_ascii_digit()).then(|| self.take(length))?
    }

    #[inline]
    fn key(&mut self) -> Option<Term<'a>> {
        let start = self.at;
        let name = self.name()?;
        Some(self.term(Kind::Name(name), start, &[]))
    }

    /// A string with no escapes, or a decimal number.
    fn literal(&mut self) -> Option<Term<'a>> {
        let (start, rest) = (self.at, self.rest());
        let kind = if self.next.is_ascii_digit() {
            let digits =
                self.take(rest.iter().take_while(|it| it.is_ascii_digit() || **it == b'.').count())?;
            let is_octal = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]);
            Kind::Number(digits.parse().ok().filter(|_| !is_octal)?)
        } else {
            let length =
                2 + memchr::memchr2(self.next, b'\\', &rest[1..]).filter(|&at| rest[1 + at] != b'\\')?;
            Kind::String(&self.take(length)?[1..length - 1])
        };
        Some(self.term(kind, start, &[]))
    }

    /// A template literal with no escapes.
    fn template(&mut self) -> Option<Term<'a>> {
        const STOPS: ByteSet = ByteSet::of(b"`\\$\r");
        let start = self.at;
        let mut parts = Vec::with_capacity_in(3, &self.allocator);
        self.descend()?;
        loop {
            let text = self.at + 1..STOPS.find(self.text.as_bytes(), self.at + 1);
            self.at = text.end;
            parts.push(Term {
                kind: Kind::Text(self.text.get(text.clone())?),
                span: Span::of(text),
                parts: &[],
            });
            match self.rest() {
                [b'`', ..] => break self.advance(1),
                [b'$', b'{', ..] => self.advance(2),
                _ => return None,
            }
            parts.push(self.expression().filter(|_| self.next == b'}')?);
        }
        Some(self.term(Kind::Template, start, parts.into_arena_slice()))
    }

    /// The items after the bracket that is next, up to `close`.
    fn list(
        &mut self,
        kind: Kind<'a>,
        start: usize,
        first: Option<Term<'a>>,
        close: u8,
        item: fn(&mut Self) -> Option<Term<'a>>,
    ) -> Option<Term<'a>> {
        self.advance(1);
        self.descend()?;
        let mut parts = Vec::with_capacity_in(3, &self.allocator);
        parts.extend(first);
        let (before, mut deepest) = (self.links, self.links);
        while self.next != close {
            // Items stand side by side, so only the deepest counts.
            self.links = before;
            parts.push(item(self)?);
            deepest = deepest.max(self.links);
            if self.eat(b',').is_none() {
                break;
            }
        }
        self.links = deepest;
        self.eat(close)?;
        Some(self.term(kind, start, parts.into_arena_slice()))
    }

    fn item(&mut self) -> Option<Term<'a>> {
        let start = self.at;
        if !self.rest().starts_with(b"...") {
            return self.expression();
        }
        self.advance(3);
        let spread = self.expression()?;
        self.join(Kind::Spread, start, [spread])
    }

    fn property(&mut self) -> Option<Term<'a>> {
        let (start, is_computed) = (self.at, self.next == b'[');
        let key = match self.next {
            b'.' => return self.item(),
            b'[' => {
                self.advance(1);
                self.expression().filter(|_| self.eat(b']').is_some())?
            }
            b'\'' | b'"' => self.literal()?,
            _ => self.key()?,
        };
        let value = match (self.eat(b':'), key.kind) {
            (Some(()), _) => self.expression()?,
            (None, Kind::Name(name)) => Term { kind: Kind::Variable(name), ..key },
            (None, _) => return None,
        };
        self.join(Kind::Property { is_computed }, start, [key, value])
    }
}
