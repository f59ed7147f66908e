//! `App.vue` becomes `App.vue.js`, which loads `App.vue.css`, `App.vue.2.css` and so on.

use std::path::PathBuf;

use olivine::sfc::ScriptLang;
use olivine::{Diagnostic, Span};

use super::style::link_statement;
use super::{Job, needs_bundler};
use crate::project::layout::output_name;
use crate::source::Source;

impl Job<'_> {
    pub(super) fn component(&mut self, source: &Source) {
        let (compiler, options) = (&self.project.compiler, &self.project.options);
        let output = compiler.compile(&source.text, &self.path.to_string_lossy(), options);
        self.dependencies.extend(output.dependencies.iter().map(PathBuf::from));

        let mut diagnostics = output.errors;
        if matches!(output.lang, ScriptLang::Jsx | ScriptLang::Tsx) {
            let place = source.text.find("<script").map(|at| tag_before(&source.text, at + 1));
            diagnostics.push(Diagnostic::error(needs_bundler("Scripts in JSX"), place));
        }
        match output.styles.iter().find(|style| style.module.is_some()) {
            // This takes the place of the compiler's warning, as the component would not run.
            Some(style) => {
                let place = tag_before(&source.text, style.span.start as usize);
                diagnostics.push(Diagnostic::error(needs_bundler("CSS modules"), place));
            }
            None => diagnostics.extend(output.warnings),
        }
        let has_failed = diagnostics.iter().any(Diagnostic::is_error);
        diagnostics.extend(output.custom_blocks.iter().map(|block| {
            let message = format!("<{}> is left out. {}", block.tag, needs_bundler("Custom blocks"));
            Diagnostic::warning(message, tag_before(&source.text, block.span.start as usize))
        }));
        self.problems.extend(source.problems(diagnostics));
        if has_failed {
            return;
        }

        let mut code = self.link(source, &output.code).unwrap_or_else(|mut error| {
            // Its place is in the generated code.
            error.span = None;
            self.problems.push(source.problem(error));
            String::new()
        });
        // A file for each block keeps each `@import` at the top of one.
        for (index, style) in output.styles.into_iter().enumerate() {
            let extension = if index == 0 { "css".to_owned() } else { format!("{}.css", index + 1) };
            let path = self.path.with_added_extension(extension);
            if !options.ssr {
                code += &link_statement(&path);
            }
            match self.finish_style(source, style, &output.id) {
                Ok((css, map)) => self.emit(path, css, map),
                Err(problems) => self.problems.extend(problems),
            }
        }
        self.emit(output_name(self.path), code, output.map);
    }
}

/// The place of the last `<` before `offset`: for the start of a block's content, that is its tag.
pub(super) fn tag_before(text: &str, offset: usize) -> Span {
    Span::of(text[..offset].rfind('<').unwrap_or(offset)..offset)
}
