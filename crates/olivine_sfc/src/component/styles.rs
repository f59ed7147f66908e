//! The `<style>` blocks of a component.

use olivine_base::source_map::SourceMap;
use olivine_base::{Diagnostic, Span, fix, limits};
use olivine_css::StyleOptions;

use super::parts::misspelled_language;
use super::{Component, Output};
use crate::errors::ErrorCode;

/// One `<style>` block.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The compiled CSS, or the block's content as it is if `lang` is set.
    pub code: String,
    /// The map from compiled CSS to the file, if one was asked for.
    pub map: Option<SourceMap>,
    /// The language, if it is not CSS. Such a block is still to be preprocessed and then scoped.
    pub lang: Option<String>,
    /// Whether the block has the attribute `scoped`.
    pub scoped: bool,
    /// The name that the template knows it by, if it is a CSS module. Its classes are not renamed.
    pub module: Option<String>,
    /// The file that holds its content, which is not read.
    pub src: Option<String>,
    /// The place of its content.
    pub span: Span,
    /// The place of its start tag.
    pub tag_span: Span,
}

impl Component<'_> {
    pub(super) fn compile_styles(&self, output: &mut Output) {
        // Each map holds the text of the file.
        let too_many = limits::OUTPUT_BYTES / self.source.len().max(1);
        if let Some(block) = self.blocks.styles.get(too_many).filter(|_| self.options.source_map) {
            return output.errors.push(limits::output_too_large(block.span));
        }
        for block in &self.blocks.styles {
            let mut style = Style {
                code: String::new(),
                map: None,
                lang: block.lang().filter(|&lang| lang != "css").map(str::to_owned),
                scoped: block.has("scoped"),
                module: block.has("module").then(|| block.value("module").unwrap_or("$style").to_owned()),
                src: block.src().map(str::to_owned),
                span: block.span,
                tag_span: block.start_tag(),
            };
            if let (Some(name), Some(place)) = (&style.module, block.place_of("module")) {
                output.warnings.push(ErrorCode::CssModule { name }.warning(place));
            }
            let misspelled = block.lang().and_then(misspelled_language);
            output
                .warnings
                .extend(misspelled.zip(block.place_of("lang")).map(|(it, place)| it.warning(place)));
            if style.lang.is_some() {
                style.code = block.span.slice(self.source).to_owned();
            } else if style.src.is_none() {
                let diagnostics = self.compile_css(&mut style).unwrap_or_else(|error| vec![error]);
                output.report(diagnostics.into_iter().map(|diagnostic| diagnostic.shifted(block.span.start)));
            }
            output.styles.push(style);
        }
    }

    /// Returns the warnings.
    fn compile_css(&self, style: &mut Style) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut options = StyleOptions::new(self.id);
        (options.target, options.is_module) = (self.options.target, style.module.is_some());
        (options.scoped, options.is_prod, options.source_map) =
            (style.scoped, self.options.is_prod, self.options.source_map);
        let mut compiled =
            fix::shifted(style.span.start, || olivine_css::compile(style.span.slice(self.source), &options))?;
        if self.options.source_map {
            compiled.mappings.iter_mut().for_each(|mapping| mapping.original += style.span.start);
            style.map =
                Some(SourceMap::new(self.public_name, self.source, &compiled.code, &compiled.mappings));
        }
        style.code = compiled.code;
        Ok(compiled.warnings)
    }
}
