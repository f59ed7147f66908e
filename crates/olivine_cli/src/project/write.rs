//! Replaces outputs so that no reader ever sees half of one.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io, process};

use crate::compile::Content;
use crate::report::Problem;
use crate::source::unreadable;

/// A file that waits beside its destination. It is removed unless it has been moved there.
struct Staged<'p> {
    path: PathBuf,
    destination: &'p Path,
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if !self.path.as_os_str().is_empty() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Writes the outputs of one source. None is replaced until all have been written in full.
pub fn write_all(outputs: &[(PathBuf, Content)]) -> Result<(), Problem> {
    let mut staged = Vec::new();
    for (destination, content) in outputs {
        // An output that is left alone does not wake the tools that watch it.
        if !matches!(content, Content::Text(text) if fs::read(destination).is_ok_and(|old| old == text.as_bytes()))
        {
            staged.push(stage(destination, content)?);
        }
    }
    for mut file in staged {
        fs::rename(&file.path, file.destination).map_err(|error| unwritable(file.destination, &error))?;
        file.path.clear();
    }
    Ok(())
}

fn stage<'p>(destination: &'p Path, content: &Content) -> Result<Staged<'p>, Problem> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!(".olivine-{}-{}.tmp", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let staged = Staged { path: destination.with_file_name(name), destination };
    let create = || {
        fs::File::create(&staged.path).or_else(|_| {
            fs::create_dir_all(destination.parent().unwrap_or(destination))?;
            fs::File::create(&staged.path)
        })
    };
    let written = match content {
        Content::Text(text) => create().and_then(|mut file| io::Write::write_all(&mut file, text.as_bytes())),
        Content::CopyOf(path) => {
            let mut original = fs::File::open(path).map_err(|error| unreadable(path, &error))?;
            create().and_then(|mut file| io::copy(&mut original, &mut file)).map(drop)
        }
    };
    written.map_err(|error| unwritable(destination, &error))?;
    Ok(staged)
}

fn unwritable(path: &Path, error: &io::Error) -> Problem {
    Problem::error(path, format!("Cannot write it: {error}."))
}
