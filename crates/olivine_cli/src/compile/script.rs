//! Modules that are not components.

use olivine::{Diagnostic, LineIndex, Mapping, SourceMap, Span};

use super::Job;
use crate::project::layout::output_name;
use crate::source::Source;

impl Job<'_> {
    pub(super) fn typescript(&mut self, source: &Source) {
        let options = olivine_sfc::strip_options(self.project.compiler.types(), &self.path.to_string_lossy());
        let stripped = options.and_then(|options| olivine_js::strip_types(&source.text, options));
        match stripped.and_then(|code| self.link_script(source, &code)) {
            Ok(code) => {
                let map = self.project.options.source_map.then(|| identity_map(&source.text));
                self.emit(output_name(self.path), code, map);
            }
            Err(error) => self.problems.push(source.problem(error)),
        }
    }

    pub(super) fn javascript(&mut self, source: &Source) {
        match self.link_script(source, &source.text) {
            Ok(code) => self.emit(self.path.to_owned(), code, None),
            Err(error) => self.problems.push(source.problem(error)),
        }
    }

    /// Links `code`, in which all that is left of `source` has kept its line and its column.
    fn link_script(&mut self, source: &Source, code: &str) -> Result<String, Diagnostic> {
        let (linked, faults) = self.link(code, &[])?;
        if !faults.is_empty() {
            let (in_code, in_source) = (LineIndex::new(code), LineIndex::new(&source.text));
            let origin = |offset| in_source.byte_offset_of(in_code.position(offset));
            self.problems.extend(source.problems(faults.into_iter().map(|fault| {
                let mut diagnostic = fault.diagnostic;
                diagnostic.span =
                    diagnostic.span.map(|it| Span::new(origin(it.start + 1), origin(it.end - 1)));
                diagnostic
            })));
        }
        Ok(linked)
    }
}

/// Types are stripped in place, so each word and each mark maps to its own line and column.
fn identity_map(text: &str) -> SourceMap {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let before = std::iter::once(' ').chain(text.chars());
    let starts = text.char_indices().zip(before).filter_map(|((at, this), before)| {
        let starts_token = if is_word(this) { !is_word(before) } else { !this.is_whitespace() };
        starts_token.then(|| Mapping::new(at as u32, at as u32))
    });
    SourceMap::new("", text, text, &starts.collect::<Vec<_>>())
}
