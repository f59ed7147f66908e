//! What users' transforms may see and touch of a transformation.

use olivine_base::Diagnostic;
use olivine_js::expression::Grammar;

use super::NodeTransform;
use super::cursor::Cursor;
use crate::analysis::assets::Import;
use crate::analysis::identifiers::Prefixer;
use crate::analysis::module::Module;
use crate::analysis::scope::Scope;
use crate::arena::{Arena, ArenaExt};
use crate::ast::{Constancy, Expression, Node, Root};
use crate::errors::Report;
use crate::helpers::Helper;
use crate::options::{Mode, Options};

/// A transformation, as a hook sees it.
pub struct Context<'a, 'o> {
    pub(crate) arena: &'a Arena,
    pub(crate) options: &'o Options<'o>,
    pub(crate) renders_html: bool,
    pub(crate) module: &'o mut Module<'a>,
    pub(crate) report: &'o mut Report,
    pub(crate) scope: &'o Scope<'a>,
    pub(crate) cursor: &'o mut Cursor<'a>,
}

impl<'a, 'o> Context<'a, 'o> {
    /// Calls users' transforms on the way into `node`. Returns the node that stands in its place afterwards.
    pub(crate) fn enter(&mut self, transforms: &[&dyn NodeTransform], node: Node<'a>) -> Option<Node<'a>> {
        transforms.iter().try_fold(node, |node, transform| {
            self.cursor.hooked_node = Some(node);
            transform.enter(node, self);
            self.cursor.hooked_node
        })
    }

    pub(crate) fn exit(&mut self, transforms: &[&dyn NodeTransform], node: Node<'a>) {
        for transform in transforms.iter().rev() {
            self.cursor.hooked_node = Some(node);
            transform.exit(node, self);
        }
    }

    /// The arena, in which new nodes and their text must live.
    pub fn arena(&self) -> &'a Arena {
        self.arena
    }

    /// The options of this compilation.
    pub fn options(&self) -> &'o Options<'o> {
        self.options
    }

    /// The root of the tree being transformed.
    pub fn root(&self) -> &'a Root<'a> {
        self.cursor.root
    }

    /// Whether nodes are being compiled to HTML for the server, and not to vnodes.
    pub fn renders_html(&self) -> bool {
        self.renders_html
    }

    /// The node being transformed, unless a transform has removed it.
    pub fn current_node(&self) -> Option<Node<'a>> {
        self.cursor.hooked_node
    }

    /// The nodes whose children are being transformed, from the nearest outwards, each with the index
    /// of the child. The parent of a branch is that of its `v-if`.
    pub fn ancestors(&self) -> impl Iterator<Item = (Node<'a>, usize)> {
        self.cursor.levels.iter().rev().map(|level| (level.parent, level.index()))
    }

    /// Removes the current node or one of its siblings. Returns false if `node` is neither.
    pub fn remove_node(&mut self, node: Node<'a>) -> bool {
        let is_removed = self.cursor.levels.last_mut().is_some_and(|level| level.remove(node));
        if is_removed && self.cursor.hooked_node.is_some_and(|current| current.address() == node.address()) {
            self.cursor.hooked_node = None;
        }
        is_removed
    }

    /// Puts `node` in the place of the current node. Returns false if that is a root or a branch, or
    /// has been removed.
    pub fn replace_node(&mut self, node: Node<'a>) -> bool {
        let (Some(level), Some(current)) = (self.cursor.levels.last(), self.cursor.hooked_node) else {
            return false;
        };
        let is_replaced = level.replace(current, node);
        if is_replaced {
            self.cursor.hooked_node = Some(node);
        }
        is_replaced
    }

    /// Reports an error or a warning.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.report.diagnostics.push(diagnostic);
    }

    /// Imports `name` from Vue. Generated code can then call it as `_name`.
    pub fn use_helper(&mut self, name: &'a str) {
        self.module.helpers.add_named(name);
    }

    /// Gives back one use of a helper, which is not imported once all have been given back.
    pub fn release_helper(&mut self, name: &str) {
        if let Some(helper) = Helper::named(name) {
            self.module.helpers.remove(helper);
        }
    }

    /// The components that will be looked up at run time.
    pub fn components(&self) -> &[&'a str] {
        self.module.components.as_slice()
    }

    /// Replaces the [`components`](Self::components).
    pub fn set_components(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.module.components.clear();
        self.module.components.extend(names);
    }

    /// The directives that will be looked up at run time.
    pub fn directives(&self) -> &[&'a str] {
        self.module.directives.as_slice()
    }

    /// Replaces the [`directives`](Self::directives).
    pub fn set_directives(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.module.directives.clear();
        self.module.directives.extend(names);
    }

    /// The imports from other modules, which only [`Mode::Module`] writes.
    pub fn imports(&mut self) -> &mut Vec<Import<'a>> {
        &mut self.module.imports
    }

    /// Whether the output is an ES module, so that it can have imports.
    pub fn is_module(&self) -> bool {
        self.options.mode == Mode::Module
    }

    /// Moves a value out of the render function, and gives the expression that refers to it.
    pub fn hoist(&mut self, value: &'a Expression<'a>) -> &'a Expression<'a> {
        self.module.hoists.push(value);
        let name = self.arena.numbered("_hoisted_", self.module.hoists.len());
        self.arena.alloc(Expression::code(name, value.span).with_constancy(Constancy::Cacheable))
    }

    /// Prefixes the identifiers of a new expression, as the options ask, in the current scope.
    pub fn prefix_identifiers(&mut self, expression: &'a Expression<'a>) -> &'a Expression<'a> {
        let Self { arena, options, scope, module, report, .. } = self;
        Prefixer { arena, options, scope, helpers: &mut module.helpers, report }
            .prefix(expression, Grammar::Expression)
    }

    /// The variables of the enclosing `v-for`s and slots.
    pub fn variables(&self) -> &[&'a str] {
        self.scope.names()
    }

    /// A number that stands for `node`, for a transform that cannot hold references to the tree.
    pub fn handle(&mut self, node: Node<'a>) -> u32 {
        self.cursor.handle(node)
    }

    /// The node that a [`handle`](Self::handle) stands for.
    pub fn node(&self, handle: u32) -> Option<Node<'a>> {
        self.cursor.handles.get(handle as usize).copied()
    }
}
