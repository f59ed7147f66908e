//! Says what each import of a module is among the output's files. The assembler then rewrites it.

use std::path::Path;

use olivine::{Diagnostic, Span};
use olivine_sfc::assemble::link::{Link, Linker, link};
use oxc_ast::ast::Program;

use super::resolve::is_relative;
use super::{Job, needs_bundler, url};
use crate::files::layout::{Kind, has_extension, output_name};

/// An error or a warning in an import. Its place is that of the specifier in the module, with its quotes.
pub(super) struct ImportDiagnostic {
    pub diagnostic: Diagnostic,
    pub specifier: String,
}

struct ProjectFiles<'j> {
    job: &'j Job<'j>,
    diagnostics: Vec<ImportDiagnostic>,
}

impl Job<'_> {
    /// The code of `module` with its imports rewritten, and loading the style sheets at the URLs `sheets`.
    pub(super) fn link(&self, module: &Program, sheets: &[String]) -> (String, Vec<ImportDiagnostic>) {
        let mut files = ProjectFiles { job: self, diagnostics: Vec::new() };
        let code = link(module, sheets, &mut files).map_err(|error| files.report(error, ""));
        (code.unwrap_or_default(), files.diagnostics)
    }

    fn asset_url(&self, file: &Path, fragment: &str) -> Link {
        match &self.project.base {
            Some(base) => {
                Link::Url([base, &url::of_asset(self.project.layout.relative(file)), fragment].concat())
            }
            None => Link::RelativeUrl(url::of_asset(&url::path_from(self.path, file)) + fragment),
        }
    }
}

impl ProjectFiles<'_> {
    fn report(&mut self, diagnostic: Diagnostic, specifier: &str) -> Option<Link> {
        self.diagnostics.push(ImportDiagnostic { diagnostic, specifier: specifier.to_owned() });
        None
    }
}

impl Linker for ProjectFiles<'_> {
    fn link(&mut self, text: &str, place: Span) -> Option<Link> {
        let Job { project, found, path, .. } = *self.job;
        let warning = |message: String| Diagnostic::warning(message, place);
        let unsupported = |what: &str| needs_bundler(what, place);
        let (file, suffix) = match project.resolve(path, text) {
            Some((file, suffix)) if found.has_file(&file) => (file, suffix),
            // It is common to check a part of a project.
            Some(_) if project.layout.out.is_none() => return None,
            Some((file, _)) if file.iter().any(|part| part == "node_modules") && !is_relative(text) => {
                return None;
            }
            Some(_) => {
                return self
                    .report(warning(format!("{text:?} is not among the files that are built.")), text);
            }
            None if is_relative(text) => return self.report(warning(format!("Cannot find {text:?}.")), text),
            None => return None,
        };
        if suffix.starts_with('?') {
            return self.report(unsupported("Imports with a query"), text);
        }
        let output = output_name(&file);
        let to = |target: &Path| url::specifier(path, target) + &suffix;
        match Kind::of(&file) {
            Kind::Component | Kind::TypeScript | Kind::JavaScript => Some(Link::Module(to(&output))),
            Kind::Css | Kind::Sass if output.to_string_lossy().ends_with(".module.css") => {
                self.report(unsupported("CSS modules"), text)
            }
            Kind::Css | Kind::Sass => Some(Link::Module(to(&output.with_added_extension("js")))),
            Kind::Asset if has_extension(&file, "cjs") => Some(Link::Module(to(&file))),
            Kind::Asset if has_extension(&file, "json") => Some(Link::Json(to(&file))),
            Kind::Asset => Some(self.job.asset_url(&file, &suffix)),
            Kind::Include | Kind::Foreign => {
                self.report(unsupported(&format!("Imports such as {text:?}")), text)
            }
        }
    }

    fn refuse(&mut self, what: &str, specifier: &str, place: Span) {
        self.report(needs_bundler(what, place), specifier);
    }
}
