//! The second stage: works out the code for each node, and optimises it.
//!
//! The tree is edited in place. Identical output depends on the order of side effects: helpers are
//! imported in the order of their first use, and cache slots are numbered as they are asked for.
//! [`walk`] sets out that order.

mod asset_urls;
mod build;
mod component;
mod conditional;
mod context;
mod directives;
mod element;
mod host;
mod identifiers;
mod keys;
mod outlet;
mod props;
mod repeat;
mod scope;
mod server;
mod siblings;
mod slots;
mod statics;
mod text;
mod walk;

use olivine_base::{Diagnostic, Span};
use olivine_js::expression::Grammar;

pub(crate) use component::push_asset_variable;
pub(crate) use context::Module;
pub use context::{Context, Import};
pub(crate) use server::ServerPlan;

use crate::ast::{Children, Expression, Node, Root};
use crate::fault::Fault;
use crate::ir::{Js, PatchFlag};
use crate::{Arena, Hooks, Mode, Options};

/// A template that is ready to be generated.
#[derive(Debug)]
pub struct Transformed<'a> {
    pub(crate) root: &'a Root<'a>,
    /// What the render function returns or, on the server, does.
    pub(crate) body: Option<Js<'a>>,
    pub(crate) module: Module<'a>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl<'a> Transformed<'a> {
    /// The transformed tree.
    pub fn root(&self) -> &'a Root<'a> {
        self.root
    }

    /// The errors and warnings so far.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The names that the code imports from Vue and its server renderer.
    pub fn helpers(&self) -> &[&'a str] {
        self.module.helpers.names()
    }

    /// The components that are looked up at run time.
    pub fn components(&self) -> &[&'a str] {
        self.module.components.as_slice()
    }

    /// The directives that are looked up at run time.
    pub fn directives(&self) -> &[&'a str] {
        self.module.directives.as_slice()
    }

    /// The other modules that the code imports.
    pub fn imports(&self) -> &[Import<'a>] {
        &self.module.imports
    }
}

/// Transforms a tree, in place. A tree can be transformed only once.
pub fn transform<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    options: &Options<'_>,
    hooks: &Hooks<'_>,
) -> Transformed<'a> {
    let mut context = Context::new(arena, root, options, hooks);
    let body =
        if options.ssr { Some(context.transform_for_server()) } else { context.transform_for_client() };
    if let Some(helper) = context.owed_helper.filter(|_| !options.ssr) {
        context.helper(helper);
    }
    // Past a limit, the tree is half done.
    let body = body.filter(|_| !context.has_stopped);
    Transformed { root, body, module: context.module, diagnostics: context.diagnostics }
}

/// Prefixes the identifiers of one expression, as if it stood at the root of a template.
pub fn prefix_expression<'a>(
    arena: &'a Arena,
    text: &'a str,
    options: &Options<'_>,
) -> Result<&'a str, Diagnostic> {
    let hooks = Hooks::default();
    let mut context = Context::new(arena, arena.alloc(Root::new(text, Children::default())), options, &hooks);
    let prefixed =
        context.prefix(arena.alloc(Expression::code(text, Span::of(0..text.len()))), Grammar::Expression);
    context.diagnostics.pop().map_or(Ok(prefixed.text), Err)
}

impl<'a> Context<'a, '_> {
    fn transform_for_client(&mut self) -> Option<Js<'a>> {
        if self.options.cache_handlers && !self.options.prefixes() {
            self.diagnostics.push(Fault::CacheHandlersWithoutPrefix.at(None));
        }
        if self.scope_id.is_some() && self.options.mode != Mode::Module {
            self.diagnostics.push(Fault::ScopeIdWithoutModule.at(None));
        }
        self.visit_container(Node::Root(self.root));
        if self.options.hoists() && !self.has_stopped {
            self.cache_static_nodes();
        }
        let children = &self.root.children;
        match children.only() {
            Some(only) => {
                if let Some(Js::VNode(vnode)) = only.as_element().and_then(|element| element.code.get()) {
                    self.make_block(vnode);
                }
                Some(Js::Node(only))
            }
            None if children.is_empty() => None,
            None => {
                let flag = PatchFlag::STABLE_FRAGMENT | self.single_root_flag(children);
                Some(Js::VNode(self.fragment(None, Js::Nodes(children), flag, Span::default())))
            }
        }
    }

    /// In development, marks a fragment that is one only because of its comments.
    fn single_root_flag(&self, children: &Children<'a>) -> PatchFlag {
        let is_single =
            !self.options.production && children.iter().filter(|child| !child.is_comment()).count() == 1;
        if is_single { PatchFlag::DEV_ROOT_FRAGMENT } else { PatchFlag::empty() }
    }
}
