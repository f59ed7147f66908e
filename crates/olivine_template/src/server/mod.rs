//! The back end for the server, in two passes over the same tree.
//! Official: `compile`.
//!
//! The walk leaves a [`ServerPlan`] for each element. Then [`statements`] strings
//! the plans together into `_push` calls, merging adjacent HTML into one template literal.

mod attributes;
mod component;
mod copy;
mod element;
mod fallback;
mod model;
mod options;
mod outlet;
mod plan;
mod properties;
mod root_props;
mod statements;
mod transitions;

use olivine_base::Span;
use olivine_js::expression::Grammar;

use crate::arena::{Arena, ArenaExt};
use crate::ast::*;
use crate::options::Options;
use crate::render::Builder;
use crate::render::ir::{Js, NodeCodes};
use crate::render::props::{BuiltProps, PropsOwner};
use crate::render::walk::{Backend, walk};

use model::HtmlDirectives;
use plan::{EnteredComponent, Plans, ServerPlan};

/// What a `v-if` does if none of its branches holds.
pub(crate) const PUSH_PLACEHOLDER: &str = "_push(`<!---->`)";
pub(crate) use fallback::prepare_vnode;

pub(crate) struct Server<'b, 'a, 'o> {
    arena: &'a Arena,
    options: &'o Options<'o>,
    build: &'b mut Builder<'a, 'o>,
    plans: Plans<'a>,
    /// The vnodes that each slot falls back on.
    codes: &'b mut NodeCodes<'a>,
    /// A lower bound on the bytes that the copies of slot content will generate.
    copied_bytes: usize,
    /// Whether the `v-if` at the root is the only thing there, once that is known.
    is_root_a_lone_if: Option<bool>,
    /// The elements that attributes fall through to on the client, and that the walk has yet to reach, the next last.
    heirs: Vec<&'a Element<'a>>,
}

impl<'b, 'a, 'o> Server<'b, 'a, 'o> {
    pub fn new(build: &'b mut Builder<'a, 'o>, codes: &'b mut NodeCodes<'a>) -> Self {
        let (arena, options) = (build.arena, build.options);
        Self {
            arena,
            options,
            build,
            plans: Plans::new(arena),
            codes,
            copied_bytes: 0,
            is_root_a_lone_if: None,
            heirs: Vec::new(),
        }
    }

    /// Transforms the whole template, and gives the statements of the render function.
    pub fn transform(mut self) -> Js<'a> {
        self.build.scope.push("_attrs");
        if self.css_vars().is_some() {
            self.build.scope.push("_cssVars");
        }
        root_props::find_heirs(&self.build.cursor.root.children, &mut self.heirs);
        self.heirs.reverse();
        walk(&mut self);
        self.build.scope.truncate(0);
        let css_vars = self.css_vars().map(|object| {
            let object = self.build.prefix(
                self.build.code(self.arena.alloc_str(object), Constancy::Dynamic, Span::default()),
                Grammar::Expression,
            );
            self.build.concat(&[Js::Raw("const _cssVars = { style: "), Js::Raw(object.text), Js::Raw("}")])
        });
        self.root_statements(css_vars)
    }

    fn css_vars(&self) -> Option<&'o str> {
        self.options.ssr_css_vars.filter(|object| !object.is_empty())
    }

    /// The name of a new variable of the render function.
    fn temporary(&mut self) -> &'a str {
        self.build.module.temporaries += 1;
        self.arena.numbered("_temp", self.build.module.temporaries as usize - 1)
    }

    fn set_plan(&mut self, element: &'a Element<'a>, plan: ServerPlan<'a>) {
        *self.plans.entry(&element.id) = Some(self.arena.alloc(plan));
        element.is_finished.set(true);
    }

    fn props(
        &mut self,
        element: &'a Element<'a>,
        props: &List<'a, Prop<'a>>,
        owner: PropsOwner,
        is_for_html: bool,
    ) -> BuiltProps<'a> {
        self.build.build_props(&HtmlDirectives(&self.plans), element, props, owner, is_for_html)
    }
}

impl<'a, 'o> Backend<'a, 'o> for Server<'_, 'a, 'o> {
    type Entered = EnteredComponent<'a>;

    #[inline]
    fn builder(&mut self) -> &mut Builder<'a, 'o> {
        self.build
    }

    fn enter_container(&mut self, node: Node<'a>) {
        self.inject_root_props(node);
    }

    fn build_outlet(&mut self, element: &'a Element<'a>) {
        self.plan_outlet(element);
    }

    fn enter_element(&mut self, element: &'a Element<'a>) -> Option<Self::Entered> {
        self.inject_root_props(Node::Element(element));
        self.inject_missed_attrs(element);
        element.is(ElementKind::Component).then(|| self.enter_component(element))
    }

    fn prepare_element(&mut self, element: &'a Element<'a>) {
        // The style of a plain element is written as it is, if it can be.
        if !element.is(ElementKind::Plain) || !self.options.target.writes_fixed_style_as_html() {
            self.build.bind_static_style(element);
        }
    }

    fn finish_element(&mut self, element: &'a Element<'a>, entered: Option<Self::Entered>) {
        let entered =
            entered.or_else(|| element.is(ElementKind::Component).then(|| self.enter_component(element)));
        match (entered, element.kind.get()) {
            (Some(entered), _) => self.finish_component(element, entered),
            (_, ElementKind::Plain) => self.plan_element(element),
            (_, ElementKind::Outlet) if !element.is_finished() => self.plan_outlet(element),
            _ => {}
        }
    }
}
