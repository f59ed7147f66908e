//! What came of one file.

use std::path::PathBuf;

use crate::report::FileDiagnostic;

#[derive(Default)]
pub struct Outcome {
    pub diagnostics: Vec<FileDiagnostic>,
    /// The other files that were read for it.
    pub dependencies: Vec<PathBuf>,
    /// The files that were written for it.
    pub outputs: Vec<PathBuf>,
    /// Whether some were written although it failed.
    pub is_partial: bool,
    /// How many of its blocks only a bundler can read.
    pub unchecked: usize,
}

impl Outcome {
    pub fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(FileDiagnostic::is_error)
    }
}
