//! oxc's tree of an expression of a template, for a back end that needs more than its identifiers.

use olivine_base::Span;
use oxc_allocator::{Allocator, Vec};
pub use oxc_ast::AstKind as Node;
pub use oxc_ast::ast;
use oxc_ast::ast::{ChainElement, Expression, ObjectPropertyKind, PropertyKey, PropertyKind};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use oxc_syntax::number::ToJsString;

use crate::expression::template_dialect;
use crate::parse::parse_expression_within;

/// Deeper expressions get no tree, so that code which walks one can recurse freely.
const MOST_LEVELS: usize = 96;

/// The tree of `text`. It has no nodes for parentheses.
pub fn parse<'a>(allocator: &'a Allocator, text: &'a str, jsx: bool) -> Option<&'a Expression<'a>> {
    Some(allocator.alloc(parse_expression_within(allocator, text, template_dialect(jsx), MOST_LEVELS).ok()?))
}

/// The place of a node in the text.
#[inline]
pub fn span(node: &impl GetSpan) -> Span {
    node.span().into()
}

/// The node of `expression`, or for an optional chain that of its last link.
pub fn node<'a>(expression: &'a Expression<'a>) -> Node<'a> {
    let Expression::ChainExpression(chain) = expression else { return Node::from_expression(expression) };
    match &chain.expression {
        ChainElement::CallExpression(it) => Node::CallExpression(it),
        ChainElement::TSNonNullExpression(it) => Node::TSNonNullExpression(it),
        ChainElement::ComputedMemberExpression(it) => Node::ComputedMemberExpression(it),
        ChainElement::StaticMemberExpression(it) => Node::StaticMemberExpression(it),
        ChainElement::PrivateFieldExpression(it) => Node::PrivateFieldExpression(it),
    }
}

/// Calls `visit` with each [`node`] but for types, and its ancestors from the outermost in. Parents come first.
pub fn walk<'a>(allocator: &Allocator, tree: &Expression<'a>, visit: &mut dyn FnMut(Node<'a>, &[Node<'a>])) {
    Walker { ancestors: Vec::with_capacity_in(8, &allocator), visit }.visit_expression(tree);
}

struct Walker<'w, 'a> {
    ancestors: Vec<'w, Node<'a>>,
    visit: &'w mut dyn FnMut(Node<'a>, &[Node<'a>]),
}

impl<'a> VisitJs<'a> for Walker<'_, 'a> {
    fn enter_node(&mut self, node: Node<'a>) {
        if !matches!(node, Node::ChainExpression(_)) {
            (self.visit)(node, &self.ancestors);
            self.ancestors.push(node);
        }
    }

    fn leave_node(&mut self, node: Node<'a>) {
        if !matches!(node, Node::ChainExpression(_)) {
            self.ancestors.pop();
        }
    }
}

/// The object of `a.b` or `a[b]`, and whether a `?.` follows it.
#[inline]
pub fn object_of(member: Node<'_>) -> Option<(&Expression<'_>, bool)> {
    match member {
        Node::StaticMemberExpression(it) => Some((&it.object, it.optional)),
        Node::ComputedMemberExpression(it) => Some((&it.object, it.optional)),
        _ => None,
    }
}

/// Whether a member or a call has a `?.` at or before it. Parentheses end the chain of a member.
pub fn is_in_chain(link: Node<'_>) -> bool {
    match link {
        Node::CallExpression(call) => call.optional || is_in_chain(node(&call.callee)),
        Node::TSNonNullExpression(it) => is_in_chain(node(&it.expression)),
        _ => object_of(link)
            .is_some_and(|(object, is_optional)| is_optional || is_in_chain(Node::from_expression(object))),
    }
}

/// The key and the value of `key: value` or `key`, if the key is neither computed nor a method's.
pub fn entry<'a>(
    allocator: &'a Allocator,
    property: &'a ObjectPropertyKind<'a>,
) -> Option<(&'a str, &'a Expression<'a>)> {
    let it =
        property.as_property().filter(|it| it.kind == PropertyKind::Init && !it.method && !it.computed)?;
    let key = match &it.key {
        PropertyKey::StaticIdentifier(key) => key.name.as_str(),
        key => literal_text(allocator, key.as_expression().filter(|it| !it.is_big_int_literal())?, true)?,
    };
    Some((key, &it.value))
}

/// `String(literal)`, if it is a string, or a template of strings and numbers. With `takes_numbers`, a number counts.
pub fn literal_text<'a>(
    allocator: &'a Allocator,
    literal: &Expression<'a>,
    takes_numbers: bool,
) -> Option<&'a str> {
    Some(match literal {
        Expression::StringLiteral(it) if !it.lone_surrogates => it.value.as_str(),
        Expression::NumericLiteral(it) if takes_numbers => allocator.alloc_str(&it.value.to_js_string()),
        Expression::BigIntLiteral(it) if takes_numbers => it.value.as_str(),
        Expression::TemplateLiteral(it) => {
            allocator.alloc_str(&template_text(it, |part| literal_text(allocator, part, true))?)
        }
        _ => return None,
    })
}

/// The text of a template literal, in which `text_of` gives that of each `${}`.
pub fn template_text<'t, 'a, Text: AsRef<str>>(
    template: &'t ast::TemplateLiteral<'a>,
    text_of: impl Fn(&'t Expression<'a>) -> Option<Text>,
) -> Option<String> {
    let mut text = String::new();
    for (index, quasi) in template.quasis.iter().enumerate() {
        text.push_str(quasi.value.cooked.filter(|_| !quasi.lone_surrogates)?.as_str());
        if let Some(part) = template.expressions.get(index) {
            text.push_str(text_of(part)?.as_ref());
        }
    }
    Some(text)
}

/// Whether it needs parentheses as the test of a `?:`.
pub fn binds_loosely(expression: &Expression<'_>) -> bool {
    use Expression::*;
    expression.is_function()
        || matches!(
            expression,
            ConditionalExpression(_) | SequenceExpression(_) | AssignmentExpression(_) | UpdateExpression(_)
        )
}

/// Whether it is a string, a number, a boolean or `null`. A string with half of a surrogate pair has no text in Rust.
pub fn is_primitive_literal(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::StringLiteral(it) => !it.lone_surrogates,
        Expression::RegExpLiteral(_) => false,
        other => other.is_literal(),
    }
}

/// The expressions in a template literal, unless its text has half of a surrogate pair.
pub fn substitutions<'t, 'a>(template: &'t ast::TemplateLiteral<'a>) -> Option<&'t [Expression<'a>]> {
    template.quasis.iter().all(|quasi| !quasi.lone_surrogates).then_some(&template.expressions)
}
