//! The numbers in the names of generated variables, which must pass over those that the script has taken.
//! Official: `buildNextIdMap`.

use crate::bindings::Bindings;

pub(super) struct TakenNumbers(Vec<u32>);

impl TakenNumbers {
    /// The numbers of the bindings that are one of `letters` and then digits, as `n0` is.
    pub fn after(letters: &[u8], bindings: Option<&Bindings<'_>>) -> Self {
        let names = bindings.into_iter().flat_map(Bindings::iter).map(|(name, _)| name);
        let number = |name: &str| match name.as_bytes() {
            [letter, b'0'..=b'9', ..] if letters.contains(letter) => name[1..].parse().ok(),
            _ => None,
        };
        let mut numbers: Vec<u32> = names.filter_map(number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        Self(numbers)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first number from `wanted` on that is not taken.
    #[inline]
    pub fn first_free(&self, wanted: u32) -> u32 {
        let later = &self.0[self.0.partition_point(|&number| number < wanted)..];
        wanted + later.iter().zip(wanted..).take_while(|(taken, number)| *taken == number).count() as u32
    }
}
