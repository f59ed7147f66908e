//! `olivine build` and `olivine check`.

mod clashes;
mod outcome;
mod output;
mod pass;
mod summary;
mod watch;

use std::path::PathBuf;
use std::time::Instant;

use olivine::Target;

use crate::args::{Build, Check, Format};
use crate::compile::Project;
use crate::files::layout::Kind;
use crate::files::walk;
use crate::report;
use crate::sass::Launcher;
use crate::status::{Fatal, Status};
use crate::versions::Versions;

pub fn build(args: Build, launcher: Launcher) -> Result<Status, Fatal> {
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
    run_once(&project, Format::Text)
}

pub fn check(args: Check, launcher: Launcher) -> Result<Status, Fatal> {
    let versions = Versions::new(&args.inputs.target)?;
    let mut project = Project::new(&args.inputs, None, versions, launcher)?;
    project.has_bundler = args.bundler;
    project.allowed_traps = Some(args.allow);
    run_once(&project, args.format)
}

fn run_once(project: &Project, format: Format) -> Result<Status, Fatal> {
    let start = Instant::now();
    let found = walk::walk(&project.layout);
    let files = found.files.iter().map(PathBuf::as_path);
    let files: Vec<_> =
        files.filter(|file| Kind::of(file) == Kind::Component || !project.is_bundled(file)).collect();
    if found.files.is_empty() && found.diagnostics.is_empty() {
        return Err("Found no files. Hidden files and those that Git ignores are left out.".into());
    }
    let (_, summary) = project.process_all(&found, &files);
    match format {
        Format::Text => summary.show(&project.layout, start.elapsed()),
        Format::Json => report::print(&summary.to_json())?,
    }
    Ok(report::status_after(&summary.diagnostics))
}
