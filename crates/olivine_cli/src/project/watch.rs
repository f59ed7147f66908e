//! `olivine build --watch`
//!
//! Events only say where to look. What exists is found by walking again, which is cheap, and right
//! however an editor saves.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, iter, mem};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::layout::Kind;
use super::summary::Summary;
use super::walk::{self, Found};
use super::{Outcome, Project};
use crate::report::{self, Problem};
use crate::{Fatal, Verdict};

/// One save is several events. They are gathered until there is this long a pause,
const PAUSE: Duration = Duration::from_millis(30);
/// or for this long if there is none.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Changes {
    paths: HashSet<PathBuf>,
    /// Events were lost, so any file may have changed.
    is_incomplete: bool,
}

struct Session {
    project: Project,
    watcher: RecommendedWatcher,
    /// Each folder is watched on its own, which keeps the watcher out of node_modules and the output.
    watched: HashSet<PathBuf>,
    found: Found,
    outcomes: HashMap<PathBuf, Outcome>,
}

pub fn run(project: Project) -> Result<Verdict, Fatal> {
    let (sender, events) = mpsc::channel();
    let watcher = notify::recommended_watcher(sender).map_err(|error| format!("Cannot watch: {error}."))?;
    let (watched, found, outcomes) = Default::default();
    let mut session = Session { project, watcher, watched, found, outcomes };
    session.update(&Changes { is_incomplete: true, ..Changes::default() });
    report::say("Watching for changes.");
    loop {
        session.update(&next_changes(&events)?);
    }
}

fn next_changes(events: &Receiver<notify::Result<Event>>) -> Result<Changes, Fatal> {
    let mut changes = Changes::default();
    while changes.paths.is_empty() && !changes.is_incomplete {
        let first = events.recv().map_err(|_| "The file watcher has stopped.")?;
        let start = Instant::now();
        let next = || (start.elapsed() < LONGEST_WAIT).then(|| events.recv_timeout(PAUSE).ok()).flatten();
        for event in iter::once(first).chain(iter::from_fn(next)) {
            match event {
                // The build's own reading is an event too.
                Ok(event) if event.kind.is_access() => {}
                Ok(event) if !event.need_rescan() => changes.paths.extend(event.paths),
                _ => changes.is_incomplete = true,
            }
        }
    }
    Ok(changes)
}

/// Whether a file steers how imports are resolved.
fn is_config(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name == "package.json" || name.starts_with("tsconfig") && name.ends_with(".json")
}

impl Session {
    fn update(&mut self, changes: &Changes) {
        let start = Instant::now();
        // A folder that was removed or replaced has lost its watch.
        self.watched.retain(|folder| !changes.is_incomplete && !changes.paths.contains(folder));
        let mut found = walk::walk(&self.project.layout);
        // Files that came between the walk of a new folder and its watch have made no event.
        while self.watch_sources(&found) {
            found = walk::walk(&self.project.layout);
        }
        let earlier = mem::replace(&mut self.found, found);
        let has_new_shape = changes.is_incomplete
            || earlier.files != self.found.files
            || changes.paths.iter().any(|path| is_config(path));
        self.remove_orphans();
        // Reading again what a few components import is cheap, and nothing can be stale.
        (self.project.compiler, self.project.resolver) = Default::default();

        let files = self.affected(changes, has_new_shape);
        if files.is_empty() && !has_new_shape {
            return;
        }
        let paths: Vec<_> = files.iter().map(PathBuf::as_path).collect();
        let outcomes = self.project.process_all(&self.found, &paths);
        let summary = Summary::new(&self.found, &paths, &outcomes);
        for (file, outcome) in files.into_iter().zip(outcomes) {
            self.record(file, outcome);
        }
        summary.show(&self.project.layout, start.elapsed());
    }

    /// The files to build again. A file that comes or goes can change what any import means.
    fn affected(&self, changes: &Changes, has_new_shape: bool) -> Vec<PathBuf> {
        // A folder that is swapped for another makes no event for the files in it.
        let has_changed =
            |path: &PathBuf| changes.is_incomplete || path.ancestors().any(|it| changes.paths.contains(it));
        let is_affected = |file: &&PathBuf| {
            let Some(outcome) = self.outcomes.get(*file) else { return true };
            has_new_shape && Kind::of(file) != Kind::Asset
                || iter::once(*file).chain(&outcome.dependencies).any(has_changed)
        };
        let mut files: Vec<_> = self.found.files.iter().filter(is_affected).cloned().collect();
        if !files.is_empty() || has_new_shape {
            // A file that failed may not have got as far as reading the one that is now mended.
            let failed = self.outcomes.iter().filter(|(_, outcome)| outcome.has_failed());
            files.extend(failed.map(|(file, _)| file.clone()));
            files.sort_unstable();
            files.dedup();
        }
        files
    }

    fn record(&mut self, file: PathBuf, mut outcome: Outcome) {
        if let Some(earlier) = self.outcomes.remove(&file) {
            if outcome.has_failed() {
                outcome.outputs = earlier.outputs;
                outcome.dependencies.extend(earlier.dependencies);
                outcome.dependencies.sort_unstable();
                outcome.dependencies.dedup();
            } else {
                remove_files(earlier.outputs.iter().filter(|path| !outcome.outputs.contains(path)));
            }
        }
        // Events name the file that a link leads to.
        let read = iter::once(&file).chain(&outcome.dependencies);
        let targets = read.filter_map(|path| dunce::canonicalize(path).ok().filter(|real| real != path));
        outcome.dependencies.extend(targets.collect::<Vec<_>>());
        for folder in outcome.dependencies.iter().filter_map(|path| path.parent()) {
            self.watch(folder);
        }
        self.outcomes.insert(file, outcome);
    }

    /// Removes what this session wrote for sources that are gone.
    fn remove_orphans(&mut self) {
        for (_, outcome) in self.outcomes.extract_if(|file, _| !self.found.has_file(file)) {
            remove_files(&outcome.outputs);
        }
    }

    /// Returns whether it has started to watch a folder.
    fn watch_sources(&mut self, found: &Found) -> bool {
        let layout = &self.project.layout;
        let parents = layout.named.iter().filter_map(|path| path.parent());
        let projects = layout.root.ancestors().filter(|folder| folder.join("tsconfig.json").is_file());
        let around: Vec<_> = parents.chain(projects).map(Path::to_owned).collect();
        found.folders.iter().chain(&around).filter(|folder| self.watch(folder)).count() > 0
    }

    fn watch(&mut self, folder: &Path) -> bool {
        if self.watched.contains(folder) || !folder.is_dir() {
            return false;
        }
        if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive) {
            report::show(&[Problem::warning(folder, format!("Cannot watch it: {error}."))]);
        }
        self.watched.insert(folder.to_owned())
    }
}

fn remove_files<'p>(paths: impl IntoIterator<Item = &'p PathBuf>) {
    for path in paths {
        // One that is left behind does no harm, as nothing imports it any more.
        let _ = fs::remove_file(path);
    }
}
