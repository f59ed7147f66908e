//! The back end for the virtual DOM: each node becomes a call that makes a vnode.
//! Official: `transform`, `createRootCodegen`, `transformOnce`.
//!
//! The walk leaves a small tree of JavaScript forms for each node. Nothing can be printed yet, since a parent
//! may still turn a child into a block or give it a key. A second pass, [`statics`], caches and hoists.

mod blocks;
mod conditional;
pub(crate) mod decisions;
mod directives;
mod element;
mod keys;
mod loops;
mod once;
mod statics;
mod text;

use olivine_base::Span;

use crate::arena::Arena;
use crate::ast::*;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::options::{Mode, Options};
use crate::render::Builder;
use crate::render::ir::{Js, NodeCodes, PatchFlag};
use crate::render::walk::{Backend, walk};

pub(crate) use self::once::render_of_once;

pub(crate) struct Vdom<'b, 'a, 'o> {
    arena: &'a Arena,
    options: &'o Options<'o>,
    build: &'b mut Builder<'a, 'o>,
    codes: &'b mut NodeCodes<'a>,
    /// A helper that is still called, though upstream's count for it may have fallen to zero.
    owed_helper: Option<Helper>,
    /// The `v-if`s of which a branch has a key that may be a number.
    keyed_ifs: Vec<&'a If<'a>>,
}

impl<'b, 'a, 'o> Vdom<'b, 'a, 'o> {
    pub fn new(build: &'b mut Builder<'a, 'o>, codes: &'b mut NodeCodes<'a>) -> Self {
        Self {
            arena: build.arena,
            options: build.options,
            build,
            codes,
            owed_helper: None,
            keyed_ifs: Vec::new(),
        }
    }

    /// Transforms the whole template, and gives what the render function returns.
    pub fn transform(mut self) -> Option<Js<'a>> {
        if self.options.cache_handlers && !self.options.prefixes() {
            self.build.report.diagnostics.push(ErrorCode::CacheHandlersWithoutPrefix.at(None));
        }
        if self.build.scope_id.is_some() && self.options.mode != Mode::Module {
            self.build.report.diagnostics.push(ErrorCode::ScopeIdWithoutModule.at(None));
        }
        walk(&mut self);
        self.separate_branch_keys();
        if self.options.hoists() && !self.build.report.has_stopped {
            self.cache_static_nodes();
        }
        let body = self.root_code();
        if let Some(helper) = self.owed_helper {
            self.build.helper(helper);
        }
        body
    }

    fn root_code(&mut self) -> Option<Js<'a>> {
        let children = &self.build.cursor.root.children;
        match children.only() {
            Some(only) => {
                if let Some(vnode) = only.as_element().and_then(|element| self.vnode_of(element)) {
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

impl<'a, 'o> Backend<'a, 'o> for Vdom<'_, 'a, 'o> {
    type Entered = ();

    #[inline]
    fn builder(&mut self) -> &mut Builder<'a, 'o> {
        self.build
    }

    fn enter_loop(&mut self, each: &'a For<'a>) {
        self.start_loop(each);
    }

    fn build_outlet(&mut self, element: &'a Element<'a>) {
        self.render_slot(element);
    }

    #[inline]
    fn enter_element(&mut self, _: &'a Element<'a>) -> Option<()> {
        None
    }

    #[inline]
    fn prepare_element(&mut self, element: &'a Element<'a>) {
        self.build.bind_static_style(element);
        if element.is(ElementKind::Plain) && !self.options.production {
            self.check_nesting(element);
        }
    }

    #[inline]
    fn visit_leaf(&mut self, node: Node<'a>) {
        match node {
            Node::Comment(_) => _ = self.build.helper(Helper::CreateComment),
            Node::Interpolation(_) => _ = self.build.helper(Helper::ToDisplayString),
            _ => {}
        }
    }

    fn finish_element(&mut self, element: &'a Element<'a>, _: Option<()>) {
        if element.is(ElementKind::Component) && matches!(element.tag.get(), "Transition" | "transition") {
            self.check_transition(element);
        }
        if self.options.ssr && !element.is(ElementKind::Outlet) {
            crate::server::prepare_vnode(self.build, element);
        }
        self.merge_text(Node::Element(element));
        match element.kind.get() {
            ElementKind::Plain | ElementKind::Component => self.build_vnode(element),
            ElementKind::Outlet if !element.is_finished() => self.render_slot(element),
            ElementKind::Outlet | ElementKind::Template => {}
        }
    }

    fn memoize(&mut self, element: &'a Element<'a>) {
        self.wrap_in_memo(element);
    }

    #[inline]
    fn finish_container(&mut self, node: Node<'a>) {
        self.merge_text(node);
    }

    fn finish_loop(&mut self, each: &'a For<'a>, has_memo: bool) {
        self.end_loop(each);
        if has_memo {
            // Upstream memoises the element as well. That code is dropped, but its helper and slot stay:
            // `<p v-for="a in b" v-memo="[a]" />` imports `withMemo`, and never calls it.
            let id = &each.element.id;
            self.codes.entry(id).code = self.codes.code(id).or(self.codes.code(&each.id));
            self.wrap_in_memo(each.element);
        }
    }

    fn finish_branch(&mut self, branch: &'a Branch<'a>) {
        self.build_branch(branch);
    }

    fn finish_once(&mut self, node: Node<'a>) {
        self.render_once(node);
    }
}
