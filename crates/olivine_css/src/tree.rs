//! The structure of a style sheet. Nodes point into the source; only rewritten preludes own text.

use olivine_base::Span;

pub(crate) struct Node<'a> {
    /// The white space and stray punctuation before the node. Only a [`Kind::Group`] can lack it.
    pub before: Option<&'a str>,
    /// The node's text, without a closing semicolon. For a rule with a block, up to and with its `{`.
    pub span: Span,
    pub kind: Kind<'a>,
}

pub(crate) enum Kind<'a> {
    Comment,
    /// `value` leaves out `!important`.
    Declaration {
        property: Span,
        value: Span,
    },
    Rule(Box<Rule<'a>>),
    Group(Box<Group<'a>>),
}

/// A style rule or an at-rule.
pub(crate) struct Rule<'a> {
    /// The name after the `@` of an at-rule.
    pub at_name: Option<&'a str>,
    /// The selector, or the parameters of an at-rule, without the trivia around it.
    pub prelude: Span,
    /// What to print in place of the prelude.
    pub new_prelude: Option<String>,
    pub block: Option<Block<'a>>,
    /// A stray semicolon after a style rule, with the space before it.
    pub stray_semicolon: &'a str,
}

/// The inside of a pair of braces, or the whole sheet.
#[derive(Default)]
pub(crate) struct Block<'a> {
    pub children: Vec<Node<'a>>,
    /// Whether the last child that is not a comment ended in a semicolon.
    pub ends_in_semicolon: bool,
    /// The white space after the last child.
    pub after: &'a str,
    /// The offset of the `}`.
    pub close: u32,
}

/// The `& { ... }` that scoping puts around declarations that stand beside nested rules.
pub(crate) struct Group<'a> {
    pub is_scoped: bool,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn as_rule(&self) -> Option<&Rule<'a>> {
        match &self.kind {
            Kind::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    pub fn block(&self) -> Option<&Block<'a>> {
        self.as_rule()?.block.as_ref()
    }

    pub fn is_style_rule(&self) -> bool {
        self.as_rule().is_some_and(|rule| rule.at_name.is_none())
    }

    /// The nodes between this one's braces, if it has braces.
    pub fn children(&self) -> Option<&[Node<'a>]> {
        match &self.kind {
            Kind::Group(group) => Some(&group.children),
            _ => self.block().map(|block| &block.children[..]),
        }
    }
}
