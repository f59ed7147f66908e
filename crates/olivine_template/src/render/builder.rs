//! The services that a back end builds code with.
//! Official: `createTransformContext`.

use olivine_base::Span;
use olivine_js::expression::Grammar;

use super::ir::Js;
use crate::analysis::assets::{AssetIndices, Assets};
use crate::analysis::identifiers::Prefixer;
use crate::analysis::module::Module;
use crate::analysis::scope::Scope;
use crate::arena::Arena;
use crate::ast::{Element, Expression, Node, Root};
use crate::errors::{ErrorCode, Report};
use crate::helpers::Helper;
use crate::hooks::Hooks;
use crate::hooks::context::Context;
use crate::hooks::cursor::Cursor;
use crate::options::Options;
use crate::tag_rules::Tags;

/// It holds nothing about single nodes: that is in the back ends' own tables.
pub(crate) struct Builder<'a, 'o> {
    pub arena: &'a Arena,
    pub options: &'o Options<'o>,
    pub hooks: &'o Hooks<'o>,
    pub scope_id: Option<&'o str>,
    /// Whether nodes become HTML. Inside a server build, the fallback of each slot becomes vnodes.
    pub renders_html: bool,
    pub module: Module<'a>,
    /// They are numbered after the module's hoists.
    pub hoisted_props: Vec<Js<'a>>,
    pub report: Report,
    pub scope: Scope<'a>,
    pub cursor: Cursor<'a>,
    pub is_in_once: bool,
    pub(super) has_seen_outlet: bool,
    asset_indices: AssetIndices<'a>,
}

impl<'a, 'o> Builder<'a, 'o> {
    pub fn new(arena: &'a Arena, root: &'a Root<'a>, options: &'o Options<'o>, hooks: &'o Hooks<'o>) -> Self {
        Self {
            arena,
            options,
            hooks,
            scope_id: options.scope_id.filter(|id| !id.is_empty()),
            renders_html: options.ssr,
            module: Module::default(),
            hoisted_props: Vec::new(),
            report: Report::default(),
            scope: Scope::default(),
            cursor: Cursor::new(root),
            is_in_once: false,
            has_seen_outlet: false,
            asset_indices: AssetIndices::default(),
        }
    }

    #[inline]
    pub fn error(&mut self, code: ErrorCode, span: Span) {
        self.report.error(code, span);
    }

    /// Counts a use of `helper`, and gives its name in the generated code.
    #[inline]
    pub fn helper(&mut self, helper: Helper) -> &'static str {
        self.module.helpers.add(helper).local_name()
    }

    pub fn next_cache_slot(&mut self) -> u32 {
        self.module.cache_slots += 1;
        self.module.cache_slots - 1
    }

    #[inline]
    pub fn is_custom_element(&self, tag: &str) -> bool {
        Tags(self.hooks.tags).is_custom_element(tag)
    }

    #[inline]
    pub fn prefixer(&mut self) -> Prefixer<'_, 'a> {
        let Self { arena, options, scope, module, report, .. } = self;
        Prefixer { arena, options, scope, helpers: &mut module.helpers, report }
    }

    /// See [`Prefixer::prefix`].
    #[inline]
    pub fn prefix(&mut self, expression: &'a Expression<'a>, grammar: Grammar) -> &'a Expression<'a> {
        self.prefixer().prefix(expression, grammar)
    }

    #[inline]
    pub(super) fn import_assets(&mut self, element: &Element<'a>) {
        let Some(urls) = self.options.asset_urls.filter(|urls| urls.may_cover(element.tag.get())) else {
            return;
        };
        let Module { imports, hoists, .. } = &mut self.module;
        let mut hoist = |value: &'a Expression<'a>| {
            hoists.push(value);
            hoists.len()
        };
        let hoist = self.options.hoists().then_some(&mut hoist as _);
        Assets {
            arena: self.arena,
            target: self.options.target,
            indices: &mut self.asset_indices,
            imports,
            hoist,
        }
        .rewrite(element, urls);
    }

    /// See [`Context::enter`].
    #[inline]
    pub fn enter_hooks(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        let transforms = self.hooks.node_transforms;
        if transforms.is_empty() { Some(node) } else { self.context().enter(transforms, node) }
    }

    #[inline]
    pub fn exit_hooks(&mut self, node: Node<'a>) {
        let transforms = self.hooks.node_transforms;
        if !transforms.is_empty() {
            self.context().exit(transforms, node);
        }
    }

    /// What users' transforms may touch.
    pub(super) fn context(&mut self) -> Context<'a, '_> {
        let Self { arena, options, renders_html, module, report, scope, cursor, .. } = self;
        Context { arena, options, renders_html: *renders_html, module, report, scope, cursor }
    }
}
