use olivine_base::Span;

use super::Expression;

/// An attribute or a directive.
#[derive(Debug, Clone, Copy)]
pub enum Prop<'a> {
    /// `name="value"`
    Attribute(Attribute<'a>),
    /// `v-name:argument.modifier="value"`, or a shorthand.
    Directive(&'a Directive<'a>),
}

impl<'a> Prop<'a> {
    /// Its place in the source.
    pub fn span(&self) -> Span {
        match self {
            Self::Attribute(attribute) => attribute.span,
            Self::Directive(directive) => directive.span,
        }
    }

    /// The directive, if it is one.
    #[inline]
    pub fn as_directive(self) -> Option<&'a Directive<'a>> {
        match self {
            Self::Directive(directive) => Some(directive),
            Self::Attribute(_) => None,
        }
    }

    /// An attribute's value as a fixed string, or a directive's expression.
    #[inline]
    pub fn value(&self) -> Option<&'a Expression<'a>> {
        match self {
            Self::Attribute(attribute) => attribute.value,
            Self::Directive(directive) => directive.value,
        }
    }

    /// The name of the attribute that it sets, directly or through `v-bind` with a fixed argument.
    #[inline]
    pub fn sets(&self) -> Option<&'a str> {
        match self {
            Self::Attribute(attribute) => Some(attribute.name.text),
            Self::Directive(directive) => directive.bound_name(),
        }
    }
}

/// An attribute with a fixed value.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Attribute<'a> {
    /// The name, as a fixed string.
    pub name: &'a Expression<'a>,
    /// The value, as a fixed string. Its span takes in the quotes.
    pub value: Option<&'a Expression<'a>>,
    /// Its place in the source.
    pub span: Span,
}

impl<'a> Attribute<'a> {
    /// An attribute.
    pub fn new(name: &'a Expression<'a>, value: Option<&'a Expression<'a>>, span: Span) -> Self {
        Self { name, value, span }
    }
}

/// The directives that Vue defines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum DirectiveKind {
    Bind,
    Cloak,
    Else,
    ElseIf,
    For,
    Html,
    If,
    Memo,
    Model,
    On,
    Once,
    Pre,
    Show,
    Slot,
    Text,
    /// Any other name.
    Custom,
}

impl DirectiveKind {
    fn of(name: &str) -> Self {
        match name.as_bytes() {
            b"bind" => Self::Bind,
            b"cloak" => Self::Cloak,
            b"else" => Self::Else,
            b"else-if" => Self::ElseIf,
            b"for" => Self::For,
            b"html" => Self::Html,
            b"if" => Self::If,
            b"memo" => Self::Memo,
            b"model" => Self::Model,
            b"on" => Self::On,
            b"once" => Self::Once,
            b"pre" => Self::Pre,
            b"show" => Self::Show,
            b"slot" => Self::Slot,
            b"text" => Self::Text,
            _ => Self::Custom,
        }
    }

    pub(crate) fn is_conditional(self) -> bool {
        matches!(self, Self::If | Self::ElseIf | Self::Else)
    }
}

/// A directive.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Directive<'a> {
    /// The name without `v-`: `bind` for `:id`.
    pub name: &'a str,
    /// Which of Vue's directives the name stands for.
    pub kind: DirectiveKind,
    /// All that was written before the `=`.
    pub raw_name: &'a str,
    /// The argument: a fixed string, or code if it was written in brackets.
    pub argument: Option<&'a Expression<'a>>,
    /// The modifiers, as fixed strings.
    pub modifiers: &'a [Expression<'a>],
    /// The expression.
    pub value: Option<&'a Expression<'a>>,
    /// The parts of a well-formed `v-for`.
    pub loop_head: Option<&'a LoopHead<'a>>,
    /// Its place in the source.
    pub span: Span,
}

impl<'a> Directive<'a> {
    /// A directive with no argument, modifiers or value.
    #[inline]
    pub fn new(name: &'a str, span: Span) -> Self {
        Self::of_kind(DirectiveKind::of(name), name, span)
    }

    #[inline]
    pub(crate) fn of_kind(kind: DirectiveKind, name: &'a str, span: Span) -> Self {
        Self { name, kind, raw_name: "", argument: None, modifiers: &[], value: None, loop_head: None, span }
    }

    pub(crate) fn bind(argument: Option<&'a Expression<'a>>, value: &'a Expression<'a>, span: Span) -> Self {
        Self { argument, value: Some(value), ..Self::new("bind", span) }
    }

    /// The argument of a `v-bind`, if it is fixed.
    #[inline]
    pub fn bound_name(&self) -> Option<&'a str> {
        self.argument.filter(|_| self.kind == DirectiveKind::Bind)?.as_static()
    }

    pub(crate) fn has_modifier(&self, name: &str) -> bool {
        self.modifiers.iter().any(|modifier| modifier.text == name)
    }
}

/// `(value, key, index) in source`
#[derive(Debug, Clone, Copy)]
pub struct LoopHead<'a> {
    /// What is looped over.
    pub source: &'a Expression<'a>,
    /// The value, the key and the index, each of which may be left out.
    pub aliases: [Option<&'a Expression<'a>>; 3],
}
