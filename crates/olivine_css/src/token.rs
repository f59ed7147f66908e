//! Cuts CSS into the coarse tokens that its structure depends on. The cuts are PostCSS's, so that the
//! same half-typed text is accepted or refused.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem};
use olivine_base::{Diagnostic, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Space,
    Comment,
    Word,
    AtWord,
    /// A string, an unquoted `url()` or a plain pair of parentheses: nothing inside it is structure.
    Opaque,
    /// One of `()[]{}:;`.
    Mark(u8),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

impl Token {
    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, TokenKind::Space | TokenKind::Comment)
    }
}

/// A look-up table for the given bytes and white space.
pub(crate) const fn spaces_and(members: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte <= b' ' {
        table[byte as usize] = byte.is_ascii_whitespace();
        byte += 1;
    }
    let mut index = 0;
    while index < members.len() {
        table[members[index] as usize] = true;
        index += 1;
    }
    table
}

const ENDS_WORD: [bool; 256] = spaces_and(b"!\"#'():;@[\\]{}/");
const ENDS_AT_WORD: [bool; 256] = spaces_and(b"\"#'()/;[\\]{}");
const MAY_PRECEDE_URL: [bool; 256] = spaces_and(b"\"'(),/:;[]{}");

/// The offset of the first byte from `at` on that fails `test`.
#[inline]
pub(crate) fn skip_while(bytes: &[u8], at: usize, test: impl Fn(u8) -> bool) -> usize {
    bytes[at..].iter().position(|&byte| !test(byte)).map_or(bytes.len(), |length| at + length)
}

/// The offset after the first `closer` from `at` on that no backslash escapes.
pub(crate) fn skip_past(bytes: &[u8], mut at: usize, closer: u8) -> Option<usize> {
    loop {
        at += memchr2(closer, b'\\', bytes.get(at..)?)?;
        if bytes[at] == closer {
            return Some(at + 1);
        }
        at += 2;
    }
}

pub(crate) struct Tokenizer<'a> {
    source: &'a str,
    pub at: usize,
    /// Up to here, the next `)` is known not to close a plain pair of parentheses.
    tangled_until: usize,
}

impl<'a> Tokenizer<'a> {
    pub fn new(source: &'a str, at: usize) -> Self {
        Self { source, at, tangled_until: 0 }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Token>, Diagnostic> {
        let (bytes, start) = (self.source.as_bytes(), self.at);
        let Some(&first) = bytes.get(start) else { return Ok(None) };
        let (kind, end) = match first {
            b' ' | b'\n' | b'\t' | b'\r' | 0x0C => {
                (TokenKind::Space, skip_while(bytes, start + 1, |byte| byte.is_ascii_whitespace()))
            }
            b'[' | b']' | b'{' | b'}' | b':' | b';' | b')' => (TokenKind::Mark(first), start + 1),
            b'(' => self.parenthesis()?,
            b'"' | b'\'' => (
                TokenKind::Opaque,
                skip_past(bytes, start + 1, first).ok_or_else(|| self.unclosed("string"))?,
            ),
            b'@' => (TokenKind::AtWord, skip_while(bytes, start + 1, |byte| !ENDS_AT_WORD[byte as usize])),
            b'\\' => (TokenKind::Word, self.escape_end()),
            b'/' if bytes.get(start + 1) == Some(&b'*') => {
                let length =
                    memmem::find(&bytes[start + 2..], b"*/").ok_or_else(|| self.unclosed("comment"))?;
                (TokenKind::Comment, start + length + 4)
            }
            _ => (TokenKind::Word, self.word_end()),
        };
        self.at = end;
        Ok(Some(Token { kind, span: Span::of(start..end) }))
    }

    #[cold]
    fn unclosed(&self, what: &str) -> Diagnostic {
        Diagnostic::error(format!("This {what} is never closed."), Span::of(self.at..self.at + 1))
    }

    #[inline]
    fn word_end(&self) -> usize {
        let bytes = self.source.as_bytes();
        let mut end = self.at;
        loop {
            end = skip_while(bytes, end + 1, |byte| !ENDS_WORD[byte as usize]);
            if bytes.get(end) != Some(&b'/') || bytes.get(end + 1) == Some(&b'*') {
                return end;
            }
        }
    }

    fn escape_end(&self) -> usize {
        let bytes = self.source.as_bytes();
        let end = skip_while(bytes, self.at, |byte| byte == b'\\');
        match self.source[end..].chars().next().filter(|_| (end - self.at) % 2 == 1) {
            Some(c) if c.is_ascii_hexdigit() => {
                let end = skip_while(bytes, end, |byte| byte.is_ascii_hexdigit());
                match bytes[end..] {
                    [b'\r', b'\n', ..] => end + 2,
                    [byte, ..] if byte.is_ascii_whitespace() => end + 1,
                    _ => end,
                }
            }
            Some(c) if c != '/' && !c.is_ascii_whitespace() => end + c.len_utf8(),
            _ => end,
        }
    }

    fn parenthesis(&mut self) -> Result<(TokenKind, usize), Diagnostic> {
        let (bytes, start) = (self.source.as_bytes(), self.at);
        let inside = &bytes[start + 1..];
        let follows_url = bytes[..start].split_last_chunk::<3>().is_some_and(|(before, name)| {
            name.eq_ignore_ascii_case(b"url")
                && before.last().is_none_or(|&byte| MAY_PRECEDE_URL[byte as usize])
        });
        if follows_url && !matches!(inside.trim_ascii_start(), [b'"' | b'\'', ..]) {
            let end = skip_past(bytes, start + 1, b')').ok_or_else(|| self.unclosed("`url(`"))?;
            return Ok((TokenKind::Opaque, end));
        }
        if start >= self.tangled_until {
            let is_plain = |byte: &u8| !matches!(byte, b'\r' | b'\n' | b'"' | b'\'' | b'(' | b'/' | b'\\');
            match memchr(b')', inside) {
                Some(length) if inside[..length].iter().all(is_plain) => {
                    return Ok((TokenKind::Opaque, start + length + 2));
                }
                length => self.tangled_until = start + 1 + length.unwrap_or(inside.len()),
            }
        }
        Ok((TokenKind::Mark(b'('), start + 1))
    }
}

/// A selector, a prelude or a value as a rewrite starts from: without the comments that can go with no
/// change of meaning, and without trailing white space unless `keep_trailing_space`.
pub(crate) fn cleaned(source: &str, span: Span, keep_trailing_space: bool) -> Cow<'_, str> {
    let text = span.slice(source);
    let may_end_in_space = text.ends_with(|c: char| c.is_ascii_whitespace());
    if !may_end_in_space && !text.as_bytes().contains(&b'/') {
        return Cow::Borrowed(text);
    }
    let mut tokenizer = Tokenizer::new(&source[..span.end as usize], span.start as usize);
    // The parser has been over this text, so it has no errors.
    let tokens: Vec<Token> = std::iter::from_fn(|| tokenizer.next().ok().flatten()).collect();
    let is_gap = |index: usize| tokens.get(index).is_none_or(|token| token.kind == TokenKind::Space);
    let mut out = String::with_capacity(text.len());
    for (index, token) in tokens.iter().enumerate() {
        let is_dropped = match token.kind {
            TokenKind::Space => index + 1 == tokens.len() && !keep_trailing_space,
            TokenKind::Comment => index == 0 || is_gap(index - 1) || is_gap(index + 1) || out.ends_with(','),
            _ => false,
        };
        if !is_dropped {
            out.push_str(token.span.slice(source));
        }
    }
    Cow::Owned(out)
}
