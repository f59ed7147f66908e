//! A set of fixes, and the text that users write for it.

use std::fmt;

use super::{COUNT, Fix};
use crate::diagnostic::Diagnostic;

/// A set of fixes, for [`Target::bug_for_bug`](crate::Target::bug_for_bug). The default is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fixes([u32; WORDS]);

const WORDS: usize = COUNT as usize / 32 + 1;
const ALL: &str = "all";

impl Fixes {
    /// Every fix.
    pub const ALL: Self = Self([u32::MAX; WORDS]);

    /// Reads `all`, or names with commas between them. An unknown name is an error.
    pub fn parse(names: &str) -> Result<Self, Diagnostic> {
        let mut set = Self::default();
        for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            match Fix::named(name) {
                Some(Fix(bit)) => set.0[usize::from(bit / 32)] |= 1 << (bit % 32),
                None if name == ALL => set = Self::ALL,
                None => {
                    let message = format!(
                        "There is no fix named `{name}` to turn off. Write `{ALL}`, or names from docs/fixes.md."
                    );
                    return Err(Diagnostic::error(message, None));
                }
            }
        }
        Ok(set)
    }

    /// Whether `fix` is in the set.
    #[inline]
    pub fn contains(self, Fix(bit): Fix) -> bool {
        self.0[usize::from(bit / 32)] & (1 << (bit % 32)) != 0
    }

    /// Whether the set has no fix.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Fixes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL {
            return f.write_str(ALL);
        }
        let names: Vec<_> = Fix::all().filter(|&fix| self.contains(fix)).map(Fix::name).collect();
        f.write_str(&names.join(","))
    }
}
