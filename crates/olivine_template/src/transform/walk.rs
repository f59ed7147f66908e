//! The order in which each node is transformed.
//!
//! On the way into an element: `:name` shorthands, `v-once`, `v-if`, `v-for`, expressions, `<slot>`,
//! slot scope, static styles, asset URLs, users' transforms. On the way out: users' transforms,
//! `<Transition>`, text, props and slots, `v-memo`, `v-once`. `v-if` and `v-for` put a node around the
//! element, which is then visited again inside it, without that directive.

use olivine_base::text::camelize;
use olivine_base::{Diagnostic, limits};
use olivine_js::expression::Grammar;

use super::Context;
use super::siblings::Siblings;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::html;
use crate::ir::CacheKind;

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

impl<'a> Context<'a, '_> {
    /// Transforms the root, a branch or a loop. Returns false if a user's transform removed it.
    pub(super) fn visit_container(&mut self, node: Node<'a>) -> bool {
        if self.renders_html {
            self.inject_root_props(node);
        }
        if !self.enter_hooks_in_place(node) {
            return false;
        }
        self.visit_children(node);
        self.exit_hooks(node);
        self.merge_text(node);
        true
    }

    fn visit_children(&mut self, parent: Node<'a>) {
        let Some(children) = parent.children().filter(|children| !children.is_empty()) else { return };
        // The parser has checked its own trees, but not those built or edited by hand.
        if self.levels.len() >= MOST_LEVELS {
            return self.stop(limits::too_deep("Elements", limits::MARKUP_DEPTH, parent.span()));
        }
        self.levels.push(Siblings::new(parent, children));
        while let Some(child) = self.siblings().advance() {
            match child {
                _ if self.has_stopped => {}
                Node::Element(element) => self.visit_element(element),
                Node::Text(_) | Node::Comment(_) | Node::Interpolation(_) => self.visit_leaf(child),
                // A user's transform has moved a node that is already done.
                _ => {}
            }
        }
        self.levels.pop();
    }

    #[inline]
    pub(super) fn siblings(&mut self) -> &mut Siblings<'a> {
        self.levels.last_mut().expect("only the root has no parent")
    }

    /// Removes the current node and the `count` nodes before it.
    pub(super) fn drop_current(&mut self, count: usize) {
        self.siblings().drop_current(count);
        if !self.hooks.node_transforms.is_empty() || !self.hooks.directive_transforms.is_empty() {
            self.siblings().settle();
        }
    }

    fn visit_leaf(&mut self, node: Node<'a>) {
        if let Node::Interpolation(interpolation) = node {
            interpolation.value.set(self.prefix(interpolation.value.get(), Grammar::Expression));
        }
        if let Some(node) = self.enter_hooks(node) {
            self.visit_content(node);
            if let Node::Element(replacement) = node {
                self.finish_element(replacement);
            }
        }
    }

    /// What lies between entering a node and leaving it.
    fn visit_content(&mut self, node: Node<'a>) {
        match node {
            Node::Comment(_) if !self.renders_html => _ = self.helper(Helper::CreateComment),
            Node::Interpolation(_) if !self.renders_html => _ = self.helper(Helper::ToDisplayString),
            Node::Element(_) => self.visit_children(node),
            _ => {}
        }
        self.exit_hooks(node);
    }

    fn visit_element(&mut self, element: &'a Element<'a>) {
        if element.props.len() > limits::EXCLUSIVE_DIRECTIVES && has_too_many_exclusives(element) {
            let message = format!(
                "The element has more than the limit of {} `v-model`s, `v-if`s and `v-else`s.",
                limits::EXCLUSIVE_DIRECTIVES
            );
            return self.stop(Diagnostic::error(message, element.span.get()));
        }
        let kinds = self.expand_shorthands(element);
        let begins_once = kinds.has(DirectiveKind::Once) && !self.is_in_once && !self.options.ssr;
        if begins_once {
            self.is_in_once = true;
            self.helper(Helper::SetBlockTracking);
        }
        // The component above compiles the `v-if` and `v-for` of its slots.
        let is_structural = !(element.is(ElementKind::Template) && kinds.has(DirectiveKind::Slot));
        let is_conditional = [DirectiveKind::If, DirectiveKind::ElseIf, DirectiveKind::Else]
            .iter()
            .any(|&kind| kinds.has(kind));
        let has_memo =
            kinds.has(DirectiveKind::Memo) && !element.is_memoized_by_loop.get() && !self.options.ssr;

        if is_structural && is_conditional && self.visit_conditional(element, begins_once) {
            return;
        }
        let code = if is_structural
            && kinds.has(DirectiveKind::For)
            && let Some(each) = self.visit_loop(element, has_memo)
        {
            &each.code
        } else {
            self.visit_bare_element(element, kinds);
            if has_memo {
                self.memoize(element);
            }
            &element.code
        };
        if begins_once {
            self.is_in_once = false;
            code.set(code.get().map(|code| self.cache(code, CacheKind::Once)));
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
            let value = if argument.is_static {
                let name = self.arena.intern(camelize(argument.text));
                let can_start_name = |first: char| {
                    first.is_ascii_alphabetic() || matches!(first, '_' | '$' | '-' | '\u{a0}'..)
                };
                name.starts_with(can_start_name).then(|| self.code(name, Constancy::Dynamic, argument.span))
            } else {
                self.fail(Fault::SameNameWithDynamicArgument, argument.span);
                Some(self.string("", argument.span))
            };
            cell.set(Prop::Directive(self.arena.alloc(Directive { value, ..*directive })));
        }
        kinds
    }

    /// An element whose `v-if` and `v-for`, if any, have been dealt with.
    fn visit_bare_element(&mut self, element: &'a Element<'a>, kinds: Kinds) {
        let outer_scope = self.scope.names().len();
        if kinds.0 != 0 && self.options.prefixes() {
            if kinds.has(DirectiveKind::For) && element.filled_slot().is_some() {
                self.declare_slot_loop(element);
            }
            self.prefix_props(element);
        }
        if element.is(ElementKind::Outlet) {
            self.build_outlet(element);
        }
        let server_component = if self.renders_html { self.enter_for_server(element) } else { None };

        let element_scope = self.scope.names().len();
        let takes_slot = kinds.has(DirectiveKind::Slot)
            && (element.is(ElementKind::Component) || element.is(ElementKind::Template));
        let slot_parameters = takes_slot.then(|| element.directive_value(DirectiveKind::Slot)).flatten();
        if let Some(parameters) = slot_parameters {
            self.scope.slot_depth += 1;
            if self.options.prefixes() {
                self.scope.declare(parameters);
            }
        }
        let node = self.enter_element(element);
        if let Some(node) = node {
            self.visit_content(node);
        }
        self.scope.slot_depth -= u32::from(slot_parameters.is_some());
        self.scope.truncate(element_scope);

        match (node, server_component) {
            (Some(Node::Element(current)), Some(entered)) if std::ptr::eq(current, element) => {
                self.finish_server_component(element, entered)
            }
            (Some(Node::Element(current)), _) => self.finish_element(current),
            _ => {}
        }
        self.scope.truncate(outer_scope);
    }

    /// The last steps of entering an element. Returns the node that stands in its place afterwards.
    fn enter_element(&mut self, element: &'a Element<'a>) -> Option<Node<'a>> {
        let is_plain = element.is(ElementKind::Plain);
        if is_plain && !self.options.ssr && matches!(element.tag.get(), "script" | "style") {
            if !self.options.production {
                self.fail(Fault::SideEffectTag, element.span.get());
            }
            self.drop_current(0);
            return None;
        }
        // The server writes the style of a plain element as it is, if it can.
        if !(is_plain && self.renders_html) {
            self.bind_static_style(element);
        }
        if is_plain && !self.renders_html && !self.options.production {
            self.check_nesting(element);
        }
        if let Some(asset_urls) = self.options.asset_urls {
            self.import_assets(element, asset_urls);
        }
        self.enter_hooks(Node::Element(element))
    }

    fn check_nesting(&mut self, element: &Element<'a>) {
        let Some(parent) = self.siblings().parent.as_element().filter(|parent| parent.is(ElementKind::Plain))
        else {
            return;
        };
        let (parent, tag) = (parent.tag.get(), element.tag.get());
        if !html::is_valid_nesting(parent, tag) {
            let message = format!(
                "HTML does not allow <{tag}> inside <{parent}>. Browsers move it, which breaks hydration."
            );
            self.diagnostics.push(Diagnostic::warning(message, element.span.get()));
        }
    }

    fn finish_element(&mut self, element: &'a Element<'a>) {
        if self.renders_html {
            return self.finish_for_server(element);
        }
        if element.is(ElementKind::Component) && matches!(element.tag.get(), "Transition" | "transition") {
            self.check_transition(element);
        }
        self.merge_text(Node::Element(element));
        match element.kind.get() {
            ElementKind::Plain | ElementKind::Component => self.build_vnode(element),
            ElementKind::Outlet if element.code.get().is_none() => self.build_outlet(element),
            ElementKind::Outlet | ElementKind::Template => {}
        }
    }

    /// Calls users' transforms. Returns the node that stands in the place of `node` afterwards.
    #[inline]
    pub(super) fn enter_hooks(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        self.hooks.node_transforms.iter().try_fold(node, |node, transform| {
            self.hooked_node = Some(node);
            transform.enter(node, self);
            self.hooked_node
        })
    }

    /// Like [`enter_hooks`](Self::enter_hooks), for a node that is only of use if it stays.
    pub(super) fn enter_hooks_in_place(&mut self, node: Node<'a>) -> bool {
        match self.enter_hooks(node) {
            Some(current) if current.address() == node.address() => return true,
            Some(replacement) => {
                self.visit_content(replacement);
                replacement.as_element().into_iter().for_each(|element| self.finish_element(element));
            }
            None => {}
        }
        false
    }

    #[inline]
    pub(super) fn exit_hooks(&mut self, node: Node<'a>) {
        for transform in self.hooks.node_transforms.iter().rev() {
            self.hooked_node = Some(node);
            transform.exit(node, self);
        }
    }
}
