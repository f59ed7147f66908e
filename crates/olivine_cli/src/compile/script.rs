//! Modules that are not components.

use olivine::{Diagnostic, LineIndex, Mapping, SourceMap, Span};
use olivine_js::{Allocator, Dialect};
use oxc_ast::ast::Program;

use super::{Job, syntax};
use crate::files::layout::{has_extension, output_name};
use crate::source::Source;

impl Job<'_> {
    pub(super) fn typescript(&mut self, source: &Source) {
        let options = olivine_sfc::strip_options(self.project.compiler.types(), &self.path.to_string_lossy());
        let stripped = options.and_then(|options| olivine_js::strip_types(&source.text, options));
        let link = |code: String| {
            let allocator = Allocator::default();
            // Stripping keeps lines and columns, but not offsets.
            let module = syntax::parse(&allocator, &code, Dialect::JS).map_err(|mut error| {
                let (in_code, in_source) = (LineIndex::new(&code), LineIndex::new(&source.text));
                error.span =
                    error.span.map(|it| Span::at(in_source.byte_offset_of(in_code.position(it.start))));
                error
            })?;
            Ok(self.link_script(source, module))
        };
        match stripped.and_then(link) {
            Ok(code) => {
                let map = self.project.options.source_map.then(|| identity_map(&source.text));
                self.emit(output_name(self.path), code, map);
            }
            Err(error) => self.diagnostics.push(source.locate(error)),
        }
    }

    pub(super) fn javascript(&mut self, source: &Source) {
        let allocator = Allocator::default();
        let parse = |dialect| syntax::parse(&allocator, &source.text, dialect);
        let program = parse(Dialect::JS).or_else(|error| {
            // A page can load a classic script, to which the rules of strict mode do not apply.
            let script =
                has_extension(self.path, "js").then(|| parse(Dialect { module: false, ..Dialect::JS }));
            let Some(Ok(script)) = script else { return Err(error) };
            let message = format!("This file can run as a classic script, but cannot be imported: {error}");
            self.diagnostics.push(source.locate(Diagnostic::warning(message, error.span)));
            Ok(script)
        });
        match program.map(|program| self.link_script(source, program)) {
            Ok(code) => self.emit(self.path.to_owned(), code, None),
            Err(error) => self.diagnostics.push(source.locate(error)),
        }
    }

    /// Links `module`, in which all that is left of `source` has kept its line and its column.
    fn link_script(&mut self, source: &Source, module: &Program) -> String {
        let (code, (linked, diagnostics)) = (module.source_text, self.link(module, &[]));
        if !diagnostics.is_empty() {
            let (in_code, in_source) = (LineIndex::new(code), LineIndex::new(&source.text));
            let origin = |offset| in_source.byte_offset_of(in_code.position(offset));
            self.diagnostics.extend(source.locate_all(diagnostics.into_iter().map(|import| {
                let mut diagnostic = import.diagnostic;
                diagnostic.span =
                    diagnostic.span.map(|it| Span::new(origin(it.start + 1), origin(it.end - 1)));
                diagnostic
            })));
        }
        linked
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
