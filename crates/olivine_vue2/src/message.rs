use olivine_base::{Diagnostic, Span};

/// Where a node or a message comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Origin {
    /// The place in the source. An empty span is a start with no end.
    pub span: Span,
    /// Whether vue-template-compiler's `outputSourceRange` gives a range here. It has none for raw text
    /// and for nodes that the compiler made up; `span` is then the nearest place.
    pub is_ranged: bool,
}

impl Origin {
    /// The same place, with no range for `outputSourceRange`.
    pub const fn unranged(self) -> Self {
        Self { is_ranged: false, ..self }
    }

    /// The start of this place.
    pub const fn start(self) -> Self {
        Self { span: Span::at(self.span.start), ..self }
    }
}

impl From<Span> for Origin {
    fn from(span: Span) -> Self {
        Self { span, is_ranged: true }
    }
}

/// An error, or a tip, which is a [`Diagnostic`] with the severity of a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The cause and the place.
    pub diagnostic: Diagnostic,
    /// See [`Origin::is_ranged`].
    pub is_ranged: bool,
}

impl Message {
    /// An error at `origin`.
    pub fn error(text: impl Into<String>, origin: Origin) -> Self {
        Self { diagnostic: Diagnostic::error(text, origin.span), is_ranged: origin.is_ranged }
    }

    /// A tip at `origin`.
    pub fn tip(text: impl Into<String>, origin: Origin) -> Self {
        Self { diagnostic: Diagnostic::warning(text, origin.span), is_ranged: origin.is_ranged }
    }
}

impl From<Diagnostic> for Message {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { is_ranged: diagnostic.span.is_some(), diagnostic }
    }
}

/// The start of `text`, for quoting in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let text = olivine_base::text::trim(text);
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
