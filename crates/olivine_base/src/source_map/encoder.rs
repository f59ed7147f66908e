//! The version 3 encoding of mappings.

/// Writes the `mappings` field of a map with one source. A place is a line and a UTF-16 column, both from 0.
#[derive(Debug, Default)]
pub struct Encoder {
    out: Vec<u8>,
    generated: (u32, u32),
    original: (u32, u32),
    name: u32,
}

impl Encoder {
    /// An encoder with room for so many segments.
    pub fn with_capacity(segments: usize) -> Self {
        Self { out: Vec::with_capacity(segments * 7), ..Self::default() }
    }

    /// Adds a segment. They must come in the order of the generated code.
    #[inline]
    pub fn segment(&mut self, (line, column): (u32, u32), original: (u32, u32)) {
        if line > self.generated.0 {
            self.out.extend((self.generated.0..line).map(|_| b';'));
            self.generated = (line, 0);
        } else if !self.out.is_empty() {
            self.out.push(b',');
        }
        let fields = [
            delta(&mut self.generated.1, column),
            0,
            delta(&mut self.original.0, original.0),
            delta(&mut self.original.1, original.1),
        ];
        // Most segments have one digit a field.
        if fields.iter().fold(0, |bits, field| bits | field) < 32 {
            self.out.extend_from_slice(&fields.map(|field| DIGITS[field as usize % 32]));
        } else {
            fields.into_iter().for_each(|field| push_quantity(&mut self.out, field));
        }
    }

    /// Adds a segment that is `columns` after the last one, in the generated code and in the source.
    #[inline]
    pub(super) fn segment_after(&mut self, columns: u32) {
        let Self { generated, original, .. } = *self;
        if columns >= 16 {
            return self.segment((generated.0, generated.1 + columns), (original.0, original.1 + columns));
        }
        let digit = DIGITS[columns as usize * 2];
        self.out.extend_from_slice(&[b',', digit, DIGITS[0], DIGITS[0], digit]);
        (self.generated.1, self.original.1) = (generated.1 + columns, original.1 + columns);
    }

    /// Gives the last segment the name that has this index.
    pub(super) fn name(&mut self, index: u32) {
        push_quantity(&mut self.out, delta(&mut self.name, index));
    }

    /// The field.
    pub fn finish(self) -> String {
        String::from_utf8(self.out).expect("base 64 is ASCII")
    }
}

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// How far `value` is from `previous`, which it replaces. The sign is in the lowest bit.
#[inline]
fn delta(previous: &mut u32, value: u32) -> u32 {
    let previous = std::mem::replace(previous, value);
    (value.abs_diff(previous) << 1) | u32::from(value < previous)
}

#[inline]
fn push_quantity(out: &mut Vec<u8>, mut rest: u32) {
    while rest >= 32 {
        out.push(DIGITS[(rest & 31 | 32) as usize]);
        rest >>= 5;
    }
    out.push(DIGITS[rest as usize]);
}
