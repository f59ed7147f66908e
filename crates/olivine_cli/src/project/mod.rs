//! `olivine build` and `olivine check`: compiles the files of a project on all cores.

mod case;
mod clashes;
mod git;
pub mod layout;
mod output;
mod summary;
pub mod walk;
mod watch;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use olivine::{Target, sfc};
use rayon::prelude::*;

use self::layout::{Kind, Layout};
use self::output::{Failure, Output};
use self::summary::Summary;
use self::walk::Found;
use crate::args::{Build, Check, Format, Inputs};
use crate::compile::{Content, Job, Resolver};
use crate::report::{self, Problem};
use crate::sass::Sass;
use crate::versions::Versions;
use crate::{Fatal, Launcher, Verdict};

/// What the files of one run share.
pub struct Project {
    pub layout: Layout,
    /// Each component then gets its own target.
    pub options: sfc::Options,
    versions: Versions,
    /// Report only the faults of components, since a bundler builds the project.
    pub has_bundler: bool,
    /// The names of the traps not to warn of. A build has no such list, and looks for none.
    pub allowed_traps: Option<Vec<String>>,
    /// The URL of the output folder, which ends in a slash. Without it, assets are found from the module.
    pub base: Option<String>,
    pub compiler: sfc::Compiler,
    pub resolver: Resolver,
    pub sass: Sass,
}

/// What came of one file.
#[derive(Default)]
struct Outcome {
    problems: Vec<Problem>,
    /// The other files that were read for it.
    dependencies: Vec<PathBuf>,
    /// The files that were written for it.
    outputs: Vec<PathBuf>,
    /// Whether some were written although it failed.
    is_partial: bool,
    /// How many of its blocks only a bundler can read.
    unchecked: usize,
}

impl Outcome {
    fn has_failed(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }
}

pub fn build(args: Build, launcher: Launcher) -> Result<Verdict, Fatal> {
    let versions = Versions::new(&args.inputs.target)?;
    if versions.flag().is_some_and(Target::is_vue2) {
        return Err("`build` compiles only for Vue 3. Give a bundler olivine/vue2.".into());
    }
    let mut project = Project::new(&args.inputs, Some(&args.out), versions, launcher)?;
    project.options.source_map = args.source_map;
    let base = args.base.or_else(|| args.inputs.ssr.then(String::new));
    project.base = base.map(|base| format!("{}/", base.trim_end_matches('/')));
    project.layout.out.as_deref().into_iter().for_each(output::remove_leftovers);
    if args.watch {
        return watch::run(project);
    }
    project.run_once(Format::Text)
}

pub fn check(args: Check, launcher: Launcher) -> Result<Verdict, Fatal> {
    let versions = Versions::new(&args.inputs.target)?;
    let mut project = Project::new(&args.inputs, None, versions, launcher)?;
    project.has_bundler = args.bundler;
    project.allowed_traps = Some(args.allow);
    project.run_once(args.format)
}

impl Project {
    fn new(
        inputs: &Inputs,
        out: Option<&Path>,
        versions: Versions,
        launcher: Launcher,
    ) -> Result<Self, Fatal> {
        let layout = Layout::new(&inputs.paths, out)?;
        let mut options = sfc::Options::default();
        (options.is_prod, options.ssr, options.strip_types) = (!inputs.dev, inputs.ssr, true);
        options.vapor = inputs.vapor;
        options.root = Some(layout.root.to_string_lossy().into_owned());
        options.official_types_only = inputs.official_types_only;
        for file in &inputs.global_types {
            options.global_type_files.push(layout::locate(file)?.to_string_lossy().into_owned());
        }
        let ((compiler, resolver), sass) = (Default::default(), Sass::new(&launcher));
        Ok(Self {
            layout,
            options,
            versions,
            has_bundler: false,
            allowed_traps: None,
            base: None,
            compiler,
            resolver,
            sass,
        })
    }

    /// Forgets all that has been read.
    fn forget(&mut self) {
        (self.compiler, self.resolver) = Default::default();
        self.versions.forget();
    }

    /// The tsconfig of `file`, and the others that were read to find it.
    fn configs_of(&self, file: &Path) -> Vec<PathBuf> {
        self.compiler.types().ownership(&file.to_string_lossy()).sources.iter().map(PathBuf::from).collect()
    }

    /// The Vue to compile `file` for. Only `check` takes Vue 2.
    pub fn target_of(&self, file: &Path) -> Result<Target, String> {
        let folder = file.parent().unwrap_or(file);
        self.versions.target(&self.layout.root, folder, self.layout.out.is_some().then_some(false))
    }

    fn run_once(&self, format: Format) -> Result<Verdict, Fatal> {
        let start = Instant::now();
        let found = walk::walk(&self.layout);
        let files = found.files.iter().map(PathBuf::as_path);
        let files: Vec<_> =
            files.filter(|file| Kind::of(file) == Kind::Component || !self.is_bundled(file)).collect();
        if found.files.is_empty() && found.problems.is_empty() {
            return Err("Found no files. Hidden files and those that Git ignores are left out.".into());
        }
        let (_, summary) = self.process_all(&found, &files);
        match format {
            Format::Text => summary.show(&self.layout, start.elapsed()),
            Format::Json => report::print(&summary.to_json())?,
        }
        Ok(Verdict::of(&summary.problems))
    }

    /// The outcomes of `files`, which are among those `found`, in the same order.
    fn process_all(&self, found: &Found, files: &[&Path]) -> (Vec<Outcome>, Summary) {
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
                    Outcome { problems: vec![Problem::error(file, reason)], ..Outcome::default() }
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
            summary.problems.extend(self.declare_modules(&output));
            summary.problems.extend(output.close());
        }
        (outcomes, summary)
    }

    /// Whether a bundler builds `file`. For Vue 2, nothing else can.
    fn is_bundled(&self, file: &Path) -> bool {
        self.has_bundler || self.layout.out.is_none() && self.target_of(file).is_ok_and(Target::is_vue2)
    }

    fn compile<'p>(&'p self, found: &'p Found, file: &'p Path) -> Job<'p> {
        let mut job = Job::new(self, found, file);
        if catch_unwind(AssertUnwindSafe(|| job.run())).is_err() {
            job.problems.push(Problem::error(file, "Olivine failed on this file, which is a bug."));
        }
        job
    }

    /// Compiles one file and writes it at once, so that no more than a few are in memory at a time.
    fn process(&self, found: &Found, file: &Path, output: Option<&Output>) -> Outcome {
        let Job { problems, dependencies, outputs, unchecked, .. } = self.compile(found, file);
        let mut outcome = Outcome { problems, dependencies, unchecked, ..Outcome::default() };
        let Some((output, out)) = output.zip(self.layout.out.as_ref()).filter(|_| !outcome.has_failed())
        else {
            return outcome;
        };
        let place = |(name, content): (PathBuf, Content)| (out.join(self.layout.relative(&name)), content);
        let outputs: Vec<_> = outputs.into_iter().map(place).collect();
        match output.write(&outputs) {
            Ok(()) => outcome.outputs = outputs.into_iter().map(|(path, _)| path).collect(),
            Err(Failure { problem, is_partial }) => {
                outcome.problems.push(problem);
                outcome.is_partial = is_partial;
            }
        }
        outcome
    }

    /// Tells Node that the `.js` files of a server build are ES modules, unless the user has a say in that.
    fn declare_modules(&self, output: &Output) -> Option<Problem> {
        let manifest = self.layout.out.as_ref().filter(|_| self.options.ssr)?.join("package.json");
        let manifest = Some(manifest).filter(|path| !path.exists())?;
        let content = Content::Text("{ \"type\": \"module\" }\n".to_owned());
        Some(output.write(&[(manifest, content)]).err()?.problem)
    }
}
