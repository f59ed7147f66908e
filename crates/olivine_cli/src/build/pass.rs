//! One pass over some files of a project, on all cores.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::clashes;
use super::outcome::Outcome;
use super::output::{Output, WriteError};
use super::summary::Summary;
use crate::compile::{Content, Job, Project};
use crate::files::case;
use crate::files::walk::Found;
use crate::report::FileDiagnostic;

impl Project {
    /// The outcomes of `files`, which are among those `found`, in the same order.
    pub(super) fn process_all(&self, found: &Found, files: &[&Path]) -> (Vec<Outcome>, Summary) {
        let outputs_of =
            |file: &Path| self.compile(found, file).outputs.into_iter().map(|(name, _)| name).collect();
        let output = Output::open(&self.layout, found);
        // Without an output folder, the disk of the sources is the likely place of one.
        let ignores_case = match &output {
            Some(output) => output.ignores_case(),
            None => found.files.first().is_some_and(|file| case::is_ignored_at(file)),
        };
        let mut clashes = clashes::find(found, self.options.source_map, ignores_case, outputs_of);
        clashes.retain(|file, _| !self.is_bundled(file));
        // The bar shows only on a terminal.
        let style =
            ProgressStyle::with_template("{bar:30} {pos}/{len} files").expect("the template is valid");
        let progress = ProgressBar::new(files.len() as u64).with_style(style);
        let process = |&file: &&Path| {
            let outcome = match clashes.get(file) {
                Some(reason) => {
                    Outcome { diagnostics: vec![FileDiagnostic::error(file, reason)], ..Outcome::default() }
                }
                None => self.process(found, file, output.as_ref()),
            };
            progress.inc(1);
            outcome
        };
        let outcomes: Vec<_> = match crate::threads::pool() {
            Some(pool) => pool.install(|| files.par_iter().map(process).collect()),
            None => files.iter().map(process).collect(),
        };
        progress.finish_and_clear();
        let mut summary = Summary::new(found, files, &outcomes);
        if let Some(output) = output {
            summary.diagnostics.extend(self.declare_modules(&output));
            summary.diagnostics.extend(output.close());
        }
        (outcomes, summary)
    }

    fn compile<'p>(&'p self, found: &'p Found, file: &'p Path) -> Job<'p> {
        let mut job = Job::new(self, found, file);
        if catch_unwind(AssertUnwindSafe(|| job.run())).is_err() {
            job.diagnostics.push(FileDiagnostic::error(file, "Olivine failed on this file, which is a bug."));
        }
        job
    }

    /// Compiles one file and writes it at once, so that no more than a few are in memory at a time.
    fn process(&self, found: &Found, file: &Path, output: Option<&Output>) -> Outcome {
        let Job { diagnostics, dependencies, outputs, unchecked, .. } = self.compile(found, file);
        let mut outcome = Outcome { diagnostics, dependencies, unchecked, ..Outcome::default() };
        let Some((output, out)) = output.zip(self.layout.out.as_ref()).filter(|_| !outcome.has_failed())
        else {
            return outcome;
        };
        let place = |(name, content): (PathBuf, Content)| (out.join(self.layout.relative(&name)), content);
        let outputs: Vec<_> = outputs.into_iter().map(place).collect();
        match output.write(&outputs) {
            Ok(()) => outcome.outputs = outputs.into_iter().map(|(path, _)| path).collect(),
            Err(WriteError { diagnostic, is_partial }) => {
                outcome.diagnostics.push(diagnostic);
                outcome.is_partial = is_partial;
            }
        }
        outcome
    }

    /// Tells Node that the `.js` files of a server build are ES modules, unless the user has a say in that.
    fn declare_modules(&self, output: &Output) -> Option<FileDiagnostic> {
        let manifest = self.layout.out.as_ref().filter(|_| self.options.ssr)?.join("package.json");
        let manifest = Some(manifest).filter(|path| !path.exists())?;
        let content = Content::Text("{ \"type\": \"module\" }\n".to_owned());
        Some(output.write(&[(manifest, content)]).err()?.diagnostic)
    }
}
