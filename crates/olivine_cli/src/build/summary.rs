//! What one pass over the files came to.

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::outcome::Outcome;
use crate::files::layout::{Kind, Layout};
use crate::files::walk::Found;
use crate::report::{self, FileDiagnostic, count};

pub struct Summary {
    /// By file, in the same order whichever thread came first.
    pub diagnostics: Vec<FileDiagnostic>,
    components: usize,
    other_files: usize,
    /// The files for which nothing was written, and those for which only some outputs were.
    failures: (usize, usize),
    /// The blocks that only a bundler can read.
    unchecked: usize,
}

impl Summary {
    pub(super) fn new(found: &Found, files: &[&Path], outcomes: &[Outcome]) -> Self {
        let of_files = outcomes.iter().flat_map(|outcome| &outcome.diagnostics);
        let mut diagnostics: Vec<_> = found.diagnostics.iter().chain(of_files).cloned().collect();
        diagnostics.sort_by(|one, other| one.file.cmp(&other.file));
        let mut said = Vec::new();
        diagnostics.retain(|diagnostic| match diagnostic.message_for_project() {
            Some(message) if said.iter().any(|it| it == message) => false,
            message => {
                said.extend(message.map(str::to_owned));
                true
            }
        });
        let components = files.iter().filter(|file| Kind::of(file) == Kind::Component).count();
        let partial = outcomes.iter().filter(|outcome| outcome.is_partial).count();
        let failures = (outcomes.iter().filter(|outcome| outcome.has_failed()).count() - partial, partial);
        let unchecked = outcomes.iter().map(|outcome| outcome.unchecked).sum();
        Self { diagnostics, components, other_files: files.len() - components, failures, unchecked }
    }

    fn errors_and_warnings(&self) -> (usize, usize) {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        (errors, self.diagnostics.len() - errors)
    }

    pub fn show(&self, layout: &Layout, took: Duration) {
        report::show(&self.diagnostics);
        let files =
            [count(self.components, "component"), count(self.other_files, "other file")].join(" and ");
        let mut line = match &layout.out {
            Some(out) => format!("Built {files} into {}", report::display(out)),
            None => format!("Checked {files}"),
        };
        line += &format!(" in {} ms", took.as_millis());
        let (errors, warnings) = self.errors_and_warnings();
        if errors + warnings > 0 {
            line += &format!(": {}, {}", count(errors, "error"), count(warnings, "warning"));
        }
        let (failed, partial) = self.failures;
        if failed > 0 && layout.out.is_some() {
            line += &format!(". Wrote nothing for {}", count(failed, "file"));
        }
        if partial > 0 {
            line += &format!(". Wrote only some outputs for {}", count(partial, "file"));
        }
        if self.unchecked > 0 {
            line += &format!(
                ". Left {} unchecked that only the bundler can read",
                count(self.unchecked, "block")
            );
        }
        report::say(&(line + "."));
        if layout.out.is_none() && self.diagnostics.iter().any(FileDiagnostic::needs_bundler) {
            report::say(
                "If a bundler builds this project, add --bundler to see only the errors of its components.",
            );
        }
    }

    pub fn to_json(&self) -> String {
        let (errors, warnings) = self.errors_and_warnings();
        let diagnostics: Vec<_> = self.diagnostics.iter().map(FileDiagnostic::to_json).collect();
        let files = self.components + self.other_files;
        let mut report =
            json!({ "files": files, "errors": errors, "warnings": warnings, "problems": diagnostics });
        if self.unchecked > 0 {
            report["unchecked"] = self.unchecked.into();
        }
        report.to_string()
    }
}
