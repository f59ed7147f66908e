//! The lexer of all that reads JavaScript beside oxc: the [depth guard](crate::depth), the [skimmer](crate::skim),
//! and the fast path for the [expressions](crate::expression) of templates.
//!
//! It builds no tokens. A reader looks at the next byte, and asks it to pass what starts there. It passes any literal
//! as oxc does, which the guard needs, and returns `None` unless it is sure that the literal is valid, which the
//! other two need.

use std::ops::Range;

use olivine_base::ByteSet;

use crate::names::NAME_BYTES;

/// What follows the text, so that looking ahead needs no test for its end.
pub(crate) const PADDING: &str = "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// Each reader adds the methods of its grammar to a lexer with its own `state`.
pub(crate) struct Lexer<'t, State> {
    pub bytes: &'t [u8],
    /// Where the next token starts, and its first byte.
    pub at: usize,
    pub next: u8,
    /// Where the token before it ends.
    pub last_end: usize,
    pub state: State,
}

impl<'t, State> Lexer<'t, State> {
    /// `bytes` ends in [`PADDING`].
    #[inline]
    pub fn new(bytes: &'t [u8], state: State) -> Self {
        let mut lexer = Self { bytes, at: 0, next: 0, last_end: 0, state };
        lexer.move_to(0);
        lexer
    }

    /// Where the text ends. A comment that never closes leaves the lexer past that.
    #[inline]
    pub fn end(&self) -> usize {
        self.bytes.len() - PADDING.len()
    }

    /// Moves to the first token at or after `end`.
    #[inline(always)]
    pub fn move_to(&mut self, end: usize) {
        const MAY_BE_SKIPPED: ByteSet = ByteSet::with_ranges(b" /", &[b'\t'..=b'\r']);
        // Whether one space follows cannot be predicted, so that takes no branch.
        let at = end + usize::from(self.bytes[end] == b' ');
        (self.last_end, self.at, self.next) = (end, at, self.bytes[at]);
        if MAY_BE_SKIPPED.contains(self.next) {
            self.skip_space_and_comments();
        }
    }

    // Inlined at each token, it would crowd the readers out of the processor's cache.
    #[inline(never)]
    fn skip_space_and_comments(&mut self) {
        const SPACE: ByteSet = ByteSet::with_ranges(b" ", &[b'\t'..=b'\r']);
        const SLASH: ByteSet = ByteSet::of(b"/");
        let (bytes, mut at) = (self.bytes, self.at);
        loop {
            at = SPACE.skip_in_padded(bytes, at);
            match bytes[at..] {
                [b'/', b'/', ..] => at = self.line_end(at),
                [b'/', b'*', ..] => {
                    at = SLASH.find_in_padded(bytes, at + 3);
                    while at < bytes.len() && bytes[at - 1] != b'*' {
                        at = SLASH.find_in_padded(bytes, at + 1);
                    }
                    at = at.min(self.end()) + 1;
                }
                _ => return (self.at, self.next) = (at, bytes[at]),
            }
        }
    }

    pub fn line_end(&self, mut at: usize) -> usize {
        const MAY_END_LINE: ByteSet = ByteSet::of(b"\n\r\xE2");
        loop {
            at = MAY_END_LINE.find_in_padded(self.bytes, at);
            match self.bytes[at..] {
                [0xE2, ..] if !starts_with_rare_line_break(&self.bytes[at..]) => at += 1,
                _ => return at.min(self.end()),
            }
        }
    }

    /// The white space and the comments before the next token.
    #[inline]
    pub fn gap(&self) -> &'t [u8] {
        &self.bytes[self.last_end..self.at]
    }

    /// It does not look for [rare](has_rare_line_break) line breaks.
    #[inline]
    pub fn is_on_new_line(&self) -> bool {
        self.gap().iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.move_to(self.at + length);
    }

    /// The byte that comes `count` after the next.
    #[inline(always)]
    pub fn peek(&self, count: usize) -> u8 {
        self.bytes[self.at + count]
    }

    #[inline(always)]
    pub fn rest(&self) -> &'t [u8] {
        &self.bytes[self.at..]
    }

    #[inline(always)]
    pub fn eat(&mut self, token: u8) -> bool {
        (self.next == token).then(|| self.advance(1)).is_some()
    }

    #[inline(always)]
    pub fn expect(&mut self, token: u8) -> Option<()> {
        self.eat(token).then_some(())
    }

    #[inline(always)]
    pub fn sees<const N: usize>(&self, token: &[u8; N]) -> bool {
        self.next == token[0] && self.rest().first_chunk() == Some(token)
    }

    #[inline(always)]
    pub fn eat_all<const N: usize>(&mut self, token: &[u8; N]) -> bool {
        self.sees(token).then(|| self.advance(N)).is_some()
    }

    #[inline(always)]
    pub fn sees_word<const N: usize>(&self, word: &[u8; N]) -> bool {
        self.sees(word) && !NAME_BYTES.contains(self.peek(N))
    }

    #[inline(always)]
    pub fn eat_word<const N: usize>(&mut self, word: &[u8; N]) -> bool {
        self.sees_word(word).then(|| self.advance(N)).is_some()
    }

    #[inline(always)]
    pub fn sees_name(&self) -> bool {
        const STARTS_NAME: ByteSet = ByteSet::with_ranges(b"_$", &[b'a'..=b'z', b'A'..=b'Z']);
        STARTS_NAME.contains(self.next)
    }

    /// Passes a name in ASCII, which may be a keyword, and gives its place.
    #[inline(always)]
    pub fn name(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        self.sees_name().then(|| self.move_to(NAME_BYTES.skip_in_padded(self.bytes, start)))?;
        Some(start..self.last_end)
    }

    /// Reads items with commas between them, up to `close`.
    #[inline(always)]
    pub fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        while self.next != close {
            item(self)?;
            if !self.eat(b',') {
                break;
            }
        }
        Some(())
    }

    /// Where the text goes on after the backslash at `at`.
    fn escape(&self, at: usize, is_valid: &mut bool) -> usize {
        let are_digits = |count: usize| self.bytes[at + 2..][..count].iter().all(u8::is_ascii_hexdigit);
        *is_valid &= match self.bytes[at + 1..] {
            [b'x', ..] => are_digits(2),
            [b'u', ..] => are_digits(4),
            [b'\r', b'\n', ..] => return at + 3,
            ref rest => !matches!(rest, [b'0', b'0'..=b'9', ..] | [b'1'..=b'9', ..]),
        };
        at + 2
    }

    /// Passes a string. One that never closes ends with its line.
    pub fn string(&mut self) -> Option<()> {
        const STOPS: ByteSet = ByteSet::of(b"'\"\\\n\r");
        let (mut at, mut is_valid) = (self.at + 1, true);
        loop {
            at = STOPS.find_in_padded(self.bytes, at);
            at = match self.bytes.get(at) {
                Some(&quote) if quote == self.next => break,
                Some(b'\'' | b'"') => at + 1,
                Some(b'\\') => self.escape(at, &mut is_valid),
                _ => {
                    self.move_to(at.min(self.end()));
                    return None;
                }
            };
        }
        self.move_to(at + 1);
        is_valid.then_some(())
    }

    /// Passes the `` ` `` or the `}` that is next, and the text of a template after it. Tells whether a `${` ends that.
    pub fn template_text(&mut self, is_valid: &mut bool) -> bool {
        const STOPS: ByteSet = ByteSet::of(b"`\\$");
        let mut at = self.at + 1;
        let (end, has_expression) = loop {
            at = STOPS.find_in_padded(self.bytes, at);
            at = match self.bytes[at..] {
                [b'`', ..] => break (at + 1, false),
                [b'$', b'{', ..] => break (at + 2, true),
                [b'$', ..] => at + 1,
                [b'\\', ..] => self.escape(at, is_valid),
                _ => {
                    *is_valid = false;
                    break (self.end(), false);
                }
            };
        };
        self.move_to(end);
        has_expression
    }

    /// Passes a template literal, in which `read` reads each `${}`.
    pub fn template<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<()> {
        let mut is_valid = true;
        while self.template_text(&mut is_valid) {
            read(self).filter(|_| self.next == b'}')?;
        }
        is_valid.then_some(())
    }

    /// Passes a decimal or hexadecimal number.
    pub fn number(&mut self) -> Option<()> {
        let bytes = self.bytes;
        let skip = |from: usize, is_digit: fn(&u8) -> bool| {
            from + bytes[from..].iter().take_while(|byte| is_digit(byte)).count()
        };
        let some = |from: usize, is_digit| Some(skip(from, is_digit)).filter(|&end| end > from);
        let mut end = match self.rest() {
            [b'0', b'x', ..] => return self.end_number(some(self.at + 2, u8::is_ascii_hexdigit)?),
            [b'0', ..] => self.at + 1,
            [b'.', b'0'..=b'9', ..] => self.at,
            _ => some(self.at, u8::is_ascii_digit)?,
        };
        if bytes[end] == b'.' {
            end = skip(end + 1, u8::is_ascii_digit);
        }
        if bytes[end] == b'e' {
            end = some(end + 1 + usize::from(matches!(bytes[end + 1], b'+' | b'-')), u8::is_ascii_digit)?;
        }
        self.end_number(end)
    }

    fn end_number(&mut self, end: usize) -> Option<()> {
        (!NAME_BYTES.contains(self.bytes[end])).then(|| self.move_to(end))
    }

    /// The place of the flags of the regular expression that the next `/` would start, or else of the line's end.
    pub fn regex_flags(&self) -> Result<Range<usize>, usize> {
        let (mut at, mut is_in_class) = (self.at + 1, false);
        loop {
            match self.bytes[at..] {
                [] | [b'\n' | b'\r', ..] | [b'\\', b'\n' | b'\r', ..] => return Err(at),
                [b'\\', ..] => at += 1,
                [bracket @ (b'[' | b']'), ..] => is_in_class = bracket == b'[',
                [b'/', ..] if !is_in_class => {
                    return Ok(at + 1..NAME_BYTES.skip_in_padded(self.bytes, at + 1));
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// Passes a regular expression. oxc does not check the pattern either.
    pub fn regex(&mut self) -> Option<()> {
        let flags = self.regex_flags().ok()?;
        let known = b"dgimsuy".iter().filter(|flag| self.bytes[flags.clone()].contains(flag)).count();
        (known == flags.len()).then(|| self.move_to(flags.end))
    }

    /// Passes a string, a number or a name: the key of a property, unless it is computed.
    #[inline]
    pub fn fixed_key(&mut self) -> Option<()> {
        match self.next {
            b'\'' | b'"' => self.string(),
            b'0'..=b'9' => self.number(),
            _ => self.name().map(drop),
        }
    }
}

fn starts_with_rare_line_break(bytes: &[u8]) -> bool {
    matches!(bytes, [0xE2, 0x80, 0xA8 | 0xA9, ..])
}

/// Whether it holds U+2028 or U+2029, which end a line too.
pub(crate) fn has_rare_line_break(bytes: &[u8]) -> bool {
    memchr::memchr_iter(0xE2, bytes).any(|at| starts_with_rare_line_break(&bytes[at..]))
}
