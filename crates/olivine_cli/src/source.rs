//! Reads the user's text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use olivine::{Diagnostic, Span};
use olivine_base::limits::SOURCE_BYTES;

use crate::report::FileDiagnostic;

/// A text, and the file that it came from.
pub struct Source<'p> {
    pub path: &'p Path,
    /// Without a byte order mark.
    pub text: String,
}

impl<'p> Source<'p> {
    pub fn read(path: &'p Path) -> Result<Self, FileDiagnostic> {
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Self::read_from(file, path, size)
    }

    /// Reads no more than the limit, since the input may never end.
    pub fn read_from(input: impl Read, path: &'p Path, likely_size: u64) -> Result<Self, FileDiagnostic> {
        let most = SOURCE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(likely_size.min(most) as usize);
        input.take(most).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
        if bytes.len() > SOURCE_BYTES {
            let message = format!("The file is larger than the limit of {} MiB.", SOURCE_BYTES >> 20);
            return Err(FileDiagnostic::error(path, message));
        }
        let mut text = String::from_utf8(bytes).map_err(|error| {
            let place = Span::at(error.utf8_error().valid_up_to() as u32);
            let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
            Self { path, text }.locate(Diagnostic::error("The file is not UTF-8. Save it as UTF-8.", place))
        })?;
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(Self { path, text })
    }

    /// Git writes CRLF on Windows, where a checkout must still give the same output.
    pub fn with_unix_line_ends(self) -> Self {
        if !self.text.contains('\r') {
            return self;
        }
        Self { text: self.text.replace("\r\n", "\n").replace('\r', "\n"), ..self }
    }

    pub fn locate_all(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<FileDiagnostic> {
        FileDiagnostic::locate(self.path, &self.text, diagnostics)
    }

    pub fn locate(&self, diagnostic: Diagnostic) -> FileDiagnostic {
        self.locate_all([diagnostic]).remove(0)
    }
}

pub fn unreadable(path: &Path, error: &io::Error) -> FileDiagnostic {
    FileDiagnostic::error(path, format!("Cannot read it: {error}."))
}
