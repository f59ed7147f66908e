//! A parsed script, and small questions about JavaScript's syntax that several macros ask.

use std::borrow::Cow;

use olivine_base::text::{push_escaped, push_quoted, trim_start};
use olivine_base::{Diagnostic, Span};
use olivine_js::Dialect;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_span::GetSpan;
use oxc_syntax::identifier::is_identifier_name;
use oxc_syntax::number::ToJsString;

use super::slips;

/// The language of a script.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScriptLang {
    /// JavaScript.
    #[default]
    Js,
    /// JavaScript with JSX.
    Jsx,
    /// TypeScript.
    Ts,
    /// TypeScript with JSX.
    Tsx,
}

impl ScriptLang {
    /// The language that a `lang` attribute names, if it is one of these.
    pub fn from_attribute(lang: Option<&str>) -> Option<Self> {
        match lang {
            None | Some("" | "js") => Some(Self::Js),
            Some("jsx") => Some(Self::Jsx),
            Some("ts") => Some(Self::Ts),
            Some("tsx") => Some(Self::Tsx),
            Some(_) => None,
        }
    }

    /// The extension of a file in this language, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Js => "js",
            Self::Jsx => "jsx",
            Self::Ts => "ts",
            Self::Tsx => "tsx",
        }
    }

    /// Whether the language has types.
    pub fn is_typescript(self) -> bool {
        matches!(self, Self::Ts | Self::Tsx)
    }

    /// Whether the language has JSX.
    pub fn has_jsx(self) -> bool {
        matches!(self, Self::Jsx | Self::Tsx)
    }

    pub(crate) fn dialect(self) -> Dialect {
        Dialect { typescript: self.is_typescript(), jsx: self.has_jsx(), ..Dialect::JS }
    }
}

/// The tree of one script. Its spans count from the start of the script, and not of the file.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<'a> {
    pub program: &'a Program<'a>,
    /// Where the script starts in the file.
    pub offset: u32,
}

impl<'a> Parsed<'a> {
    pub fn new(
        arena: &'a Allocator,
        file: &'a str,
        span: Span,
        dialect: Dialect,
    ) -> Result<Self, Diagnostic> {
        let program = olivine_js::parse_program(arena, span.slice(file), dialect)
            .and_then(|program| slips::find(&program).map_or(Ok(program), Err))
            .map_err(|error| error.shifted(span.start))?;
        Ok(Self { program: arena.alloc(program), offset: span.start })
    }

    /// The place of the whole script in the file.
    pub fn extent(self) -> Span {
        Span::of(0..self.program.source_text.len()).shifted(self.offset)
    }

    /// The place of `node` in the file.
    pub fn span(self, node: &impl GetSpan) -> Span {
        Span::from(node.span()).shifted(self.offset)
    }

    /// The place in the file of two offsets into the script.
    pub fn between(self, start: u32, end: u32) -> Span {
        Span::new(start, end).shifted(self.offset)
    }

    pub fn text(self, node: &impl GetSpan) -> &'a str {
        node.span().source_text(self.program.source_text)
    }

    /// The text of an expression that will stand as an argument or as the value of a property.
    pub fn value_text(self, value: &Expression) -> Cow<'a, str> {
        match value {
            Expression::SequenceExpression(_) => format!("({})", self.text(value)).into(),
            _ => self.text(value).into(),
        }
    }

    pub fn error(self, message: impl Into<String>, node: &impl GetSpan) -> Diagnostic {
        Diagnostic::error(message, self.span(node))
    }

    /// Where the first token at or after `offset` starts. Trees have no nodes for parentheses or keywords.
    pub fn next_token(self, offset: u32) -> u32 {
        let Program { source_text: text, comments, .. } = self.program;
        let after_space = |offset: u32| (text.len() - trim_start(&text[offset as usize..]).len()) as u32;
        let mut next = after_space(offset);
        while let Ok(index) = comments.binary_search_by_key(&next, |comment| comment.span.start) {
            next = after_space(comments[index].span.end);
        }
        next
    }

    /// The place of an item of a list, with the comma after it if there is one.
    pub fn span_with_comma(self, item: &impl GetSpan) -> Span {
        let text = self.program.source_text;
        let oxc_span::Span { start, end, .. } = item.span();
        let next = self.next_token(end);
        self.between(start, if text[next as usize..].starts_with(',') { next + 1 } else { end })
    }
}

/// `expression` without the type assertions around it.
pub(super) fn unwrapped<'e, 'a>(expression: &'e Expression<'a>) -> &'e Expression<'a> {
    expression.get_inner_expression()
}

/// The call and the name of its function, if `expression` is a call such as `name()`.
pub(super) fn named_call<'a>(expression: &'a Expression<'a>) -> Option<(&'a str, &'a CallExpression<'a>)> {
    let Expression::CallExpression(call) = expression else { return None };
    let Expression::Identifier(callee) = &call.callee else { return None };
    Some((callee.name.as_str(), call))
}

pub(super) fn is_literal(expression: &Expression) -> bool {
    expression.is_literal() || matches!(expression, Expression::TemplateLiteral(_))
}

/// The name of a property, if it is an identifier, a string or a number.
pub(super) fn key_name<'a>(key: &PropertyKey<'a>) -> Option<Cow<'a, str>> {
    match key {
        PropertyKey::StaticIdentifier(key) => Some(key.name.as_str().into()),
        PropertyKey::StringLiteral(key) => Some(key.value.as_str().into()),
        PropertyKey::NumericLiteral(key) => Some(key.value.to_js_string().into()),
        _ => None,
    }
}

/// The properties of an object literal, without its spreads.
pub(super) fn properties<'a>(
    object: &'a ObjectExpression<'a>,
) -> impl Iterator<Item = &'a ObjectProperty<'a>> {
    object.properties.iter().filter_map(ObjectPropertyKind::as_property)
}

/// Whether a property is written as a method or an accessor.
pub(super) fn is_method(property: &ObjectProperty) -> bool {
    property.method || property.kind != PropertyKind::Init
}

/// The name that the other module knows an import by.
pub(crate) fn imported_name<'a>(specifier: &ImportDeclarationSpecifier<'a>) -> &'a str {
    match specifier {
        ImportDeclarationSpecifier::ImportSpecifier(specifier) => specifier.imported.name().as_str(),
        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => "*",
    }
}

/// The number that `key` spells, if JavaScript takes it for an index.
fn as_index(key: &str) -> Option<u32> {
    let is_canonical = key == "0" || key.starts_with(|c| matches!(c, '1'..='9'));
    is_canonical.then(|| key.parse().ok()).flatten()
}

/// Puts items in the order in which a JavaScript object lists its keys: indices first, and rising.
pub(crate) fn sort_like_object_keys<T>(items: &mut [T], key: impl Fn(&T) -> &str) {
    if items.iter().any(|item| as_index(key(item)).is_some()) {
        items.sort_by_key(|item| as_index(key(item)).map_or(u64::MAX, u64::from));
    }
}

/// Appends `key` as the key of an object literal.
pub(super) fn push_key(out: &mut String, key: &str) {
    // The official compiler quotes a `$` too.
    if (is_identifier_name(key) && !key.contains('$')) || as_index(key).is_some() {
        out.push_str(key);
    } else {
        push_quoted(out, key);
    }
}

/// Appends `["a", "b"]`.
pub(super) fn push_string_list(
    out: &mut String,
    items: impl IntoIterator<Item = impl AsRef<str>>,
    separator: &str,
) {
    out.push('[');
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index == 0 { "" } else { separator });
        push_quoted(out, item.as_ref());
    }
    out.push(']');
}

/// `text` as a string in single quotes.
pub(super) fn single_quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('\'');
    for part in text.split_inclusive(['\'', '"']) {
        let plain = part.trim_end_matches(['\'', '"']);
        push_escaped(&mut out, plain);
        out.push_str(if part.ends_with('\'') { "\\'" } else { &part[plain.len()..] });
    }
    out.push('\'');
    out
}
