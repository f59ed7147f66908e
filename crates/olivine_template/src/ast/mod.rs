//! The tree of a template.
//!
//! Nodes live in an [`Arena`](crate::Arena) and are handled by shared reference. What a transform may
//! change is in a [`Cell`] or a [`List`], so it can reach a node's ancestors while it edits the node.
//! The parser makes the first five kinds of [`Node`]; transforming adds the others. The tree holds no generated
//! code: each back end keeps a table of its own.

mod expression;
mod list;
mod props;
mod table;

use std::cell::Cell;

use olivine_base::Span;

pub(crate) use expression::Syntax;
pub use expression::{Constancy, Expression, Piece};
pub use list::List;
pub use props::{Attribute, Directive, DirectiveKind, LoopHead, Prop};
pub(crate) use table::{NodeId, NodeTable};

use crate::html;

/// The children of a node.
pub type Children<'a> = List<'a, Node<'a>>;

/// A reference to a node.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Node<'a> {
    /// The whole template.
    Root(&'a Root<'a>),
    /// An element, a component, a `<slot>` or a `<template>`.
    Element(&'a Element<'a>),
    /// Text, with its entities decoded.
    Text(&'a Text<'a>),
    /// A comment.
    Comment(&'a Text<'a>),
    /// `{{ value }}`
    Interpolation(&'a Interpolation<'a>),
    /// A `v-if` with its `v-else-if`s and `v-else`.
    If(&'a If<'a>),
    /// One branch of an [`If`].
    Branch(&'a Branch<'a>),
    /// A `v-for`.
    For(&'a For<'a>),
    /// Adjacent texts and interpolations, which render as one text node.
    TextRun(&'a TextRun<'a>),
    /// Adjacent static nodes, written as one string of HTML.
    StaticRun(&'a StaticRun<'a>),
}

impl<'a> Node<'a> {
    /// Its place in the source.
    pub fn span(self) -> Span {
        match self {
            Self::Root(root) => Span::of(0..root.source.len()),
            Self::Element(element) => element.span.get(),
            Self::Text(text) | Self::Comment(text) => text.span,
            Self::Interpolation(interpolation) => interpolation.span,
            Self::If(conditional) => conditional.first.span,
            Self::Branch(branch) => branch.span,
            Self::For(each) => each.span,
            Self::TextRun(run) => run.parts[0].span(),
            Self::StaticRun(run) => run.span,
        }
    }

    /// Its children, if it can have any. The branches of an [`If`] have their own.
    pub fn children(self) -> Option<&'a Children<'a>> {
        match self {
            Self::Root(root) => Some(&root.children),
            Self::Element(element) => Some(&element.children),
            Self::Branch(branch) => Some(&branch.children),
            Self::For(each) => Some(&each.children),
            _ => None,
        }
    }

    /// The element, if it is one.
    #[inline]
    pub fn as_element(self) -> Option<&'a Element<'a>> {
        match self {
            Self::Element(element) => Some(element),
            _ => None,
        }
    }

    /// A number that is the same only for references to the same node.
    pub fn address(self) -> usize {
        fn of<T>(node: &T) -> usize {
            std::ptr::from_ref(node).addr()
        }
        match self {
            Self::Root(node) => of(node),
            Self::Element(node) => of(node),
            Self::Text(node) | Self::Comment(node) => of(node),
            Self::Interpolation(node) => of(node),
            Self::If(node) => of(node),
            Self::Branch(node) => of(node),
            Self::For(node) => of(node),
            Self::TextRun(node) => of(node),
            Self::StaticRun(node) => of(node),
        }
    }

    /// Its id, if a back end can have a row for it.
    #[inline]
    pub(crate) fn id(self) -> Option<&'a NodeId> {
        Some(match self {
            Self::Element(node) => &node.id,
            Self::If(node) => &node.id,
            Self::Branch(node) => &node.id,
            Self::For(node) => &node.id,
            Self::TextRun(node) => &node.id,
            Self::StaticRun(node) => &node.id,
            Self::Root(_) | Self::Text(_) | Self::Comment(_) | Self::Interpolation(_) => return None,
        })
    }

    pub(crate) fn is_comment(self) -> bool {
        matches!(self, Self::Comment(_))
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Text(_) | Self::Interpolation(_))
    }

    pub(crate) fn is_whitespace(self) -> bool {
        match self {
            Self::Text(text) | Self::TextRun(&TextRun { parts: &[Self::Text(text)], .. }) => {
                html::is_blank(text.content.get())
            }
            _ => false,
        }
    }

    /// Whether `target` passes over it between branches or slots: a comment, or what it takes for white space.
    pub(crate) fn is_blank_for(self, target: olivine_base::Target) -> bool {
        match self {
            Self::Text(text) | Self::TextRun(&TextRun { parts: &[Self::Text(text)], .. })
                if !target.keeps_unicode_spaces() =>
            {
                olivine_base::text::trim_start(text.content.get()).is_empty()
            }
            _ => self.is_blank(),
        }
    }

    pub(crate) fn is_later_branch(self) -> bool {
        self.as_element().and_then(Element::later_branch).is_some()
    }

    /// Whether it shows nothing: a comment or white space.
    pub(crate) fn is_blank(self) -> bool {
        self.is_comment() || self.is_whitespace()
    }
}

/// The whole template.
#[derive(Debug)]
#[non_exhaustive]
pub struct Root<'a> {
    /// The text that spans refer to.
    pub source: &'a str,
    /// The nodes at the top level.
    pub children: Children<'a>,
}

impl<'a> Root<'a> {
    /// About how many bytes its nodes take. The root of a component's template has the whole file for its source.
    pub(crate) fn content_size(&self) -> usize {
        let mut spans = self.children.iter().map(|child| child.span());
        let size = spans
            .next()
            .map_or(0, |first| spans.next_back().unwrap_or(first).end.saturating_sub(first.start));
        self.source.len().min(size as usize)
    }

    /// A root with these children.
    pub fn new(source: &'a str, children: Children<'a>) -> Self {
        Self { source, children }
    }
}

/// The language that an element belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Namespace {
    Html,
    Svg,
    MathMl,
}

/// What a tag stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElementKind {
    /// An element of the page.
    Plain,
    /// A component.
    Component,
    /// A `<slot>`.
    Outlet,
    /// A `<template>` that only carries `v-if`, `v-for` or `v-slot`.
    Template,
}

/// An element, a component, a `<slot>` or a `<template>`.
#[derive(Debug)]
pub struct Element<'a> {
    /// The name, as written.
    pub tag: Cell<&'a str>,
    /// What the tag stands for.
    pub kind: Cell<ElementKind>,
    /// Its language.
    pub namespace: Namespace,
    /// Whether its start tag ends in `/>`.
    pub is_self_closing: bool,
    /// Its attributes and directives.
    pub props: List<'a, Prop<'a>>,
    /// Its content.
    pub children: Children<'a>,
    /// Its place in the source, from the start tag to the end tag.
    pub span: Cell<Span>,
    /// The place of its content, for a block of a single-file component.
    pub inner_span: Cell<Option<Span>>,
    pub(crate) id: NodeId,
    pub(crate) is_finished: Cell<bool>,
}

impl<'a> Element<'a> {
    /// An element with no props and no children.
    #[inline]
    pub fn new(tag: &'a str, kind: ElementKind, namespace: Namespace, span: Span) -> Self {
        Self {
            tag: Cell::new(tag),
            kind: Cell::new(kind),
            namespace,
            is_self_closing: false,
            props: List::default(),
            children: List::default(),
            span: Cell::new(span),
            inner_span: Cell::new(None),
            id: NodeId::unset(),
            is_finished: Cell::new(false),
        }
    }

    /// Whether its code has been generated, so that edits to it have no effect any more.
    pub fn is_finished(&self) -> bool {
        self.is_finished.get()
    }

    /// Its directives.
    #[inline]
    pub fn directives(&self) -> impl Iterator<Item = &'a Directive<'a>> + use<'a> {
        self.props.iter().filter_map(Prop::as_directive)
    }

    /// Its first directive of this kind.
    #[inline]
    pub fn directive(&self, kind: DirectiveKind) -> Option<&'a Directive<'a>> {
        self.directives().find(|directive| directive.kind == kind)
    }

    /// The first prop that sets the attribute `name`, with or without a value.
    pub fn prop(&self, name: &str) -> Option<Prop<'a>> {
        self.props.iter().find(|prop| prop.sets() == Some(name))
    }

    /// The first prop that gives the attribute `name` a value, and that value.
    pub fn prop_value(&self, name: &str) -> Option<(Prop<'a>, &'a Expression<'a>)> {
        self.props
            .iter()
            .filter(|prop| prop.sets() == Some(name))
            .find_map(|prop| Some((prop, prop.value()?)))
    }

    /// The value of its first directive of this kind that has one.
    pub(crate) fn directive_value(&self, kind: DirectiveKind) -> Option<&'a Expression<'a>> {
        self.directives().filter(|directive| directive.kind == kind).find_map(|directive| directive.value)
    }

    #[inline]
    pub(crate) fn is(&self, kind: ElementKind) -> bool {
        self.kind.get() == kind
    }

    /// Its `v-else-if` or `v-else`.
    pub(crate) fn later_branch(&self) -> Option<&'a Directive<'a>> {
        self.directives().find(|it| matches!(it.kind, DirectiveKind::Else | DirectiveKind::ElseIf))
    }

    /// Its `v-slot`, if it is a `<template>` that fills a slot.
    pub(crate) fn filled_slot(&self) -> Option<&'a Directive<'a>> {
        self.is(ElementKind::Template).then(|| self.directive(DirectiveKind::Slot))?
    }

    /// Whether a browser drops a line break right after its start tag.
    #[inline]
    pub(crate) fn drops_first_newline(&self) -> bool {
        matches!(self.tag.get(), "pre" | "textarea") && self.namespace == Namespace::Html
    }

    /// Whether its content starts with such a line break.
    #[inline]
    pub(crate) fn starts_with_dropped_newline(&self) -> bool {
        self.drops_first_newline()
            && matches!(self.children.get(0), Some(Node::Text(text)) if text.content.get().starts_with(['\n', '\r']))
    }

    /// Whether it binds attributes whose names are only known at run time.
    pub(crate) fn binds_unknown_names(&self) -> bool {
        self.directives()
            .any(|directive| directive.kind == DirectiveKind::Bind && directive.bound_name().is_none())
    }
}

/// Text or a comment.
#[derive(Debug)]
#[non_exhaustive]
pub struct Text<'a> {
    /// The text.
    pub content: Cell<&'a str>,
    /// Its place in the source.
    pub span: Span,
}

impl<'a> Text<'a> {
    /// A text.
    pub fn new(content: &'a str, span: Span) -> Self {
        Self { content: Cell::new(content), span }
    }
}

/// `{{ value }}`
#[derive(Debug)]
#[non_exhaustive]
pub struct Interpolation<'a> {
    /// The expression.
    pub value: Cell<&'a Expression<'a>>,
    /// Its place in the source, delimiters included.
    pub span: Span,
}

impl<'a> Interpolation<'a> {
    /// An interpolation.
    pub fn new(value: &'a Expression<'a>, span: Span) -> Self {
        Self { value: Cell::new(value), span }
    }
}

/// A `v-if` with its `v-else-if`s and `v-else`.
#[derive(Debug)]
pub struct If<'a> {
    pub(crate) first: &'a Branch<'a>,
    pub(crate) last: Cell<&'a Branch<'a>>,
    pub(crate) id: NodeId,
}

impl<'a> If<'a> {
    /// The branches.
    pub fn branches(&self) -> impl Iterator<Item = &'a Branch<'a>> + use<'a> {
        std::iter::successors(Some(self.first), |branch| branch.next.get())
    }
}

/// One branch of an [`If`].
#[derive(Debug)]
pub struct Branch<'a> {
    /// The condition. A `v-else` has none.
    pub condition: Option<&'a Expression<'a>>,
    /// The element that had the directive, or the children of that `<template>`.
    pub children: Children<'a>,
    /// Whether the directive was on a `<template>`.
    pub is_template: bool,
    /// The place of the element that had the directive.
    pub span: Span,
    pub(crate) next: Cell<Option<&'a Branch<'a>>>,
    pub(crate) id: NodeId,
}

/// A `v-for`.
#[derive(Debug)]
pub struct For<'a> {
    /// What is looped over, and the variables.
    pub head: &'a LoopHead<'a>,
    /// The element that had the directive, or the children of that `<template>`.
    pub children: Children<'a>,
    /// The place of the directive.
    pub span: Span,
    /// The element that had the directive.
    pub(crate) element: &'a Element<'a>,
    pub(crate) id: NodeId,
}

/// Adjacent texts and interpolations, which render as one text node.
#[derive(Debug)]
pub struct TextRun<'a> {
    /// The texts and interpolations. There is at least one.
    pub parts: &'a [Node<'a>],
    pub(crate) is_vnode: bool,
    pub(crate) id: NodeId,
}

impl TextRun<'_> {
    /// Whether it becomes a vnode of its own, and not the text content of its parent.
    pub fn is_vnode(&self) -> bool {
        self.is_vnode
    }
}

/// Adjacent static nodes, written as one string of HTML.
#[derive(Debug)]
pub struct StaticRun<'a> {
    /// From the first node to the last.
    pub span: Span,
    /// The nodes that it stands for.
    pub nodes: &'a [Node<'a>],
    pub(crate) id: NodeId,
}
