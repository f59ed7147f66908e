use std::ops::Range;

/// A range of bytes in a source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The span from `start` up to `end`.
    #[inline]
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The span of a range of indices. Sources are limited in size, so offsets fit in 32 bits.
    #[inline]
    pub const fn of(range: Range<usize>) -> Self {
        Self::new(range.start as u32, range.end as u32)
    }

    /// An empty span at `offset`.
    #[inline]
    pub const fn at(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    /// The span as a range of indices.
    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text that the span covers in `source`.
    #[inline]
    pub fn slice(self, source: &str) -> &str {
        &source[self.range()]
    }

    /// The same span in a text that has `offset` more bytes before it.
    #[inline]
    pub const fn shifted(self, offset: u32) -> Self {
        Self::new(self.start + offset, self.end + offset)
    }
}

impl From<oxc_span::Span> for Span {
    #[inline]
    fn from(span: oxc_span::Span) -> Self {
        Self::new(span.start, span.end)
    }
}
