//! `olivine build` and `olivine check`: compiles the files of a project on all cores.

mod clashes;
pub mod layout;
mod summary;
pub mod walk;
mod watch;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use olivine::sfc;
use rayon::prelude::*;

use self::layout::Layout;
use self::summary::Summary;
use self::walk::Found;
use crate::args::{Build, Check, Format, Inputs};
use crate::compile::{self, Content, Job, Resolver};
use crate::report::{self, Problem};
use crate::{Fatal, Verdict, sass};

/// What the files of one run share.
pub struct Project {
    pub layout: Layout,
    pub options: sfc::Options,
    /// The URL of the output folder, which ends in a slash. Without it, assets are found from the module.
    pub base: Option<String>,
    pub compiler: sfc::Compiler,
    pub resolver: Resolver,
    pub sass: sass::Pool,
}

/// What came of one file.
#[derive(Default)]
struct Outcome {
    problems: Vec<Problem>,
    /// The other files that were read for it.
    dependencies: Vec<PathBuf>,
    /// The files that were written for it.
    outputs: Vec<PathBuf>,
}

impl Outcome {
    fn has_failed(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }
}

pub fn build(args: Build) -> Result<Verdict, Fatal> {
    let mut project = Project::new(&args.inputs, Some(&args.out))?;
    project.options.source_map = args.source_map;
    let base = args.base.or_else(|| args.inputs.ssr.then(String::new));
    project.base = base.map(|base| format!("{}/", base.trim_end_matches('/')));
    if args.inputs.ssr {
        project.declare_modules()?;
    }
    if args.watch {
        return watch::run(project);
    }
    project.run_once(Format::Text)
}

pub fn check(args: Check) -> Result<Verdict, Fatal> {
    Project::new(&args.inputs, None)?.run_once(args.format)
}

impl Project {
    fn new(inputs: &Inputs, out: Option<&Path>) -> Result<Self, Fatal> {
        let layout = Layout::new(&inputs.paths, out)?;
        let mut options = sfc::Options::default();
        (options.is_prod, options.ssr, options.strip_types) = (!inputs.dev, inputs.ssr, true);
        options.root = Some(layout.root.to_string_lossy().into_owned());
        for file in &inputs.global_types {
            options.global_type_files.push(layout::locate(file)?.to_string_lossy().into_owned());
        }
        let (compiler, resolver, sass) = Default::default();
        Ok(Self { layout, options, base: None, compiler, resolver, sass })
    }

    /// Tells Node that the output's `.js` files are ES modules, unless the user has a say in that.
    fn declare_modules(&self) -> Result<(), Fatal> {
        let manifest = self.layout.out.as_ref().map(|out| out.join("package.json"));
        let Some(manifest) = manifest.filter(|path| !path.exists()) else { return Ok(()) };
        std::fs::write(&manifest, "{ \"type\": \"module\" }\n")
            .map_err(|error| format!("Cannot write {}: {error}.", report::display(&manifest)))
    }

    fn run_once(&self, format: Format) -> Result<Verdict, Fatal> {
        let start = Instant::now();
        let found = walk::walk(&self.layout);
        let files: Vec<_> = found.files.iter().map(PathBuf::as_path).collect();
        if files.is_empty() && found.problems.is_empty() {
            return Err("Found no files. Hidden files and those that .gitignore lists are left out.".into());
        }
        let outcomes = self.process_all(&found, &files);
        let summary = Summary::new(&found, &files, &outcomes);
        match format {
            Format::Text => summary.show(&self.layout, start.elapsed()),
            Format::Json => report::print(&summary.to_json())?,
        }
        Ok(Verdict::of(&summary.problems))
    }

    /// The outcomes of `files`, which are among those `found`, in the same order.
    fn process_all(&self, found: &Found, files: &[&Path]) -> Vec<Outcome> {
        let clashes = clashes::find(found);
        // The bar shows only on a terminal.
        let style =
            ProgressStyle::with_template("{bar:30} {pos}/{len} files").expect("the template is valid");
        let progress = ProgressBar::new(files.len() as u64).with_style(style);
        let process = |&file: &&Path| {
            let failure =
                |message| Outcome { problems: vec![Problem::error(file, message)], ..Outcome::default() };
            let outcome = match clashes.get(file) {
                Some(reason) => failure(reason.as_str()),
                None => catch_unwind(AssertUnwindSafe(|| self.process(found, file)))
                    .unwrap_or_else(|_| failure("Olivine failed on this file, which is a bug.")),
            };
            progress.inc(1);
            outcome
        };
        let outcomes = files.par_iter().map(process).collect();
        progress.finish_and_clear();
        outcomes
    }

    /// Compiles one file and writes it at once, so that no more than a few are in memory at a time.
    fn process(&self, found: &Found, file: &Path) -> Outcome {
        let Job { problems, dependencies, outputs, .. } = compile::compile(self, found, file);
        let mut outcome = Outcome { problems, dependencies, outputs: Vec::new() };
        let Some(out) = self.layout.out.as_ref().filter(|_| !outcome.has_failed()) else { return outcome };
        let place = |(name, content): (PathBuf, Content)| (out.join(self.layout.relative(&name)), content);
        let outputs: Vec<_> = outputs.into_iter().map(place).collect();
        let written = match outputs.iter().find(|(path, _)| found.has_file(path)) {
            Some((path, _)) => {
                Err(Problem::error(path, "The output would overwrite it. Give -o another folder."))
            }
            None => write::write_all(&outputs),
        };
        match written {
            Ok(()) => outcome.outputs = outputs.into_iter().map(|(path, _)| path).collect(),
            Err(problem) => outcome.problems.push(problem),
        }
        outcome
    }
}
