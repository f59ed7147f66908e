//! Counts a script's bytes, 64 at a time, with no regard for strings or comments. So each count is too high,
//! which does no harm: it only decides whether the script needs an [estimate](super::estimate).

use olivine_base::byte_set::{ByteSet, for_each_block, set_bits};
use olivine_base::limits;
use olivine_base::text::is_word_byte;

use crate::dialect::Dialect;

/// Nothing this short can do harm, and taking each byte for a level is cheaper than counting.
const TINY: usize = 64;
const LARGE: usize = 16 << 10;
/// Each of these brackets can make the parser read the text once more.
const MANY_BRACKETS: usize = limits::TYPE_DEPTH;
/// How many bytes the parser may read, if every ambiguous type really doubles its work.
const MOST_BYTES_READ: u64 = 1 << 20;

/// At least the depth of the script's tree, unless the script needs a closer look.
pub(super) fn levels_if_harmless(bytes: &[u8], dialect: Dialect) -> Option<usize> {
    const PARENTHESIS: ByteSet = ByteSet::of(b"(");
    const ANGLE: ByteSet = ByteSet::of(b"<");
    const BEFORE_PATTERN: ByteSet = ByteSet::with_ranges(b"{[/", &[0..=b' ']);
    if bytes.len() <= TINY {
        return Some(bytes.len());
    } else if bytes.len() > LARGE {
        return None;
    }
    let (mut levels, mut brackets, mut doublings) = (Levels::default(), 0, 0);
    for_each_block(bytes, |start, block| {
        levels.add(block);
        let parentheses = PARENTHESIS.members(block);
        brackets += parentheses.count_ones();
        if dialect.typescript {
            let angles = ANGLE.members(block);
            brackets += angles.count_ones();
            let suspects = angles | parentheses & (BEFORE_PATTERN.members(block) >> 1 | 1 << 63);
            doublings += set_bits(suspects).filter(|at| may_double(bytes, (start + at) as usize)).count();
        }
    });
    let bytes_read = (bytes.len() as u64) << doublings.min(32);
    (brackets as usize <= MANY_BRACKETS && bytes_read <= MOST_BYTES_READ).then_some(levels.count)
}

/// Whether the `<` or `(` at `at` may open a type that is read twice and has an expression in it.
fn may_double(bytes: &[u8], at: usize) -> bool {
    const PLAIN_TYPE: ByteSet =
        ByteSet::with_ranges(b"_$.,|", &[b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9', 0..=b' ']);
    if bytes[at] == b'<' {
        let rest = &bytes[PLAIN_TYPE.skip(bytes, at + 1)..];
        return !matches!(rest, [b'>' | b')' | b';', ..] | [b'[', b']', b'>', ..]);
    }
    let before = &bytes[..at];
    let is_call = before.last().is_some_and(|&byte| is_word_byte(byte))
        && !["as", "satisfies", "extends"].iter().any(|word| before.ends_with(word.as_bytes()));
    !is_call && matches!(bytes[at + 1..].trim_ascii_start(), [b'{' | b'[' | b'/', ..])
}

/// At least the depth of any tree that the parser can build from `bytes`.
pub(super) fn levels(bytes: &[u8]) -> usize {
    let mut levels = Levels::default();
    for_each_block(bytes, |_, block| levels.add(block));
    levels.count
}

/// Every level takes a word or a mark. Numbers, commas and semicolons never make one.
#[derive(Default)]
struct Levels {
    count: usize,
    was_letter: u64,
}

impl Levels {
    #[inline(always)]
    fn add(&mut self, block: &[u8; 64]) {
        const LETTERS: ByteSet = ByteSet::with_ranges(b"", &[b'a'..=b'z', b'A'..=b'Z']);
        // Bytes outside ASCII can only continue a name or separate two, which the next one pays for.
        const COUNTED: ByteSet = ByteSet::with_ranges(b":", &[b'!'..=b'+', b'-'..=b'/', b'<'..=0x7F]);
        let letters = LETTERS.members(block);
        let continued = (letters << 1 | self.was_letter) & letters;
        self.count += (COUNTED.members(block) & !continued).count_ones() as usize;
        self.was_letter = letters >> 63;
    }
}
