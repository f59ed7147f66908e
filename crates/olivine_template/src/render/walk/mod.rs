//! The order in which each node is transformed.
//! Official: `traverseNode`, `getBaseTransformPreset`.
//!
//! On the way into an element: `:name` shorthands, `v-once`, `v-if`, `v-for`, expressions, `<slot>`,
//! slot scope, static styles, asset URLs, users' transforms. On the way out: users' transforms,
//! `<Transition>`, text, props and slots, `v-memo`, `v-once`. `v-if` and `v-for` put a node around the
//! element, which is then visited again inside it, without that directive.

mod conditional;
mod loops;

use olivine_base::{Diagnostic, limits};
use olivine_js::expression::Grammar;

use rustc_hash::FxHashMap;

use super::Builder;
use crate::analysis::directives::same_name;
use crate::arena::Arena;
use crate::ast::*;
use crate::compat::CompatFeature;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::hooks::cursor::Siblings;
use crate::options::Options;
use conditional::BranchKey;

/// What the walk asks of a back end, in the order in which it can come up for one element.
pub(crate) trait Backend<'a, 'o> {
    /// What is kept from entering an element until leaving it.
    type Entered;

    fn builder(&mut self) -> &mut Builder<'a, 'o>;
    /// The root, a branch or a loop, before users' transforms see it.
    fn enter_container(&mut self, _: Node<'a>) {}
    /// The loop's variables are in scope.
    fn enter_loop(&mut self, _: &'a For<'a>) {}
    /// Unlike other elements, an outlet is built on the way in.
    fn build_outlet(&mut self, element: &'a Element<'a>);
    /// The element's expressions are prefixed, and the parameters of its slot not yet in scope.
    fn enter_element(&mut self, element: &'a Element<'a>) -> Option<Self::Entered>;
    /// The last step before asset URLs and users' transforms.
    fn prepare_element(&mut self, element: &'a Element<'a>);
    /// A text, a comment or an interpolation that users' transforms have kept.
    fn visit_leaf(&mut self, _: Node<'a>) {}
    /// An element that a user's transform put in the place of another node was not entered.
    fn finish_element(&mut self, element: &'a Element<'a>, entered: Option<Self::Entered>);
    fn memoize(&mut self, _: &'a Element<'a>) {}
    fn finish_container(&mut self, _: Node<'a>) {}
    fn finish_loop(&mut self, _: &'a For<'a>, _has_memo: bool) {}
    fn finish_branch(&mut self, _: &'a Branch<'a>) {}
    /// The element, the loop or the `v-if` that `v-once` stood on.
    fn finish_once(&mut self, _: Node<'a>) {}
}

/// Transforms the tree under the builder's root.
pub(crate) fn walk<'a, 'o>(backend: &mut impl Backend<'a, 'o>) {
    let Builder { arena, options, ref cursor, .. } = *backend.builder();
    let root = Node::Root(cursor.root);
    Walk { arena, options, backend, branch_keys: FxHashMap::default() }.visit_container(root);
}

struct Walk<'w, 'a, 'o, B> {
    arena: &'a Arena,
    options: &'o Options<'o>,
    backend: &'w mut B,
    /// How often each key has been used by the branches of one `v-if`.
    branch_keys: FxHashMap<BranchKey<'a>, u32>,
}

/// One element can be three levels: a branch, a loop and itself. The root is one more.
const MOST_LEVELS: usize = limits::MARKUP_DEPTH * 3 + 2;

/// The kinds of directive on an element, so that most elements are searched only once.
#[derive(Clone, Copy)]
struct Kinds(u32);

impl Kinds {
    fn has(self, kind: DirectiveKind) -> bool {
        self.0 & (1 << kind as u32) != 0
    }
}

/// A component may have any number of models, since each is only a prop.
fn has_too_many_exclusives(element: &Element<'_>) -> bool {
    let is_exclusive = |kind: DirectiveKind| {
        kind.is_conditional() || (kind == DirectiveKind::Model && !element.is(ElementKind::Component))
    };
    element.directives().filter(|it| is_exclusive(it.kind)).count() > limits::EXCLUSIVE_DIRECTIVES
}

impl<'a, 'o, B: Backend<'a, 'o>> Walk<'_, 'a, 'o, B> {
    #[inline]
    fn build(&mut self) -> &mut Builder<'a, 'o> {
        self.backend.builder()
    }

    #[inline]
    fn siblings<'s>(&'s mut self) -> &'s mut Siblings<'a>
    where
        'o: 's,
    {
        self.build().cursor.siblings()
    }

    /// Transforms the root, a branch or a loop. Returns false if a user's transform removed it.
    pub(super) fn visit_container(&mut self, node: Node<'a>) -> bool {
        self.backend.enter_container(node);
        if !self.enter_hooks_in_place(node) {
            return false;
        }
        self.visit_children(node);
        self.build().exit_hooks(node);
        self.backend.finish_container(node);
        true
    }

    fn visit_children(&mut self, parent: Node<'a>) {
        let Some(children) = parent.children().filter(|children| !children.is_empty()) else { return };
        // The parser has checked its own trees, but not those built or edited by hand.
        if self.build().cursor.levels.len() >= MOST_LEVELS {
            return self.build().report.stop(limits::too_deep(
                "Elements",
                limits::MARKUP_DEPTH,
                parent.span(),
            ));
        }
        self.build().cursor.levels.push(Siblings::new(parent, children));
        while let Some(child) = self.siblings().advance() {
            match child {
                _ if self.build().report.has_stopped => {}
                Node::Element(element) => self.visit_element(element),
                Node::Text(_) | Node::Comment(_) | Node::Interpolation(_) => self.visit_leaf(child),
                // A user's transform has moved a node that is already done.
                _ => {}
            }
        }
        self.build().cursor.levels.pop();
    }

    /// Removes the current node and the `count` nodes before it.
    pub(super) fn drop_current(&mut self, count: usize) {
        self.siblings().drop_current(count);
        if !self.build().hooks.node_transforms.is_empty()
            || !self.build().hooks.directive_transforms.is_empty()
        {
            self.siblings().settle();
        }
    }

    fn visit_leaf(&mut self, node: Node<'a>) {
        if let Node::Interpolation(interpolation) = node {
            if self.options.has(CompatFeature::Filters) {
                interpolation
                    .value
                    .set(self.build().apply_filters(interpolation.value.get(), Grammar::Expression));
            }
            interpolation.value.set(self.build().prefix(interpolation.value.get(), Grammar::Expression));
        }
        if let Some(node) = self.build().enter_hooks(node) {
            self.visit_content(node);
            if let Node::Element(replacement) = node {
                self.backend.finish_element(replacement, None);
            }
        }
    }

    /// What lies between entering a node and leaving it.
    fn visit_content(&mut self, node: Node<'a>) {
        match node {
            Node::Element(_) => self.visit_children(node),
            _ => self.backend.visit_leaf(node),
        }
        self.build().exit_hooks(node);
    }

    fn visit_element(&mut self, element: &'a Element<'a>) {
        if element.props.len() > limits::EXCLUSIVE_DIRECTIVES && has_too_many_exclusives(element) {
            let message = format!(
                "The element has more than the limit of {} `v-model`s, `v-if`s and `v-else`s.",
                limits::EXCLUSIVE_DIRECTIVES
            );
            return self.build().report.stop(Diagnostic::error(message, element.span.get()));
        }
        let kinds = self.expand_shorthands(element);
        let begins_once = kinds.has(DirectiveKind::Once) && !self.build().is_in_once && !self.options.ssr;
        if begins_once {
            self.build().is_in_once = true;
            self.build().helper(Helper::SetBlockTracking);
        }
        // The component above compiles the `v-if` and `v-for` of its slots.
        let is_structural = !(element.is(ElementKind::Template) && kinds.has(DirectiveKind::Slot));
        let is_conditional = [DirectiveKind::If, DirectiveKind::ElseIf, DirectiveKind::Else]
            .iter()
            .any(|&kind| kinds.has(kind));
        let has_memo = kinds.has(DirectiveKind::Memo) && !self.options.ssr && !self.is_item_of_loop(element);

        if is_structural && is_conditional && self.visit_conditional(element, begins_once) {
            return;
        }
        let node = if is_structural
            && kinds.has(DirectiveKind::For)
            && let Some(each) = self.visit_loop(element, has_memo)
        {
            Node::For(each)
        } else {
            self.visit_bare_element(element, kinds);
            if has_memo {
                self.backend.memoize(element);
            }
            Node::Element(element)
        };
        if begins_once {
            self.build().is_in_once = false;
            self.backend.finish_once(node);
        }
    }

    /// Gives each `:name` its value, and lists the kinds of directive.
    fn expand_shorthands(&mut self, element: &'a Element<'a>) -> Kinds {
        let mut kinds = Kinds(0);
        for cell in element.props.cells() {
            let Prop::Directive(directive) = cell.get() else { continue };
            kinds.0 |= 1 << directive.kind as u32;
            let (DirectiveKind::Bind, Some(argument), None) =
                (directive.kind, directive.argument, directive.value)
            else {
                continue;
            };
            if !self.options.target.has_same_name_shorthand() {
                continue;
            }
            let can_start_name =
                |first: char| first.is_ascii_alphabetic() || matches!(first, '_' | '$' | '-' | '\u{a0}'..);
            let value = match same_name(self.arena, argument, &mut self.build().report) {
                Some(name) => name
                    .starts_with(can_start_name)
                    .then(|| self.build().code(name, Constancy::Dynamic, argument.span)),
                None => Some(self.build().string("", argument.span)),
            };
            cell.set(Prop::Directive(self.arena.alloc(Directive { value, ..*directive })));
        }
        kinds
    }

    /// An element whose `v-if` and `v-for`, if any, have been dealt with.
    fn visit_bare_element(&mut self, element: &'a Element<'a>, kinds: Kinds) {
        let outer_scope = self.build().scope.names().len();
        if kinds.0 != 0 && self.options.has(CompatFeature::Filters) {
            self.build().apply_filters_in_props(element);
        }
        if kinds.0 != 0 && self.options.prefixes() {
            if kinds.has(DirectiveKind::For) && element.filled_slot().is_some() {
                self.declare_slot_loop(element);
            }
            self.build().prefixer().prefix_props(element);
        }
        if element.is(ElementKind::Outlet) {
            self.backend.build_outlet(element);
        }
        let entered = self.backend.enter_element(element);

        let element_scope = self.build().scope.names().len();
        let takes_slot = kinds.has(DirectiveKind::Slot)
            && (element.is(ElementKind::Component) || element.is(ElementKind::Template));
        let slot_parameters = takes_slot.then(|| element.directive_value(DirectiveKind::Slot)).flatten();
        if let Some(parameters) = slot_parameters {
            self.build().scope.slot_depth += 1;
            match (self.options.prefixes(), self.options.target.takes_slot_props_as_tags()) {
                (true, true) => self.build().scope.declare_for_tags(parameters),
                (true, false) => self.build().scope.declare(parameters),
                (false, _) => {}
            }
        }
        let node = self.enter_element(element);
        if let Some(node) = node {
            self.visit_content(node);
        }
        self.build().scope.slot_depth -= u32::from(slot_parameters.is_some());
        self.build().scope.truncate(element_scope);

        if let Some(Node::Element(current)) = node {
            self.backend.finish_element(current, entered.filter(|_| std::ptr::eq(current, element)));
        }
        self.build().scope.truncate(outer_scope);
    }

    /// The last steps of entering an element. Returns the node that stands in its place afterwards.
    fn enter_element(&mut self, element: &'a Element<'a>) -> Option<Node<'a>> {
        let is_plain = element.is(ElementKind::Plain);
        if is_plain && !self.options.ssr && matches!(element.tag.get(), "script" | "style") {
            if !self.options.production {
                self.build().error(ErrorCode::SideEffectTag, element.span.get());
            }
            self.drop_current(0);
            return None;
        }
        self.backend.prepare_element(element);
        self.build().import_assets(element);
        self.build().enter_hooks(Node::Element(element))
    }

    /// Like [`Builder::enter_hooks`], for a node that is only of use if it stays.
    pub(super) fn enter_hooks_in_place(&mut self, node: Node<'a>) -> bool {
        match self.build().enter_hooks(node) {
            Some(current) if current.address() == node.address() => return true,
            Some(replacement) => {
                self.visit_content(replacement);
                replacement
                    .as_element()
                    .into_iter()
                    .for_each(|element| self.backend.finish_element(element, None));
            }
            None => {}
        }
        false
    }
}
