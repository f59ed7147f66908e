//! Replaces outputs so that no reader ever sees half of one.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};

use ignore::WalkBuilder;

use crate::compile::Content;
use crate::report::FileDiagnostic;
use crate::source::unreadable;

const PREFIX: &str = ".olivine-";
const SUFFIX: &str = ".tmp";

/// A file that waits beside its destination. It is removed unless it has been moved there.
pub struct Staged<'p> {
    path: PathBuf,
    destination: &'p Path,
    /// Its lock tells another build that this one is alive.
    file: File,
}

impl Staged<'_> {
    pub fn commit(mut self) -> Result<(), FileDiagnostic> {
        fs::rename(&self.path, self.destination).map_err(|error| unwritable(self.destination, &error))?;
        self.path.clear();
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if !self.path.as_os_str().is_empty() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub fn stage<'p>(destination: &'p Path, content: &Content) -> Result<Staged<'p>, FileDiagnostic> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let fail = |error| unwritable(destination, &error);
    // Otherwise this would show only after other outputs of the source have been replaced.
    if destination.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
        return Err(fail(io::ErrorKind::IsADirectory.into()));
    }
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    let path = destination.with_file_name(format!("{PREFIX}{}-{count}{SUFFIX}", process::id()));
    let file = File::create(&path).or_else(|_| {
        fs::create_dir_all(destination.parent().unwrap_or(destination))?;
        File::create(&path)
    });
    let mut staged = Staged { file: file.map_err(fail)?, path, destination };
    // Some file systems have no locks.
    let _ = staged.file.try_lock();
    let written = match content {
        Content::Text(text) => staged.file.write_all(text.as_bytes()),
        Content::CopyOf(path) => {
            let mut original = File::open(path).map_err(|error| unreadable(path, &error))?;
            io::copy(&mut original, &mut staged.file).map(drop)
        }
    };
    written.map_err(fail)?;
    Ok(staged)
}

/// Whether the file at `path` has `content` already.
pub fn is_same(path: &Path, content: &Content) -> bool {
    let compare = || match content {
        Content::Text(text) => has_bytes(path, text.len() as u64, text.as_bytes()),
        Content::CopyOf(original) => {
            has_bytes(path, original.metadata()?.len(), BufReader::new(File::open(original)?))
        }
    };
    compare().unwrap_or(false)
}

fn has_bytes(path: &Path, length: u64, mut bytes: impl BufRead) -> io::Result<bool> {
    if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == length) {
        return Ok(false);
    }
    let mut file = BufReader::new(File::open(path)?);
    loop {
        let (ours, theirs) = (bytes.fill_buf()?, file.fill_buf()?);
        let count = ours.len().min(theirs.len());
        if count == 0 || ours[..count] != theirs[..count] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        bytes.consume(count);
        file.consume(count);
    }
}

/// The files in `folder` and the folders inside it. Links are not followed.
pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut walk = WalkBuilder::new(folder);
    let entries =
        walk.standard_filters(false).filter_entry(|it| it.file_name() != "node_modules").build().flatten();
    entries.filter(|it| it.file_type().is_some_and(|kind| kind.is_file())).map(ignore::DirEntry::into_path)
}

/// Removes the temporary files of builds that were killed.
pub fn remove_leftovers(folder: &Path) {
    let is_temporary = |path: &PathBuf| {
        let numbers =
            path.file_name().and_then(|name| name.to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        numbers
            .and_then(|it| it.split_once('-'))
            .is_some_and(|(a, b)| [a, b].iter().all(|it| it.parse::<u64>().is_ok()))
    };
    let is_in_use = |path: &PathBuf| {
        File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
    };
    for path in files_under(folder).filter(|path| is_temporary(path) && !is_in_use(path)) {
        // One that stays is only litter.
        let _ = fs::remove_file(path);
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> FileDiagnostic {
    FileDiagnostic::error(path, format!("Cannot write it: {error}."))
}
