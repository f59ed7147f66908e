use olivine_base::{Diagnostic, Span};

/// Where a node or a message comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Origin {
    /// The place in the source. An empty span is a start with no end.
    pub span: Span,
    /// The range that vue-template-compiler's `outputSourceRange` gives for it. That of an attribute
    /// takes in most of the white space before it; raw text and made-up nodes have none.
    pub range: Option<Span>,
}

impl Origin {
    /// The same place, with no range for `outputSourceRange`.
    pub const fn unranged(self) -> Self {
        Self { range: None, ..self }
    }

    /// The start of this place.
    pub fn start(self) -> Self {
        Self { span: Span::at(self.span.start), range: self.range.map(|range| Span::at(range.start)) }
    }

    /// The same place, carried on up to `end`.
    pub fn until(self, end: u32) -> Self {
        Self { span: Span { end, ..self.span }, range: self.range.map(|range| Span { end, ..range }) }
    }
}

impl From<Span> for Origin {
    fn from(span: Span) -> Self {
        Self { span, range: Some(span) }
    }
}

/// An error, or a tip, which is a [`Diagnostic`] with the severity of a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The cause and the place.
    pub diagnostic: Diagnostic,
    /// See [`Origin::range`].
    pub range: Option<Span>,
}

impl Message {
    /// An error at `origin`.
    pub fn error(text: impl Into<String>, origin: Origin) -> Self {
        Self { diagnostic: Diagnostic::error(text, origin.span), range: origin.range }
    }

    /// A tip at `origin`.
    pub fn tip(text: impl Into<String>, origin: Origin) -> Self {
        Self { diagnostic: Diagnostic::warning(text, origin.span), range: origin.range }
    }
}

impl From<Diagnostic> for Message {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { range: diagnostic.span, diagnostic }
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
