//! Searches for a class of bytes, 16 at a time.
//!
//! Names and indentation are too short to repay a call of `memchr`, and a loop over their bytes ends in a
//! branch that is nearly always mispredicted. So these searches are inlined, and decide a whole chunk at once.

use std::ops::RangeInclusive;

use wide::u8x16;

/// WebAssembly is built without vector instructions.
const HAS_VECTORS: bool = !cfg!(target_family = "wasm");

/// A class of bytes. Make it a `const`, so that each search is compiled for its members.
#[derive(Debug)]
pub struct ByteSet {
    bytes: &'static [u8],
    ranges: &'static [RangeInclusive<u8>],
    table: [bool; 256],
}

impl ByteSet {
    /// White space as HTML defines it.
    pub const SPACE: Self = Self::of(b" \t\n\x0C\r");

    /// The set of `bytes`.
    pub const fn of(bytes: &'static [u8]) -> Self {
        Self::with_ranges(bytes, &[])
    }

    /// The set of `bytes` and of all that lie in `ranges`.
    pub const fn with_ranges(bytes: &'static [u8], ranges: &'static [RangeInclusive<u8>]) -> Self {
        let mut table = [false; 256];
        let mut index = 0;
        while index < bytes.len() {
            table[bytes[index] as usize] = true;
            index += 1;
        }
        index = 0;
        while index < ranges.len() * 256 {
            let (range, byte) = (&ranges[index / 256], index as u8);
            table[byte as usize] |= *range.start() <= byte && byte <= *range.end();
            index += 1;
        }
        Self { bytes, ranges, table }
    }

    /// Whether `byte` is a member.
    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.table[usize::from(byte)]
    }

    /// The offset of the first member from `from` on, or else the length of `text`.
    #[inline(always)]
    pub fn find(&self, text: &[u8], from: usize) -> usize {
        self.search(text, from, true)
    }

    /// The offset of the first byte from `from` on that is no member, or else the length of `text`.
    #[inline(always)]
    pub fn skip(&self, text: &[u8], from: usize) -> usize {
        self.search(text, from, false)
    }

    /// Like [`find`](Self::find), for a text whose searches seldom reach its last 16 bytes. It takes far less code.
    #[inline(always)]
    pub fn find_in_padded(&self, text: &[u8], from: usize) -> usize {
        self.search_padded(text, from, true)
    }

    /// Like [`skip`](Self::skip), for such a text.
    #[inline(always)]
    pub fn skip_in_padded(&self, text: &[u8], from: usize) -> usize {
        self.search_padded(text, from, false)
    }

    /// One bit for each byte of `block`, from the lowest up, which is set for the members.
    #[inline(always)]
    pub fn members(&self, block: &Block) -> u64 {
        block.as_chunks().0.iter().rfold(0, |mask, chunk| mask << 16 | u64::from(self.mask(chunk)))
    }

    #[inline(always)]
    fn mask(&self, chunk: &[u8; 16]) -> u16 {
        if !HAS_VECTORS {
            return chunk.iter().rfold(0, |mask, &byte| mask << 1 | u16::from(self.contains(byte)));
        }
        let (chunk, mut members) = (u8x16::from_array(*chunk), u8x16::ZERO);
        for &byte in self.bytes {
            members |= chunk.simd_eq(u8x16::splat(byte));
        }
        for range in self.ranges {
            let distance = chunk - u8x16::splat(*range.start());
            members |= distance.simd_eq(distance.min(u8x16::splat(range.end() - range.start())));
        }
        members.to_bitmask() as u16
    }

    /// The mask of a text that has from `HALF` bytes to twice that, which its two ends cover between them.
    #[inline(always)]
    fn mask_of_ends<const HALF: usize>(&self, text: &[u8]) -> Option<u16> {
        let mut chunk = [0; 16];
        chunk[..HALF].copy_from_slice(text.first_chunk::<HALF>()?);
        chunk[8..][..HALF].copy_from_slice(text.last_chunk::<HALF>()?);
        let [first, last] = self.mask(&chunk).to_le_bytes().map(|bits| u16::from(bits) & ((1 << HALF) - 1));
        Some(first | last << (text.len() - HALF))
    }

    #[inline(always)]
    fn search(&self, text: &[u8], mut at: usize, wants_member: bool) -> usize {
        if HAS_VECTORS && let Some(last_start) = text.len().checked_sub(16) {
            // The last chunk overlaps bytes that have been passed, whose bits are shifted out.
            while at < text.len() {
                let start = at.min(last_start);
                let members = self.mask(text[start..].first_chunk().expect("16 bytes follow"));
                let found = if wants_member { members } else { !members } >> (at - start);
                if found != 0 {
                    return at + found.trailing_zeros() as usize;
                }
                at = start + 16;
            }
        } else if HAS_VECTORS
            && at <= text.len()
            && let Some(members) = self.mask_of_ends::<8>(text).or_else(|| self.mask_of_ends::<4>(text))
        {
            let found = if wants_member { members } else { !members } | 1 << text.len();
            return at + (found >> at).trailing_zeros() as usize;
        }
        self.search_bytewise(text, at, wants_member)
    }

    #[inline(always)]
    fn search_padded(&self, text: &[u8], mut at: usize, wants_member: bool) -> usize {
        while HAS_VECTORS && let Some(chunk) = text.get(at..at + 16).and_then(<[u8]>::first_chunk) {
            let members = self.mask(chunk);
            let found = if wants_member { members } else { !members };
            if found != 0 {
                return at + found.trailing_zeros() as usize;
            }
            at += 16;
        }
        self.search_bytewise(text, at, wants_member)
    }

    #[inline]
    fn search_bytewise(&self, text: &[u8], mut at: usize, wants_member: bool) -> usize {
        while text.get(at).is_some_and(|&byte| self.contains(byte) != wants_member) {
            at += 1;
        }
        at
    }
}

/// Bytes that [`ByteSet::members`] tests together.
pub type Block = [u8; 64];

/// Calls `visit` with the offset and the bytes of each block of `text`. The last is filled up with spaces.
#[inline(always)]
pub fn for_each_block(text: &[u8], mut visit: impl FnMut(u32, &Block)) {
    let (blocks, rest) = text.as_chunks();
    let mut last = [b' '; 64];
    last[..rest.len()].copy_from_slice(rest);
    for (index, block) in blocks.iter().chain((!rest.is_empty()).then_some(&last)).enumerate() {
        visit(index as u32 * 64, block);
    }
}

/// The indices of the bits that are set, from the lowest up.
#[inline]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = u32> {
    (0..mask.count_ones()).map(move |_| {
        let index = mask.trailing_zeros();
        mask &= mask - 1;
        index
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_agree_with_a_loop_over_the_bytes() {
        const SET: ByteSet = ByteSet::with_ranges(b"\0_", &[b'a'..=b'z', 0x80..=0xFF]);
        let is_member = |byte: u8| matches!(byte, 0 | b'_' | b'a'..=b'z' | 0x80..);
        for odd in 0..=u8::MAX {
            for (filler, length) in
                [b'a', b' '].into_iter().flat_map(|it| [1, 4, 7, 8, 11, 15, 16, 17, 64, 70].map(|n| (it, n)))
            {
                let mut text = vec![filler; length];
                text[usize::from(odd) % length] = odd;
                let mut members = Vec::new();
                for_each_block(&text, |start, block| {
                    members.extend(set_bits(SET.members(block)).map(|at| (start + at) as usize))
                });
                assert!(members.into_iter().eq((0..length).filter(|&at| is_member(text[at]))), "{text:?}");
                for from in 0..=length {
                    let first = |wanted| (from..length).find(|&at| is_member(text[at]) == wanted);
                    assert_eq!(SET.find(&text, from), first(true).unwrap_or(length), "{text:?} from {from}");
                    assert_eq!(SET.skip(&text, from), first(false).unwrap_or(length), "{text:?} from {from}");
                    assert_eq!(SET.find_in_padded(&text, from), SET.find(&text, from));
                    assert_eq!(SET.skip_in_padded(&text, from), SET.skip(&text, from));
                }
            }
        }
    }
}
