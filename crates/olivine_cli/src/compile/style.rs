//! Style sheets, and the `<style>` blocks that the compiler leaves unfinished.

use olivine::sfc::Style;
use olivine::{Diagnostic, SourceMap, Span, style};
use olivine_sfc::assemble::link::sheet_module;

use super::{Content, Job, needs_bundler, url};
use crate::files::layout::{has_extension, output_name};
use crate::report::FileDiagnostic;
use crate::sass::{Message, Request};
use crate::source::Source;

impl Job<'_> {
    pub(super) fn css_sheet(&mut self) {
        self.emit_sheet(Content::CopyOf(self.path.to_owned()));
    }

    pub(super) fn sass_sheet(&mut self, source: &Source) {
        let is_indented = has_extension(self.path, "sass");
        match self.sass(source, Span::of(0..source.text.len()), is_indented) {
            Ok(css) => self.emit_sheet(Content::Text(css)),
            Err(diagnostics) => self.diagnostics.extend(diagnostics),
        }
    }

    /// Scripts import a module in place of the sheet, so that sheets apply in the order of their imports.
    fn emit_sheet(&mut self, css: Content) {
        let path = output_name(self.path);
        self.outputs
            .push((path.with_added_extension("js"), Content::Text(sheet_module(&url::in_comment(&path)))));
        self.outputs.insert(0, (path, css));
    }

    /// The CSS of a block of `component`, whose scope id is `id`.
    pub(super) fn finish_style(
        &mut self,
        component: &Source,
        block: Style,
        id: &str,
        target: olivine::Target,
    ) -> Result<(String, Option<SourceMap>), Vec<FileDiagnostic>> {
        if block.lang.is_none() && block.src.is_none() {
            return Ok((block.code, block.map));
        }
        let tag = block.tag_span;
        let fail = |message: String| component.locate_all([Diagnostic::error(message, tag)]);
        let file = block.src.as_ref().map(|src| {
            let found = self.project.resolve(self.path, src).map(|(file, _)| file);
            found
                .or_else(|| Some(self.path.with_file_name(src)).filter(|file| file.is_file()))
                .ok_or_else(|| fail(format!("Cannot find {src:?}.")))
        });
        let file = file.transpose()?;
        self.dependencies.extend(file.clone());
        let outside = file.as_deref().map(Source::read).transpose().map_err(|diagnostic| vec![diagnostic])?;
        let outside = outside.map(Source::with_unix_line_ends);
        let (source, span) =
            outside.as_ref().map_or((component, block.span), |it| (it, Span::of(0..it.text.len())));

        let extension = file.as_deref().and_then(|file| file.extension()?.to_str());
        let (css, is_as_written) =
            match &*block.lang.as_deref().or(extension).unwrap_or("css").to_ascii_lowercase() {
                "css" | "pcss" | "postcss" => (span.slice(&source.text).to_owned(), true),
                lang @ ("scss" | "sass") => (self.sass(source, span, lang == "sass")?, false),
                lang => return Err(component.locate_all([needs_bundler(&format!("Styles in {lang}"), tag)])),
            };
        if source.path.parent() != self.path.parent() && css.contains("url(") {
            let message = "Each relative url() in this file will be read from the component's folder.";
            self.diagnostics.push(component.locate(Diagnostic::warning(message, tag)));
        }

        let mut options = style::Options::new(id);
        (options.scoped, options.is_prod) = (block.scoped, self.project.options.is_prod);
        options.target = target;
        let place = |mut diagnostic: Diagnostic| {
            // Sass does not say where its output came from.
            diagnostic.span = diagnostic.span.map(|it| if is_as_written { it } else { Span::at(0) });
            diagnostic.shifted(span.start)
        };
        let compiled = style::compile(&css, &options).map_err(|error| source.locate_all([place(error)]))?;
        self.diagnostics.extend(source.locate_all(compiled.warnings.into_iter().map(place)));
        Ok((compiled.code, None))
    }

    fn sass(
        &mut self,
        source: &Source,
        span: Span,
        is_indented: bool,
    ) -> Result<String, Vec<FileDiagnostic>> {
        let sass = span.slice(&source.text);
        let request = Request { path: source.path.to_string_lossy().into(), text: sass.into(), is_indented };
        let reply = self.project.sass.compile(&request);
        let reply =
            reply.map_err(|cause| source.locate_all([Diagnostic::error(cause, Span::at(span.start))]))?;
        self.dependencies.extend(reply.dependencies.iter().map(Into::into));
        let locate = |message: &Message| match &message.file {
            None => source.locate(message.to_diagnostic(sass).shifted(span.start)),
            Some(file) => match Source::read(file.as_ref()).map(Source::with_unix_line_ends) {
                Ok(loaded) => loaded.locate(message.to_diagnostic(&loaded.text)),
                Err(diagnostic) => diagnostic,
            },
        };
        // What follows the first error only repeats it.
        let count = reply.messages.iter().position(|it| it.is_error).map_or(usize::MAX, |index| index + 1);
        let diagnostics = reply.messages.iter().take(count).map(locate).collect();
        let Some(css) = reply.css else { return Err(diagnostics) };
        self.diagnostics.extend(diagnostics);
        Ok(if css.is_empty() || css.ends_with('\n') { css } else { css + "\n" })
    }
}
