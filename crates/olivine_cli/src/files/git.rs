//! Git's rules for ignoring files that are not checked in: `.git/info/exclude`, and the user's own list.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// The top of the repository that holds `path`.
pub fn top_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// The files that have those rules for the repository at `top`.
///
/// The walker finds them where they usually are, and needs no Git for that. Only Git knows where they are for a
/// submodule, or when the repository's own config or an included one names the list.
pub fn rule_files(top: &Path) -> Vec<PathBuf> {
    static KNOWN: Mutex<BTreeMap<PathBuf, Vec<PathBuf>>> = Mutex::new(BTreeMap::new());
    let ask = |arguments: [&str; 3]| {
        let answer = Command::new("git").arg("-C").arg(top).args(arguments).output().ok()?.stdout;
        Some(top.join(String::from_utf8(answer).ok()?.lines().next()?))
    };
    let questions = [["config", "--path", "core.excludesFile"], ["rev-parse", "--git-path", "info/exclude"]];
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(top.to_owned()).or_insert_with(|| questions.into_iter().filter_map(ask).collect()).clone()
}
