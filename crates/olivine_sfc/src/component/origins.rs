//! The way back from a place in a component's module to its file. Only errors need it, so it is worked out apart.

use olivine_base::source_map::Mapping;
use olivine_base::{LineIndex, Span};

/// A module as it was before its types were stripped, with its mappings.
pub struct Origins {
    pub(super) module: String,
    pub(super) mappings: Vec<Mapping>,
    pub(super) template: Option<Span>,
    /// The values of the attributes `src` of the script and the template.
    pub(super) external: Vec<Span>,
}

impl Origins {
    /// Where the author wrote `specifier`, which has `place` in `output`, the module as it was returned.
    pub fn of_specifier(
        &self,
        source: &str,
        output: &LineIndex,
        place: Span,
        specifier: &str,
    ) -> Option<Span> {
        // Stripping types keeps lines and columns.
        let start = LineIndex::new(&self.module).byte_offset_of(output.position(place.start));
        if let Some(copied) = self.of_copied(source, Span::new(start, start + (place.end - place.start))) {
            return Some(Span::new(copied.start + 1, copied.end - 1));
        }
        // The compiler wrote this import, for an attribute that holds the path.
        self.external.iter().copied().chain(self.template).find_map(|span| {
            let start = span.start as usize + span.slice(source).find(specifier)?;
            Some(Span::of(start..start + specifier.len()))
        })
    }

    /// Where the code came from that is at `offset` in `output`, the module as it was returned.
    pub fn near(&self, output: &LineIndex, offset: u32) -> Option<Span> {
        let start = LineIndex::new(&self.module).byte_offset_of(output.position(offset));
        Some(Span::at(self.mapping_at(start)?.original))
    }

    fn mapping_at(&self, offset: u32) -> Option<&Mapping> {
        self.mappings[..self.mappings.partition_point(|it| it.generated <= offset)].last()
    }

    /// The place in `source` of a part of the module, if it was copied from there.
    pub(super) fn of_copied(&self, source: &str, place: Span) -> Option<Span> {
        let mapping = self.mapping_at(place.start)?;
        let copied = self.module.get(mapping.generated as usize..place.end as usize)?;
        let origin = |offset: u32| mapping.original + (offset - mapping.generated);
        let is_same = source.get(mapping.original as usize..)?.starts_with(copied);
        is_same.then(|| Span::new(origin(place.start), origin(place.end)))
    }
}
