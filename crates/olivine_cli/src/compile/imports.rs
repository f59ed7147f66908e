//! Points the imports of a module at the output's files, in forms that Node and browsers load.
//!
//! No line moves, so the module's source map still holds.

use std::ops::Range;
use std::path::Path;

use olivine::{Diagnostic, Span};
use olivine_base::text::quoted;
use olivine_js::{Allocator, Dialect};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};

use super::resolve::is_relative;
use super::{Job, needs_bundler, url};
use crate::project::layout::{Kind, has_extension, output_name};
use crate::source::Source;

/// What an import of one of the project's files has to become.
enum Link {
    /// An import of this specifier.
    Module(String),
    /// The same, with the attribute that JSON needs.
    Json(String),
    /// A constant with the value of this expression.
    Url(String),
}

struct Linker<'j> {
    job: &'j Job<'j>,
    source: &'j str,
    code: &'j str,
    edits: Vec<(Range<usize>, String)>,
    diagnostics: Vec<Diagnostic>,
}

impl Job<'_> {
    /// `code`, which was compiled from `source`, with its imports rewritten.
    pub(super) fn link(&mut self, source: &Source, code: &str) -> Result<String, Diagnostic> {
        let allocator = Allocator::default();
        let program = olivine_js::parse_program(&allocator, code, Dialect::JS)?;
        let mut linker =
            Linker { job: self, source: &source.text, code, edits: Vec::new(), diagnostics: Vec::new() };
        olivine_js::with_stack_for(code, || linker.visit_program(&program));
        let Linker { edits, diagnostics, .. } = linker;
        self.problems.extend(source.problems(diagnostics));

        let (mut linked, mut done) = (String::with_capacity(code.len() + 256), 0);
        for (range, text) in edits {
            linked.extend([&code[done..range.start], &text]);
            done = range.end;
        }
        Ok(linked + &code[done..])
    }

    fn asset_url(&self, file: &Path, fragment: &str) -> String {
        match &self.project.base {
            Some(base) => {
                quoted(&[base, &url::of_asset(self.project.layout.relative(file)), fragment].concat())
            }
            None => {
                let relative = url::of_asset(&url::path_from(self.path, file)) + fragment;
                format!("new URL({}, import.meta.url).href", quoted(&relative))
            }
        }
    }
}

impl Linker<'_> {
    /// `None` for what stays as it is, such as a package.
    fn link(&mut self, specifier: &StringLiteral) -> Option<Link> {
        let Job { project, found, path, .. } = *self.job;
        let text = specifier.value.as_str();
        let (file, suffix) = match project.resolver.resolve(path, text) {
            Some((file, suffix)) if found.has_file(&file) => (file, suffix),
            // It is common to check a part of a project.
            Some(_) if project.layout.out.is_none() => return None,
            Some((file, _)) if file.iter().any(|part| part == "node_modules") && !is_relative(text) => {
                return None;
            }
            Some(_) => {
                return self.warn(format!("{text:?} is not among the files that are built."), specifier);
            }
            None if is_relative(text) => return self.warn(format!("Cannot find {text:?}."), specifier),
            None => return None,
        };
        if suffix.starts_with('?') {
            return self.refuse("Imports with a query", specifier);
        }
        let output = output_name(&file);
        let to = |target: &Path| quoted(&(url::specifier(path, target) + &suffix));
        match Kind::of(&file) {
            Kind::Component | Kind::TypeScript | Kind::JavaScript => Some(Link::Module(to(&output))),
            Kind::Css | Kind::Sass if output.to_string_lossy().ends_with(".module.css") => {
                self.refuse("CSS modules", specifier)
            }
            Kind::Css | Kind::Sass => Some(Link::Module(to(&output.with_added_extension("js")))),
            Kind::Asset if has_extension(&file, "cjs") => Some(Link::Module(to(&file))),
            Kind::Asset if has_extension(&file, "json") => Some(Link::Json(to(&file))),
            Kind::Asset => Some(Link::Url(self.job.asset_url(&file, &suffix))),
            Kind::Include | Kind::Foreign => self.refuse(&format!("Imports such as {text:?}"), specifier),
        }
    }

    fn warn(&mut self, message: String, specifier: &StringLiteral) -> Option<Link> {
        self.diagnostics.push(Diagnostic::warning(message, self.place_of(specifier)));
        None
    }

    fn refuse(&mut self, what: &str, specifier: &StringLiteral) -> Option<Link> {
        self.diagnostics.push(Diagnostic::error(needs_bundler(what), self.place_of(specifier)));
        None
    }

    /// Where the author wrote a specifier. A search is slow, so only the first few faults get a place.
    fn place_of(&self, specifier: &StringLiteral) -> Option<Span> {
        let (source, bare) =
            ((self.diagnostics.len() < 100).then_some(self.source)?, specifier.value.as_str());
        let in_quotes = source.find(Span::from(specifier.span).slice(self.code)).map(|at| at + 1);
        in_quotes.or_else(|| source.find(bare)).map(|at| Span::of(at..at + bare.len()))
    }

    fn replace(&mut self, span: impl Into<Span>, text: String) {
        let span = span.into();
        let line_breaks = "\n".repeat(span.slice(self.code).matches('\n').count());
        self.edits.push((span.start as usize..span.end as usize, text + &line_breaks));
    }

    /// Rewrites the specifier of a declaration. Returns the URL of an asset, which needs more than that.
    fn declaration(&mut self, specifier: &StringLiteral, has_attributes: bool) -> Option<String> {
        let text = match self.link(specifier)? {
            Link::Json(to) if !has_attributes => format!("{to} with {{ type: \"json\" }}"),
            Link::Module(to) | Link::Json(to) => to,
            Link::Url(url) => return Some(url),
        };
        self.replace(specifier.span, text);
        None
    }

    fn re_export(&mut self, specifier: &StringLiteral, has_attributes: bool) {
        if self.declaration(specifier, has_attributes).is_some() {
            self.refuse("Exports from an asset", specifier);
        }
    }
}

impl<'a> Visit<'a> for Linker<'_> {
    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        let Some(url) = self.declaration(&it.source, it.with_clause.is_some()) else { return };
        match it.specifiers.as_ref().map(|names| names.as_slice()) {
            Some([ImportDeclarationSpecifier::ImportDefaultSpecifier(name)]) => {
                self.replace(it.span, format!("const {} = {url};", name.local.name));
            }
            // `<template src>` comes to this too.
            _ => drop(self.refuse("Imports of anything but an asset's URL", &it.source)),
        }
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        self.re_export(&it.source, it.with_clause.is_some());
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        self.re_export(&it.source, it.with_clause.is_some());
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        match &it.source {
            Expression::StringLiteral(specifier) => match self.link(specifier) {
                Some(Link::Json(to)) if it.options.is_none() => {
                    self.replace(specifier.span, format!("{to}, {{ with: {{ type: \"json\" }} }}"));
                }
                Some(Link::Module(to) | Link::Json(to)) => self.replace(specifier.span, to),
                Some(Link::Url(url)) => {
                    self.replace(it.span, format!("Promise.resolve({{ default: {url} }})"))
                }
                None => {}
            },
            // import(`./pages/${name}.vue`)
            Expression::TemplateLiteral(text)
                if Span::from(text.span).slice(self.code).ends_with(".vue`") =>
            {
                self.visit_template_literal(text);
                self.replace(Span::at(text.span.end - 1), ".js".to_owned());
            }
            _ => walk::walk_import_expression(self, it),
        }
    }
}
