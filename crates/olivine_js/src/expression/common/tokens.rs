//! Names, literals and punctuation. After each, the reader stands at the start of the next token.

use olivine_base::{ByteSet, Span};

use super::Reader;
use crate::expression::{Identifier, Role};
use crate::names::NAME_BYTES;

const DIGITS: ByteSet = ByteSet::with_ranges(b"", &[b'0'..=b'9']);

impl<'a> Reader<'a> {
    /// Moves to the first token at or after `at`.
    #[inline]
    pub(super) fn move_to(&mut self, at: usize) {
        let bytes = self.text.as_bytes();
        (self.at, self.next) = (at, bytes.get(at).copied().unwrap_or_default());
        if self.next.is_ascii_whitespace() {
            self.at = ByteSet::SPACE.skip(bytes, at);
            self.next = bytes.get(self.at).copied().unwrap_or_default();
        }
    }

    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.move_to(self.at + length);
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    pub(super) fn eat(&mut self, token: u8) -> Option<()> {
        (self.next == token).then(|| self.advance(1))
    }

    #[inline]
    pub(super) fn eat_all<const N: usize>(&mut self, token: &[u8; N]) -> Option<()> {
        (self.next == token[0] && self.rest().first_chunk() == Some(token)).then(|| self.advance(N))
    }

    /// Where the token before the next one ends.
    pub(super) fn last_end(&self) -> usize {
        self.text.as_bytes()[..self.at].trim_ascii_end().len()
    }

    #[inline]
    pub(super) fn name(&mut self, role: Role) -> Option<Identifier<'a>> {
        if !NAME_BYTES.contains(self.next) || self.next.is_ascii_digit() {
            return None;
        }
        let range = self.at..NAME_BYTES.skip(self.text.as_bytes(), self.at);
        self.move_to(range.end);
        Some(Identifier::new(self.text.get(range.clone())?, Span::of(range), role))
    }

    /// A string with no escapes.
    pub(super) fn string(&mut self) -> Option<()> {
        const STOPS: ByteSet = ByteSet::of(b"'\"\\\n\r");
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        loop {
            at = STOPS.find(bytes, at + 1);
            match *bytes.get(at)? {
                quote if quote == self.next => break,
                b'\'' | b'"' => {}
                _ => return None,
            }
        }
        self.move_to(at + 1);
        Some(())
    }

    /// A template literal with no escapes.
    pub(super) fn template(&mut self) -> Option<()> {
        const STOPS: ByteSet = ByteSet::of(b"`\\$");
        loop {
            self.move_to(STOPS.find(self.text.as_bytes(), self.at + 1));
            if self.eat_all(b"${").is_none() {
                return self.eat(b'`');
            }
            self.expression().filter(|_| self.next == b'}')?;
        }
    }

    /// A decimal number.
    pub(super) fn number(&mut self) -> Option<()> {
        let bytes = self.text.as_bytes();
        let mut end = if self.next == b'0' { self.at + 1 } else { DIGITS.skip(bytes, self.at) };
        if bytes.get(end) == Some(&b'.') {
            end = DIGITS.skip(bytes, end + 1);
        }
        // Whatever else could continue it makes the caller give up.
        self.move_to(end);
        Some(())
    }
}
