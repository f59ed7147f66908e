use std::fmt;

use crate::span::Span;

/// Whether a [`Diagnostic`] makes the output unusable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input compiles, but is likely a mistake.
    Warning,
}

/// An error in the input, with its place and its cause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// The number that the official compiler gives this error, if it has one.
    pub code: Option<u16>,
    /// The name of its kind, if it goes by one, such as `COMPILER_FILTERS`.
    pub name: Option<&'static str>,
    /// The cause, in words.
    pub message: String,
    /// The place in the source. Errors in the options have none.
    pub span: Option<Span>,
}

impl Diagnostic {
    /// The name of the warning that the optimiser is left out. It is the same for each template of a project.
    pub const OPTIMIZER_LEFT_OUT: &'static str = "optimizer-left-out";

    /// An error with no code.
    pub fn error(message: impl Into<String>, span: impl Into<Option<Span>>) -> Self {
        Self { severity: Severity::Error, code: None, name: None, message: message.into(), span: span.into() }
    }

    /// A warning with no code.
    pub fn warning(message: impl Into<String>, span: impl Into<Option<Span>>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message, span) }
    }

    /// The same diagnostic with the official compiler's number for it.
    pub fn with_code(self, code: u16) -> Self {
        Self { code: Some(code), ..self }
    }

    /// The same diagnostic with the name of its kind.
    pub fn with_name(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The same diagnostic in a text that has `offset` more bytes before it.
    pub fn shifted(self, offset: u32) -> Self {
        Self { span: self.span.map(|span| span.shifted(offset)), ..self }
    }

    /// Whether this is an error and not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}
