//! Strings, templates, numbers and regular expressions.

use olivine_base::ByteSet;

use super::reader::Reader;
use crate::names::NAME_BYTES;

impl Reader<'_, '_> {
    /// Where the escape ends whose backslash is at `at`.
    fn end_of_escape(&self, at: usize) -> Option<usize> {
        let after_digits = |count: usize| {
            self.bytes[at + 2..][..count].iter().all(u8::is_ascii_hexdigit).then_some(at + 2 + count)
        };
        match self.bytes[at + 1..] {
            [b'x', ..] => after_digits(2),
            [b'u', ..] => after_digits(4),
            [b'0', b'0'..=b'9', ..] | [b'1'..=b'9' | b'\r' | 0, ..] => None,
            _ => Some(at + 2),
        }
    }

    pub(super) fn string(&mut self) -> Option<()> {
        const STOPS: ByteSet = ByteSet::of(b"'\"\\\n\r\0");
        let mut at = self.at + 1;
        loop {
            at = STOPS.find(self.bytes, at);
            at = match self.bytes[at] {
                quote if quote == self.next => break,
                b'\'' | b'"' => at + 1,
                b'\\' => self.end_of_escape(at)?,
                _ => return None,
            };
        }
        self.move_to(at + 1);
        Some(())
    }

    /// A template literal, in which `read` reads each `${}`.
    pub(super) fn template<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<()> {
        const STOPS: ByteSet = ByteSet::of(b"`\\$\0");
        let mut at = self.at + 1;
        loop {
            at = STOPS.find(self.bytes, at);
            at = match self.bytes[at..] {
                [b'`', ..] => break,
                [b'$', b'{', ..] => {
                    self.move_to(at + 2);
                    read(self).filter(|_| self.next == b'}')?;
                    self.at + 1
                }
                [b'$', ..] => at + 1,
                [b'\\', ..] => self.end_of_escape(at)?,
                _ => return None,
            };
        }
        self.move_to(at + 1);
        Some(())
    }

    /// A decimal or hexadecimal number.
    pub(super) fn number(&mut self) -> Option<()> {
        let bytes = self.bytes;
        let skip = |from: usize, is_digit: fn(&u8) -> bool| {
            from + bytes[from..].iter().take_while(|byte| is_digit(byte)).count()
        };
        let some = |from: usize, is_digit| Some(skip(from, is_digit)).filter(|&end| end > from);
        let mut end = match bytes[self.at..] {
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

    /// The parser does not check the pattern either.
    pub(super) fn regular_expression(&mut self) -> Option<()> {
        let (mut at, mut is_in_class) = (self.at + 1, false);
        loop {
            match self.bytes[at..] {
                [b'\n' | b'\r' | 0, ..] | [b'\\', b'\n' | b'\r' | 0, ..] => return None,
                [b'\\', ..] => at += 1,
                [bracket @ (b'[' | b']'), ..] => is_in_class = bracket == b'[',
                [b'/', ..] if !is_in_class => break,
                _ => {}
            }
            at += 1;
        }
        let end = NAME_BYTES.skip(self.bytes, at + 1);
        let flags = &self.bytes[at + 1..end];
        let known = b"dgimsuy".iter().filter(|flag| flags.contains(flag)).count();
        (known == flags.len()).then(|| self.move_to(end))
    }

    /// A string, a number or a name: the key of a property, unless it is computed.
    #[inline]
    pub(super) fn fixed_key(&mut self) -> Option<()> {
        match self.next {
            b'\'' | b'"' => self.string(),
            b'0'..=b'9' => self.number(),
            _ => self.any_name(),
        }
    }
}
