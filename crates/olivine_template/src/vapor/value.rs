//! An expression or a fixed string, with what Vapor asks about it.
//! Official: `isStaticExpression`, `isConstantExpression`, `getLiteralExpressionValue`.

use std::cell::{Cell, OnceCell};

use olivine_base::Span;
use olivine_base::text::trim_start;
use olivine_js::expression::{Analysis, Grammar, Identifier, Role, Shape, analyze};
use olivine_js::tree::ast::{ArrayExpressionElement, Expression as Js, ObjectPropertyKind};
use olivine_js::tree::{self, Node, literal_text};
use olivine_js::{is_allowed_global, is_reserved_word, is_simple_identifier};

use crate::arena::Arena;
use crate::ast::{Constancy, Expression, Syntax};
use crate::bindings::BindingType;
use crate::options::Options;

#[derive(Debug, Clone, Copy)]
pub(super) enum Form<'a> {
    /// The text is a string's value.
    String,
    /// One word, which may be a keyword.
    Name,
    Code(&'a Analysis<'a>),
    /// Code for the URL of an imported asset.
    Asset,
    /// Blank or invalid code, which is copied as it is.
    Verbatim,
}

pub(super) struct Value<'a> {
    pub text: &'a str,
    pub span: Span,
    pub form: Form<'a>,
    /// Whether offsets in the text are offsets in the span.
    pub is_as_written: bool,
    tree: OnceCell<Option<&'a Js<'a>>>,
    /// What is written in its place once an effect has put its repeated parts in variables.
    pub replacement: Cell<Option<&'a Value<'a>>>,
}

/// Makes values, and answers the questions that need their structure.
#[derive(Clone, Copy)]
pub(super) struct Values<'a, 'o> {
    pub arena: &'a Arena,
    pub options: &'o Options<'o>,
}

impl<'a> Value<'a> {
    #[inline]
    pub fn as_string(&self) -> Option<&'a str> {
        matches!(self.form, Form::String).then_some(self.text)
    }

    #[inline]
    pub fn is_string(&self) -> bool {
        matches!(self.form, Form::String)
    }

    pub fn is_blank(&self) -> bool {
        trim_start(self.text).is_empty()
    }

    #[inline]
    pub fn identifiers(&self) -> &'a [Identifier<'a>] {
        if let Form::Code(analysis) = self.form { analysis.identifiers } else { &[] }
    }

    /// Whether it may be made of literals alone. It is a quick test that spares most values their tree.
    #[inline]
    pub fn has_no_variables(&self) -> bool {
        self.identifiers().iter().all(|identifier| identifier.name == "undefined")
    }

    #[inline]
    pub fn current(&self) -> &Self {
        self.replacement.get().unwrap_or(self)
    }

    pub fn shape(&self) -> Shape {
        match self.form {
            Form::Name if self.text != "undefined" && !is_reserved_word(self.text) => Shape::Place,
            Form::Code(analysis) => analysis.shape,
            _ => Shape::Other,
        }
    }

    /// Whether `node` is a variable that comes from outside the expression.
    pub fn is_free(&self, node: Node<'_>) -> bool {
        let Node::IdentifierReference(variable) = node else { return false };
        let identifiers = self.identifiers();
        let at = identifiers.binary_search_by_key(&variable.span.start, |identifier| identifier.span.start);
        at.is_ok_and(|at| identifiers[at].role == Role::Free)
    }
}

impl<'a> Values<'a, '_> {
    #[inline]
    pub fn make(self, text: &'a str, span: Span, form: Form<'a>, is_as_written: bool) -> &'a Value<'a> {
        self.arena.alloc(Value {
            text,
            span,
            form,
            is_as_written,
            tree: OnceCell::new(),
            replacement: Cell::new(None),
        })
    }

    #[inline]
    pub fn string(self, text: &'a str, span: Span) -> &'a Value<'a> {
        self.make(text, span, Form::String, false)
    }

    pub fn name(self, text: &'a str, span: Span) -> &'a Value<'a> {
        self.make(text, span, Form::Name, false)
    }

    /// The same code, with no replacement now or later.
    pub fn twin(self, value: &Value<'a>) -> &'a Value<'a> {
        self.make(value.text, value.span, value.form, value.is_as_written)
    }

    /// Code that is not in the source as it is.
    pub fn code(self, text: &'a str, span: Span) -> &'a Value<'a> {
        self.make(text, span, self.analyze(text, Grammar::Expression), false)
    }

    fn analyze(self, text: &'a str, grammar: Grammar) -> Form<'a> {
        analyze(self.arena, text, grammar, self.options.jsx)
            .map_or(Form::Verbatim, |it| Form::Code(self.arena.alloc(it)))
    }

    #[inline]
    pub fn of(self, expression: &Expression<'a>) -> &'a Value<'a> {
        self.parsed(expression, Grammar::Expression)
    }

    /// `grammar` is for an expression that the parser has not seen.
    #[inline]
    pub fn parsed(self, expression: &Expression<'a>, grammar: Grammar) -> &'a Value<'a> {
        let Expression { text, span, .. } = *expression;
        let form = match expression.syntax {
            _ if expression.is_static => Form::String,
            Syntax::Identifier => Form::Name,
            Syntax::Parsed(analysis) => Form::Code(analysis),
            _ if expression.constancy == Constancy::Stringifiable => Form::Asset,
            Syntax::Unparsed if is_simple_identifier(text) => Form::Name,
            Syntax::Unparsed if !trim_start(text).is_empty() => self.analyze(text, grammar),
            _ => Form::Verbatim,
        };
        self.make(text, span, form, span.start as usize + text.len() == span.end as usize)
    }

    /// A part of `whole`, as a value of its own.
    pub fn part(self, whole: &Value<'a>, part: Span) -> &'a Value<'a> {
        let text = part.slice(whole.text);
        let form =
            if is_simple_identifier(text) { Form::Name } else { self.analyze(text, Grammar::Expression) };
        let span = if whole.is_as_written { part.shifted(whole.span.start) } else { whole.span };
        self.make(text, span, form, whole.is_as_written)
    }

    /// Its tree, if it is code that is more than a word.
    #[inline]
    pub fn tree(self, value: &Value<'a>) -> Option<&'a Js<'a>> {
        let Form::Code(_) = value.form else { return None };
        *value.tree.get_or_init(|| tree::parse(self.arena, value.text, self.options.jsx))
    }

    /// Its text, if it is a string or a literal of one. With `takes_numbers`, a number counts.
    #[inline]
    pub fn literal(self, value: &Value<'a>, takes_numbers: bool) -> Option<&'a str> {
        match value.form {
            Form::String => Some(value.text),
            Form::Code(analysis) if analysis.identifiers.is_empty() => {
                literal_text(self.arena, self.tree(value)?, takes_numbers)
            }
            _ => None,
        }
    }

    /// The value as a fixed string, if it is a [`literal`](Self::literal), and otherwise as it is.
    #[inline]
    pub fn resolve(self, value: &'a Value<'a>, takes_numbers: bool) -> &'a Value<'a> {
        if value.is_string() {
            return value;
        }
        self.literal(value, takes_numbers).map_or(value, |text| self.string(text, value.span))
    }

    /// Whether it is a literal or a global, and so reads no state.
    #[inline]
    pub fn is_constant(self, value: &Value<'a>) -> bool {
        match value.form {
            Form::Name => {
                is_literal_word(value.text) || value.text == "this" || is_allowed_global(value.text)
            }
            _ => self.literal(value, true).is_some(),
        }
    }

    /// Whether it has the same value for as long as the component lives.
    pub fn never_changes(self, value: &Value<'a>) -> bool {
        let is_fixed = |name: &str| self.options.binding(name) == Some(BindingType::LiteralConst);
        match value.form {
            Form::Name => is_literal_word(value.text) || is_fixed(value.text),
            _ => {
                value.identifiers().iter().all(|it| is_fixed(it.name))
                    && self.tree(value).is_some_and(is_fixed_data)
            }
        }
    }
}

pub(super) fn is_literal_word(word: &str) -> bool {
    matches!(word, "true" | "false" | "null")
}

/// Whether it is made of literals and operators.
fn is_computed_from_literals(tree: &Js<'_>) -> bool {
    let all = |parts: &[&Js<'_>]| parts.iter().copied().all(is_computed_from_literals);
    match tree.get_inner_expression() {
        Js::UnaryExpression(it) => all(&[&it.argument]),
        Js::BinaryExpression(it) => all(&[&it.left, &it.right]),
        Js::LogicalExpression(it) => all(&[&it.left, &it.right]),
        Js::ConditionalExpression(it) => all(&[&it.test, &it.consequent, &it.alternate]),
        Js::SequenceExpression(it) => it.expressions.iter().all(is_computed_from_literals),
        Js::TemplateLiteral(it) => {
            tree::substitutions(it).is_some_and(|it| it.iter().all(is_computed_from_literals))
        }
        other => tree::is_primitive_literal(other),
    }
}

/// Whether it is that, a variable, or an array or object of those.
fn is_fixed_data(tree: &Js<'_>) -> bool {
    match tree.get_inner_expression() {
        Js::Identifier(_) | Js::RegExpLiteral(_) => true,
        Js::ArrayExpression(array) => array.elements.iter().all(|item| match item {
            ArrayExpressionElement::SpreadElement(it) => is_fixed_data(&it.argument),
            _ => item.as_expression().is_none_or(is_fixed_data),
        }),
        Js::ObjectExpression(object) => object.properties.iter().all(|property| match property {
            ObjectPropertyKind::SpreadProperty(it) => is_fixed_data(&it.argument),
            ObjectPropertyKind::ObjectProperty(it) => {
                it.key.as_expression().is_none_or(is_fixed_data) && is_fixed_data(&it.value)
            }
        }),
        other => is_computed_from_literals(other),
    }
}
