//! What the fuzz targets share. Beyond not panicking, a compiler must point into its source.

use olivine_base::Diagnostic;
use olivine_base::source_map::{Mapping, SourceMap};

/// The bits that choose a target's options.
#[derive(Clone, Copy)]
pub struct Switches(u16);

impl Switches {
    /// Whether the switch numbered `bit`, from 0 to 13, is on.
    pub fn on(self, bit: u8) -> bool {
        self.0 >> bit & 1 == 1
    }
}

/// An input is two bytes of switches, seven bits each, and then the source.
pub fn split(input: &[u8]) -> Option<(Switches, &str)> {
    let ([low, high], source) = input.split_first_chunk()?;
    Some((Switches(u16::from(low & 0x7f) | u16::from(high & 0x7f) << 7), std::str::from_utf8(source).ok()?))
}

/// Asserts that a diagnostic says something, about a real part of `source`.
pub fn check_diagnostic(source: &str, diagnostic: &Diagnostic) {
    assert!(!diagnostic.message.is_empty());
    assert!(diagnostic.span.is_none_or(|span| source.get(span.range()).is_some()), "{diagnostic:?}");
}

/// Asserts that mappings are in order and inside both texts, and encodes them.
pub fn check_mappings(source: &str, code: &str, mappings: &[Mapping]) {
    assert!(mappings.is_sorted_by_key(|mapping| mapping.generated));
    assert!(mappings.iter().all(|mapping| code.is_char_boundary(mapping.generated as usize)));
    assert!(mappings.iter().all(|mapping| mapping.original as usize <= source.len()));
    SourceMap::new("fuzz.vue", source, code, mappings);
}
