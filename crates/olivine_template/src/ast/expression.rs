use olivine_base::Span;
use olivine_js::expression::{Analysis, Role};

/// How far the optimiser may rely on a value never changing. Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constancy {
    /// It may change.
    Dynamic,
    /// It is fixed for each instance of the component, so it needs no patching.
    SkipsPatch,
    /// It is fixed for all instances, so it can be hoisted or cached.
    Cacheable,
    /// It is known when compiling, so it can be written as HTML.
    Stringifiable,
}

/// An identifier inside a prefixed expression.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Piece {
    /// Where it is in the prefixed text, prefix included.
    pub code: Span,
    /// Where it was in the text as written.
    pub written: Span,
    /// Whether it stands for the same thing in every render.
    pub is_constant: bool,
}

/// What is known about an expression's text.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Syntax<'a> {
    Unparsed,
    Identifier,
    Invalid,
    Parsed(&'a Analysis<'a>),
    Prefixed { written: &'a Expression<'a>, pieces: &'a [Piece] },
}

/// A piece of JavaScript, or a fixed string where either may stand.
#[derive(Debug, Clone, Copy)]
pub struct Expression<'a> {
    /// The code, or the string's value.
    pub text: &'a str,
    /// Its place in the source. Code that the compiler made up has an empty span.
    pub span: Span,
    /// Whether `text` is a string's value and not code.
    pub is_static: bool,
    /// How far it is constant.
    pub constancy: Constancy,
    pub(crate) syntax: Syntax<'a>,
}

impl<'a> Expression<'a> {
    /// A piece of code.
    #[inline]
    pub fn code(text: &'a str, span: Span) -> Self {
        Self { text, span, is_static: false, constancy: Constancy::Dynamic, syntax: Syntax::Unparsed }
    }

    /// A fixed string.
    #[inline]
    pub fn string(text: &'a str, span: Span) -> Self {
        Self { is_static: true, constancy: Constancy::Stringifiable, ..Self::code(text, span) }
    }

    /// The same expression, with another constancy.
    #[inline]
    pub fn with_constancy(self, constancy: Constancy) -> Self {
        Self { constancy, ..self }
    }

    /// The same code as a compound expression, with `pieces` as its identifiers. It is not prefixed again.
    pub fn with_pieces(&'a self, pieces: &'a [Piece]) -> Self {
        Self { syntax: Syntax::Prefixed { written: self, pieces }, ..*self }
    }

    /// The identifiers, once they have been prefixed. A lone identifier has no pieces.
    #[inline]
    pub fn pieces(&self) -> &'a [Piece] {
        match self.syntax {
            Syntax::Prefixed { pieces, .. } => pieces,
            _ => &[],
        }
    }

    /// Whether it is what the official compiler calls a compound expression. Those are laid out and
    /// optimised differently from simple ones.
    #[inline]
    pub fn is_compound(&self) -> bool {
        !self.pieces().is_empty()
    }

    /// Whether the parser found it to be a lone identifier.
    pub fn is_identifier(&self) -> bool {
        matches!(self.written().syntax, Syntax::Identifier)
    }

    /// The expression before any prefixing.
    pub fn written(&self) -> &Self {
        match self.syntax {
            Syntax::Prefixed { written, .. } => written,
            _ => self,
        }
    }

    /// The value, if it is a fixed string.
    #[inline]
    pub fn as_static(&self) -> Option<&'a str> {
        self.is_static.then_some(self.text)
    }

    pub(crate) fn analysis(&self) -> Option<&'a Analysis<'a>> {
        match self.written().syntax {
            Syntax::Parsed(analysis) => Some(analysis),
            _ => None,
        }
    }

    /// The names that it declares, taken as a function's parameters.
    pub(crate) fn parameter_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let analysis = self.analysis();
        let identifiers = analysis.map_or(&[][..], |analysis| analysis.identifiers);
        let declared = identifiers.iter().filter(|identifier| identifier.role == Role::Parameter);
        declared.map(|identifier| identifier.name).chain(analysis.is_none().then_some(self.text))
    }
}

impl Piece {
    /// A piece at `code` that stands for the text at `written`.
    pub fn new(code: Span, written: Span, is_constant: bool) -> Self {
        Self { code, written, is_constant }
    }
}
