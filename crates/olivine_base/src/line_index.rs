use std::ops::Range;
use std::sync::OnceLock;

use crate::byte_set::{ByteSet, for_each_block, set_bits};

pub(crate) const LINE_END: ByteSet = ByteSet::of(b"\n");

/// A place in a text, counted as JavaScript counts: in UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// UTF-16 units from the start of the text.
    pub offset: u32,
    /// The line, from 1. Only `\n` ends a line.
    pub line: u32,
    /// UTF-16 units from the start of the line, from 1.
    pub column: u32,
}

impl Position {
    /// The start of a text.
    pub const START: Self = Self { offset: 0, line: 1, column: 1 };

    /// The position after `text`, which starts here. For a few places in order, this is quicker than a [`LineIndex`].
    pub fn after(self, text: &str) -> Self {
        let units_of = |bytes: &[u8]| if bytes.is_ascii() { bytes.len() as u32 } else { utf16_units(bytes) };
        let (bytes, units) = (text.as_bytes(), units_of(text.as_bytes()));
        let column = match memchr::memrchr(b'\n', bytes) {
            Some(at) => units_of(&bytes[at..]),
            None => self.column + units,
        };
        let line = self.line + memchr::memchr_iter(b'\n', bytes).count() as u32;
        Self { offset: self.offset + units, line, column }
    }
}

/// The bytes between two running totals of UTF-16 units. It bounds the cost of one look-up.
const CHUNK: usize = 64;

/// Turns byte offsets into [`Position`]s, in logarithmic time however long the lines are.
#[derive(Debug)]
pub struct LineIndex<'a> {
    bytes: &'a [u8],
    /// Many callers only convert offsets, and never ask for a line.
    line_starts: OnceLock<Vec<u32>>,
    /// The UTF-16 units before each chunk. Empty for ASCII text, where units are bytes.
    units_before_chunk: Vec<u32>,
}

pub(crate) fn utf16_units(bytes: &[u8]) -> u32 {
    // Each character has one byte that is not a continuation; one of four bytes is a surrogate pair.
    // The units of a chunk fit in a byte, and so many can be added at once.
    let of_byte = |&byte: &u8| u8::from(byte & 0xC0 != 0x80) + u8::from(byte >= 0xF0);
    bytes.chunks(CHUNK).map(|chunk| u32::from(chunk.iter().map(of_byte).sum::<u8>())).sum()
}

impl<'a> LineIndex<'a> {
    /// Indexes `text`.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let mut units_before_chunk = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            units_before_chunk.push(0);
            units_before_chunk.extend(bytes.chunks(CHUNK).map(|chunk| {
                total += utf16_units(chunk);
                total
            }));
        }
        Self { bytes, line_starts: OnceLock::new(), units_before_chunk }
    }

    #[inline]
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = Vec::with_capacity(self.bytes.len() / 24 + 1);
            starts.push(0);
            for_each_block(self.bytes, |start, block| {
                starts.extend(set_bits(LINE_END.members(block)).map(|at| start + at + 1));
            });
            starts
        })
    }

    /// The UTF-16 offset of a byte offset. Past the end of the text, each byte counts as one unit.
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        if self.units_before_chunk.is_empty() {
            return offset;
        }
        let inside = (offset as usize).min(self.bytes.len());
        let chunk = inside / CHUNK;
        self.units_before_chunk[chunk]
            + utf16_units(&self.bytes[chunk * CHUNK..inside])
            + (offset - inside as u32)
    }

    /// The byte offset of a UTF-16 offset: the start of the first character at or after it.
    pub fn byte_offset(&self, utf16_offset: u32) -> u32 {
        if self.units_before_chunk.is_empty() {
            return utf16_offset.min(self.bytes.len() as u32);
        }
        let chunk = self.units_before_chunk.partition_point(|&units| units < utf16_offset).saturating_sub(1);
        let mut units = self.units_before_chunk[chunk];
        let mut at = (chunk * CHUNK).min(self.bytes.len());
        while at < self.bytes.len() && (units < utf16_offset || self.bytes[at] & 0xC0 == 0x80) {
            units += utf16_units(&self.bytes[at..=at]);
            at += 1;
        }
        at as u32
    }

    /// The position of a byte offset.
    pub fn position(&self, offset: u32) -> Position {
        let (line, units) = (self.line_of(offset), self.utf16_offset(offset));
        let column = units - self.utf16_offset(self.line_starts()[line]) + 1;
        Position { offset: units, line: line as u32 + 1, column }
    }

    /// The byte offset at the line and the column of `position`, which may be one in another text.
    pub fn byte_offset_of(&self, position: Position) -> u32 {
        let start =
            self.line_starts().get(position.line as usize - 1).copied().unwrap_or(self.bytes.len() as u32);
        self.byte_offset(self.utf16_offset(start) + position.column - 1)
    }

    fn line_of(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }
}

/// Finds many places in a text. It is quickest when each is on the line of the last, or on the next.
pub(crate) struct Cursor<'a> {
    index: LineIndex<'a>,
    line: usize,
    /// The bytes of the line.
    bytes: Range<u32>,
    /// The UTF-16 offset of the line, unless the line is ASCII.
    first_unit: Option<u32>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { index: LineIndex::new(text), line: 0, bytes: 0..0, first_unit: None }
    }

    /// The line and the column of a byte offset, both from 0.
    #[inline]
    pub fn locate(&mut self, offset: u32) -> (u32, u32) {
        if !self.bytes.contains(&offset) {
            self.move_to(offset);
        }
        let column = match self.first_unit {
            None => offset - self.bytes.start,
            Some(first) => self.index.utf16_offset(offset) - first,
        };
        (self.line as u32, column)
    }

    fn move_to(&mut self, offset: u32) {
        let (index, starts) = (&self.index, self.index.line_starts());
        self.line = match starts.get(self.line + 1..self.line + 4) {
            Some(&[next, after, end]) if (next..end).contains(&offset) => {
                self.line + 1 + usize::from(offset >= after)
            }
            _ => index.line_of(offset),
        };
        let start = starts[self.line];
        let end = starts.get(self.line + 1).copied().unwrap_or(index.bytes.len() as u32 + 1);
        let is_ascii = index.units_before_chunk.is_empty()
            || index.bytes[start as usize..index.bytes.len().min(end as usize)].is_ascii();
        self.first_unit = (!is_ascii).then(|| index.utf16_offset(start));
        self.bytes = start..end;
    }
}

/// Finds places in a text from front to back, which takes no index.
pub(crate) struct Scanner<'a> {
    bytes: &'a [u8],
    /// The line and the column of the offset `at`.
    place: (u32, u32),
    at: usize,
    /// The next byte from `at` on that is not simply one more column.
    stop: usize,
}

impl<'a> Scanner<'a> {
    const STOPS: ByteSet = ByteSet::with_ranges(b"\n", &[0x80..=0xFF]);

    pub fn new(text: &'a str) -> Self {
        Self::at_start(text.as_bytes())
    }

    fn at_start(bytes: &'a [u8]) -> Self {
        Self { bytes, place: (0, 0), at: 0, stop: Self::STOPS.find(bytes, 0) }
    }

    /// Goes on from a later offset whose place the caller knows.
    #[inline]
    pub fn jump(&mut self, offset: u32, place: (u32, u32)) {
        (self.at, self.place) = (offset as usize, place);
        // A long line may hold many jumps, and is searched only once.
        if self.stop < self.at {
            self.stop = Self::STOPS.find(self.bytes, self.at);
        }
    }

    /// The line and the column of a byte offset, both from 0.
    #[inline]
    pub fn locate(&mut self, offset: u32) -> (u32, u32) {
        if (offset as usize) < self.at {
            *self = Self::at_start(self.bytes);
        }
        while let Some(&byte) = self.bytes.get(self.stop).filter(|_| self.stop < offset as usize) {
            let (line, column) = (self.place.0, self.place.1 + (self.stop - self.at) as u32);
            let after = if byte == b'\n' { (line + 1, 0) } else { (line, column + utf16_units(&[byte])) };
            self.jump(self.stop as u32 + 1, after);
        }
        (self.place.0, self.place.1 + offset - self.at as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_counting_from_the_start() {
        let text = "aé\nplain\n😀合x\r\n".repeat(40);
        let (index, mut cursor) = (LineIndex::new(&text), Cursor::new(&text));
        let mut scanner = Scanner::new(&text);
        for (at, _) in text.char_indices().chain([(text.len(), ' ')]) {
            let before = &text[..at];
            let units = |part: &str| part.encode_utf16().count() as u32;
            let line = before.matches('\n').count() as u32 + 1;
            let column = units(before.rsplit('\n').next().unwrap()) + 1;
            let expected = Position { offset: units(before), line, column };
            assert_eq!(index.position(at as u32), expected);
            let (head, tail) = before.split_at(before.floor_char_boundary(at * 9 / 10));
            assert_eq!(Position::START.after(head).after(tail), expected);
            assert_eq!(cursor.locate(at as u32), (line - 1, column - 1));
            assert_eq!(scanner.locate(at as u32), (line - 1, column - 1));
            assert_eq!(index.byte_offset(expected.offset), at as u32);
        }
        assert_eq!(scanner.locate(6), (1, 2));
    }
}
