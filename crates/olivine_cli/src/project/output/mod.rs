//! The output folder. Whatever it is, and wherever its links lead, no file among the sources is replaced unless it
//! is an earlier output.

mod record;
mod write;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use self::record::Record;
pub use self::write::remove_leftovers;
use super::layout::Kind;
use super::walk::Found;
use crate::compile::Content;
use crate::report::{Problem, display};

/// The output folder, for one pass over the files.
pub struct Output<'p> {
    folder: &'p Path,
    found: &'p Found,
    /// Only a folder that lies among the sources needs one.
    record: Option<Record<'p>>,
    /// Where each folder really is, which a link may make another place.
    real_folders: Mutex<HashMap<PathBuf, PathBuf>>,
}

/// Why the outputs of a source are not all there.
pub struct Failure {
    pub problem: Problem,
    /// Whether some of them have been replaced all the same.
    pub is_partial: bool,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, is_partial: false }
    }
}

impl<'p> Output<'p> {
    pub fn open(folder: &'p Path, found: &'p Found) -> Self {
        let record = found.surrounds_output.then(|| Record::open(folder));
        Self { folder, found, record, real_folders: Mutex::default() }
    }

    /// Writes the outputs of one source. None is replaced until all have been written in full.
    pub fn write(&self, source: Kind, outputs: &[(PathBuf, Content)]) -> Result<(), Failure> {
        for (path, _) in outputs {
            self.check_place(path)?;
        }
        let mut staged = Vec::new();
        for (path, content) in outputs {
            // An output that is left alone does not wake the tools that watch it.
            let is_same = write::is_same(path, content);
            if let Some(record) = &self.record {
                if !is_same && !record.may_replace(path) {
                    let message = "The output would overwrite this file, which is among the sources and which Olivine \
                        did not write. Give -o another folder, or remove the file.";
                    return Err(Problem::error(path, message).into());
                }
                if source != Kind::Component {
                    record.add(path, content)?;
                }
            }
            if !is_same {
                staged.push(write::stage(path, content)?);
            }
        }
        for (index, file) in staged.into_iter().enumerate() {
            file.commit().map_err(|problem| Failure { problem, is_partial: index > 0 })?;
        }
        Ok(())
    }

    /// Removes outputs that no source gives any more.
    pub fn remove(&self, mut paths: Vec<PathBuf>) {
        let is_output = |path: &Path| self.record.as_ref().is_none_or(|record| record.may_replace(path));
        paths.retain(|path| self.check_place(path).is_ok() && is_output(path));
        for path in paths {
            // One that is left behind does no harm, as nothing imports it any more.
            let _ = fs::remove_file(path);
        }
    }

    /// Ends the pass.
    pub fn close(self) -> Option<Problem> {
        self.record?.close().err()
    }

    /// Refuses a path that is, or leads to, a place among the sources.
    fn check_place(&self, path: &Path) -> Result<(), Problem> {
        let (folder, name) = path.parent().zip(path.file_name()).expect("an output is a file in a folder");
        let mut known = self.real_folders.lock().unwrap_or_else(PoisonError::into_inner);
        let real = known.entry(folder.to_owned()).or_insert_with(|| real_path(folder)).join(name);
        let is_outside = !real.starts_with(self.folder);
        if is_outside && real.ancestors().any(|path| self.found.real_roots.contains(path)) {
            let message =
                format!("A link in the output folder leads to {}, among the sources.", display(&real));
            return Err(Problem::error(path, message + " Remove the link, or give -o another folder."));
        }
        if self.found.has_file(&real) || self.found.real_roots.contains(&real) {
            return Err(Problem::error(path, "The output would overwrite it. Give -o another folder."));
        }
        Ok(())
    }
}

/// `path` without links, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    let real = |part: &Path| Some(dunce::canonicalize(part).ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(real).unwrap_or_else(|| path.to_owned())
}
