//! The points at which users extend the compiler. With no hooks set, none of them costs anything.

pub(crate) mod context;
pub(crate) mod cursor;

use self::context::Context;
use crate::ast::{Directive, Element, Expression, Node};
use crate::tag_rules::TagRules;

/// Sees, and may edit, every node of a template.
///
/// For the server, the content of each component is transformed twice: once for HTML, and once, as a
/// copy under a root of its own, for vnodes. In Vapor mode, it sees the tree as it was parsed, and may only edit it
/// and add imports.
pub trait NodeTransform {
    /// Called before the node's children are transformed. By now `v-if` and `v-for` have become nodes
    /// around their element, and the node's own expressions have been prefixed.
    fn enter<'a>(&self, node: Node<'a>, context: &mut Context<'a, '_>) {
        let _ = (node, context);
    }

    /// Called after the node's children are transformed, and before its own code is built. It is not
    /// called for a node that was removed on entering.
    fn exit<'a>(&self, node: Node<'a>, context: &mut Context<'a, '_>) {
        let _ = (node, context);
    }
}

/// Compiles one directive, in place of the built-in handling of its name. Vapor mode refuses it.
pub trait DirectiveTransform {
    /// Called while the props of `element` are built, after its children have been transformed.
    fn transform<'a>(
        &self,
        directive: &'a Directive<'a>,
        element: &'a Element<'a>,
        context: &mut Context<'a, '_>,
    ) -> DirectiveOutput<'a>;
}

/// What a directive compiles to.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DirectiveOutput<'a> {
    /// Keys and values to add to the element's props.
    pub props: Vec<(&'a Expression<'a>, &'a Expression<'a>)>,
    /// What is left to do at run time.
    pub runtime: Runtime<'a>,
    /// For the server: parts of the start tag. Fixed strings are written as they are.
    pub server_tag_parts: Vec<&'a Expression<'a>>,
}

/// The run-time half of a directive.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Runtime<'a> {
    /// It has none.
    #[default]
    None,
    /// It is looked up by the directive's name, like any custom directive.
    Resolved,
    /// It is imported from Vue under this name.
    Imported(&'a str),
}

/// The extensions for one compilation.
#[derive(Default, Clone, Copy)]
#[non_exhaustive]
pub struct Hooks<'h> {
    /// Overrides for the knowledge of tags.
    pub tags: Option<&'h dyn TagRules>,
    /// Node transforms. They are entered in this order, and left in the reverse.
    pub node_transforms: &'h [&'h dyn NodeTransform],
    /// Directive transforms, each with the name that it handles, without `v-`.
    pub directive_transforms: &'h [(&'h str, &'h dyn DirectiveTransform)],
}

impl<'h> Hooks<'h> {
    pub(crate) fn directive_transform(&self, name: &str) -> Option<&'h dyn DirectiveTransform> {
        self.directive_transforms.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }
}
