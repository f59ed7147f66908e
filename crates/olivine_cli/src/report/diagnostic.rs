use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use olivine::{Diagnostic, LineIndex, Span};
use serde_json::{Value, json};

/// The bytes of a line that are kept on each side of a diagnostic's start. Generated files have endless lines.
const CONTEXT: usize = 100;

/// The code of the errors that are none in a project with a bundler.
pub const NEEDS_BUNDLER: u16 = 1004;

/// An error or a warning in a file. It holds what showing it needs, so that the file's text can be freed.
#[derive(Clone)]
pub struct FileDiagnostic {
    pub file: String,
    is_error: bool,
    code: Option<u16>,
    name: Option<String>,
    message: String,
    place: Option<Box<Place>>,
}

#[derive(Clone)]
struct Place {
    /// A line and a column, both from 1. Columns count UTF-16 units, as editors do.
    start: (u32, u32),
    end: (u32, u32),
    /// The line that the diagnostic starts on, or as much of it as is near.
    excerpt: String,
    /// Its bytes in the excerpt.
    marked: Range<usize>,
}

impl Place {
    fn new(text: &str, lines: &LineIndex, span: Span) -> Self {
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.ceil_char_boundary(span.end as usize).max(start);
        let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT))..start];
        let after = &text[start..text.floor_char_boundary(start + CONTEXT)];
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split(['\r', '\n']).next().unwrap_or_default();
        let [first, last] = [start, end].map(|offset| lines.position(offset as u32));
        Self {
            start: (first.line, first.column),
            end: (last.line, last.column),
            excerpt: [before, after].concat(),
            marked: before.len()..before.len() + after.len().min(end - start),
        }
    }
}

impl FileDiagnostic {
    /// An error in a file as a whole.
    pub fn error(path: &Path, message: impl Into<String>) -> Self {
        Self {
            file: super::display(path),
            is_error: true,
            code: None,
            name: None,
            message: message.into(),
            place: None,
        }
    }

    /// A warning about a file as a whole.
    pub fn warning(path: &Path, message: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(path, message) }
    }

    /// Gives each diagnostic its place in `text`, the content of the file at `path`.
    pub fn locate(path: &Path, text: &str, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Self> {
        let lines = std::cell::LazyCell::new(|| LineIndex::new(text));
        let locate = |diagnostic: Diagnostic| Self {
            is_error: diagnostic.is_error(),
            code: diagnostic.code,
            name: diagnostic.name.map(str::to_owned),
            place: diagnostic.span.map(|span| Box::new(Place::new(text, &lines, span))),
            ..Self::error(path, diagnostic.message)
        };
        diagnostics.into_iter().map(locate).collect()
    }

    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// Its message, if that holds for each file of the project, and so is shown only once.
    pub fn message_for_project(&self) -> Option<&str> {
        (self.name.as_deref() == Some(Diagnostic::OPTIMIZER_LEFT_OUT)).then_some(&self.message)
    }

    pub fn needs_bundler(&self) -> bool {
        self.code == Some(NEEDS_BUNDLER)
    }

    /// The entry for `--format json`.
    pub fn to_json(&self) -> Value {
        let position = |(line, column)| json!({ "line": line, "column": column });
        let mut entry = json!({
            "file": self.file,
            "severity": if self.is_error { "error" } else { "warning" },
            "code": self.code,
            "message": self.message,
            "start": self.place.as_ref().map(|place| position(place.start)),
            "end": self.place.as_ref().map(|place| position(place.end)),
        });
        if let Some(name) = &self.name {
            entry["name"] = name.as_str().into();
        }
        entry
    }

    /// The message, the place and the marked line, in colour.
    pub(super) fn frame(&self) -> String {
        let title = if self.is_error { Level::ERROR } else { Level::WARNING }.primary_title(&self.message);
        let title = self.name.iter().fold(title, |title, name| title.id(name));
        let origin = Origin::path(&self.file);
        let group = match self.place.as_deref() {
            None => title.element(origin),
            Some(Place { start: (line, column), excerpt, marked, .. }) => {
                let (line, column) = (*line as usize, *column as usize);
                let mark = AnnotationKind::Primary.span(marked.clone());
                let snippet = Snippet::source(excerpt).line_start(line).annotation(mark);
                // A snippet with a path counts the column itself, which is wrong if the line was cut.
                match excerpt[..marked.start].chars().count() + 1 == column {
                    true => title.element(snippet.path(&self.file)),
                    false => title.element(origin.line(line).char_column(column)).element(snippet),
                }
            }
        };
        Renderer::styled().render(&[group])
    }
}
