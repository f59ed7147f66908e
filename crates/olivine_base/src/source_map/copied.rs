//! Code that is copied from the source, as most of a script is. Each of its tokens is mapped.
//!
//! Between two tokens, a copy moves as far in the generated code as in the source. So it is encoded straight from its
//! text, with no [`Mapping`] to store and to locate for each token.

use super::{Encoder, Mapping};
use crate::byte_set::{Block, ByteSet, for_each_block, set_bits};
use crate::line_index::{LINE_END, utf16_units};
use crate::span::Span;

/// Says that a part of the source stands unchanged in the generated code.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Copied {
    /// The byte offset in the generated code.
    pub generated: u32,
    /// The part of the source.
    pub original: Span,
}

impl Copied {
    /// Adds the mapping of each token.
    pub fn expand(self, source: &str, mappings: &mut Vec<Mapping>) {
        token_starts(self.original.slice(source), |start, tokens, _| {
            let offsets = set_bits(tokens).map(|at| start + at);
            mappings.extend(offsets.map(|at| Mapping::new(self.generated + at, self.original.start + at)));
        });
    }
}

/// Gives the offset of each block, a mask of the tokens that start in it, and its bytes. A token starts wherever a
/// word does, or anything else after a space.
#[inline(always)]
fn token_starts(text: &str, mut found: impl FnMut(u32, u64, &Block)) {
    const WORD: ByteSet = ByteSet::with_ranges(b"_$", &[b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9', 0x80..=0xFF]);
    const VISIBLE: ByteSet = ByteSet::with_ranges(b"", &[b'!'..=0xFF]);
    let (mut was_word, mut was_visible) = (0, 0);
    for_each_block(text.as_bytes(), |start, block| {
        let (words, visible) = (WORD.members(block), VISIBLE.members(block));
        found(start, words & !(words << 1 | was_word) | visible & !(visible << 1 | was_visible), block);
        (was_word, was_visible) = (words >> 63, visible >> 63);
    });
}

/// Writes the segments of `text`, which starts at these two places. Gives the place of its end in the generated code.
pub(super) fn encode(
    text: &str,
    mut generated: (u32, u32),
    mut original: (u32, u32),
    out: &mut Encoder,
) -> (u32, u32) {
    let bytes = text.as_bytes();
    // The two places are those of `last`. Only the bytes before `ascii_from` can be other than one column each.
    let (mut last, mut ascii_from, mut is_at_token) = (0, 0, false);
    token_starts(text, |start, tokens, block| {
        let line_ends = LINE_END.members(block);
        if !block.is_ascii() {
            ascii_from = start + 64;
        }
        for bit in set_bits(tokens | line_ends) {
            let at = start + bit;
            if line_ends >> bit & 1 == 1 {
                (generated, original) = ((generated.0 + 1, 0), (original.0 + 1, 0));
                (last, is_at_token) = (at + 1, false);
                continue;
            }
            let columns =
                if last < ascii_from { utf16_units(&bytes[last as usize..at as usize]) } else { at - last };
            (generated.1, original.1) = (generated.1 + columns, original.1 + columns);
            if is_at_token {
                out.segment_after(columns)
            } else {
                out.segment(generated, original)
            }
            (last, is_at_token) = (at, true);
        }
    });
    (generated.0, generated.1 + utf16_units(&bytes[last as usize..]))
}
