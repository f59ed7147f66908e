//! What a file was like when it was last looked at.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// It differs once a file or a folder is edited, or another takes its place. One that is absent has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    size: u64,
    pub modified: Option<SystemTime>,
    /// Renaming keeps the time of the last edit.
    identity: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { size: metadata.len(), modified: metadata.modified().ok(), identity: identity(&metadata) })
    }
}

#[cfg(unix)]
fn identity(metadata: &std::fs::Metadata) -> (u64, i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(metadata: &std::fs::Metadata) -> (u64, i64, i64) {
    let age = metadata.created().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    (age.unwrap_or_default().as_nanos() as u64, 0, 0)
}

#[derive(Default)]
pub struct Stamps(HashMap<PathBuf, Option<Stamp>>);

impl Stamps {
    /// Starts to follow `path`. Gives its stamp if that is new.
    pub fn add(&mut self, path: &Path) -> Option<Stamp> {
        if self.0.contains_key(path) {
            None
        } else {
            *self.0.entry(path.to_owned()).or_insert(Stamp::of(path))
        }
    }

    /// Makes `path` count as changed the next time.
    pub fn spoil(&mut self, path: &Path) {
        self.0.insert(path.to_owned(), None);
    }

    pub fn retain(&mut self, keep: impl Fn(&Path) -> bool) {
        self.0.retain(|path, _| keep(path));
    }

    pub fn has_any_changed(&self) -> bool {
        self.0.iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
    }

    /// The paths that have changed since the last call.
    pub fn take_changed(&mut self) -> Vec<PathBuf> {
        let has_changed = |(path, stamp): (&PathBuf, &mut Option<Stamp>)| {
            (std::mem::replace(stamp, Stamp::of(path)) != *stamp).then(|| path.clone())
        };
        self.0.iter_mut().filter_map(has_changed).collect()
    }
}
