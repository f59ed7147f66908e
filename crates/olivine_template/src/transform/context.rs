//! The state of one transformation, and what of it users' transforms may touch.

use olivine_base::{Diagnostic, Span};
use olivine_js::expression::Grammar;
use rustc_hash::FxHashMap;

use super::conditional::BranchKey;
use super::scope::Scope;
use super::siblings::Siblings;
use crate::ast::{Constancy, Expression, Node, Root};
use crate::fault::Fault;
use crate::helpers::{Helper, Helpers};
use crate::ir::Js;
use crate::names::NameSet;
use crate::{Arena, Hooks, Mode, Options};

/// Most templates have fewer nodes.
const USUAL_NODES: usize = 48;

/// `import binding from 'path'`
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import<'a> {
    /// What stands between `import` and `from`.
    pub binding: &'a str,
    /// The specifier, as it is written between single quotes.
    pub path: &'a str,
}

impl<'a> Import<'a> {
    /// An import.
    pub fn new(binding: &'a str, path: &'a str) -> Self {
        Self { binding, path }
    }
}

/// All that the generated code declares around the render function's result.
#[derive(Debug, Default)]
pub(crate) struct Module<'a> {
    pub helpers: Helpers<'a>,
    pub components: NameSet<'a>,
    pub directives: NameSet<'a>,
    pub imports: Vec<Import<'a>>,
    pub hoists: Vec<Js<'a>>,
    pub temporaries: u32,
    pub cache_slots: u32,
}

/// The state of one transformation.
pub struct Context<'a, 'o> {
    pub(super) arena: &'a Arena,
    pub(super) root: &'a Root<'a>,
    pub(super) options: &'o Options<'o>,
    pub(super) hooks: &'o Hooks<'o>,
    pub(super) scope_id: Option<&'o str>,
    /// Whether nodes become HTML. Inside a server build, the fallback of each slot becomes vnodes.
    pub(super) renders_html: bool,
    pub(super) module: Module<'a>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// A limit has been passed, and the rest of the tree is skipped.
    pub(super) has_stopped: bool,

    pub(super) scope: Scope<'a>,
    pub(super) is_in_once: bool,
    /// One entry for each list of children that is being walked.
    pub(super) levels: Vec<Siblings<'a>>,
    /// The node that a user's transform is being called for.
    pub(super) hooked_node: Option<Node<'a>>,

    pub(super) has_seen_outlet: bool,
    /// How often each key has been used by the branches of one `v-if`.
    pub(super) branch_keys: FxHashMap<BranchKey<'a>, u32>,
    /// A helper that is still called, though upstream's count for it may have fallen to zero.
    pub(super) owed_helper: Option<Helper>,
    /// Where each asset stands in the imports, and each asset with a fragment in the hoists.
    pub(super) asset_indices: FxHashMap<(&'a str, &'a str), usize>,
    /// A lower bound on the bytes that the server's copies of slot content will generate.
    pub(super) copied_bytes: usize,
    /// Whether the `v-if` at the root is the only thing there, once that is known.
    pub(super) is_root_a_lone_if: Option<bool>,
    handles: Vec<Node<'a>>,
    handles_by_address: FxHashMap<usize, u32>,
}

impl<'a, 'o> Context<'a, 'o> {
    pub(super) fn new(
        arena: &'a Arena,
        root: &'a Root<'a>,
        options: &'o Options<'o>,
        hooks: &'o Hooks<'o>,
    ) -> Self {
        Self {
            arena,
            root,
            options,
            hooks,
            scope_id: options.scope_id.filter(|id| !id.is_empty()),
            renders_html: options.ssr,
            module: Module::default(),
            diagnostics: Vec::new(),
            has_stopped: false,
            scope: Scope::default(),
            is_in_once: false,
            levels: Vec::with_capacity(16),
            hooked_node: None,
            has_seen_outlet: false,
            branch_keys: FxHashMap::default(),
            owed_helper: None,
            asset_indices: FxHashMap::default(),
            copied_bytes: 0,
            is_root_a_lone_if: None,
            handles: Vec::new(),
            handles_by_address: FxHashMap::default(),
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, fault: Fault, span: Span) {
        self.diagnostics.push(fault.at(span));
    }

    /// Reports a passed limit, once, and ends the walk.
    #[cold]
    pub(super) fn stop(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.has_stopped, true) {
            self.diagnostics.push(error);
        }
    }

    /// Counts a use of `helper`, and gives its name in the generated code.
    #[inline]
    pub(super) fn helper(&mut self, helper: Helper) -> &'static str {
        self.module.helpers.add(helper).local_name()
    }

    pub(super) fn next_cache_slot(&mut self) -> u32 {
        self.module.cache_slots += 1;
        self.module.cache_slots - 1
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
        self.root
    }

    /// Whether nodes are being compiled to HTML for the server, and not to vnodes.
    pub fn renders_html(&self) -> bool {
        self.renders_html
    }

    /// The node being transformed, unless a transform has removed it.
    pub fn current_node(&self) -> Option<Node<'a>> {
        self.hooked_node
    }

    /// The nodes whose children are being transformed, from the nearest outwards, each with the index
    /// of the child. The parent of a branch is that of its `v-if`.
    pub fn ancestors(&self) -> impl Iterator<Item = (Node<'a>, usize)> {
        self.levels.iter().rev().map(|level| (level.parent, level.index()))
    }

    /// Removes the current node or one of its siblings. Returns false if `node` is neither.
    pub fn remove_node(&mut self, node: Node<'a>) -> bool {
        let is_removed = self.levels.last_mut().is_some_and(|level| level.remove(node));
        if is_removed && self.hooked_node.is_some_and(|current| current.address() == node.address()) {
            self.hooked_node = None;
        }
        is_removed
    }

    /// Puts `node` in the place of the current node. Returns false if that is a root or a branch, or
    /// has been removed.
    pub fn replace_node(&mut self, node: Node<'a>) -> bool {
        let (Some(level), Some(current)) = (self.levels.last(), self.hooked_node) else { return false };
        let is_replaced = level.replace(current, node);
        if is_replaced {
            self.hooked_node = Some(node);
        }
        is_replaced
    }

    /// Reports an error or a warning.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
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
        self.module.hoists.push(value.into());
        self.hoisted(self.module.hoists.len(), Constancy::Cacheable, value.span)
    }

    /// Prefixes the identifiers of a new expression, as the options ask, in the current scope.
    pub fn prefix_identifiers(&mut self, expression: &'a Expression<'a>) -> &'a Expression<'a> {
        self.prefix(expression, Grammar::Expression)
    }

    /// The variables of the enclosing `v-for`s and slots.
    pub fn variables(&self) -> &[&'a str] {
        self.scope.names()
    }

    /// A number that stands for `node`, for a transform that cannot hold references to the tree.
    pub fn handle(&mut self, node: Node<'a>) -> u32 {
        if self.handles.is_empty() {
            self.handles.reserve(USUAL_NODES);
            self.handles_by_address.reserve(USUAL_NODES);
        }
        *self.handles_by_address.entry(node.address()).or_insert_with(|| {
            self.handles.push(node);
            self.handles.len() as u32 - 1
        })
    }

    /// The node that a [`handle`](Self::handle) stands for.
    pub fn node(&self, handle: u32) -> Option<Node<'a>> {
        self.handles.get(handle as usize).copied()
    }
}
