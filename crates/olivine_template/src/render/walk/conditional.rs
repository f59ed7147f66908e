//! `v-if`, `v-else-if` and `v-else`.
//! Official: `processIf`.

use std::cell::Cell;

use olivine_base::{Fix, Span};
use olivine_js::expression::Grammar;

use super::{Backend, Walk};
use crate::ast::*;
use crate::errors::ErrorCode;

/// The address of a `v-if`, whether a branch's key is a fixed string, and its text.
pub(super) type BranchKey<'a> = (usize, bool, &'a str);

/// Upstream reports a key once for each earlier branch that has it, which is quadratic without an end.
const MOST_REPEATED_KEY_ERRORS: u32 = 16;

/// Takes the first directive that passes `test` off the element.
pub(super) fn take_directive<'a>(
    element: &Element<'a>,
    test: impl Fn(DirectiveKind) -> bool,
) -> Option<&'a Directive<'a>> {
    let index = element
        .props
        .iter()
        .position(|prop| prop.as_directive().is_some_and(|directive| test(directive.kind)))?;
    element.props.remove(index)?.as_directive()
}

impl<'a, 'o, B: Backend<'a, 'o>> Walk<'_, 'a, 'o, B> {
    /// Returns false if the element turns out to belong to no `v-if`, and stays where it is.
    pub(super) fn visit_conditional(&mut self, element: &'a Element<'a>, begins_once: bool) -> bool {
        while let Some(directive) = take_directive(element, DirectiveKind::is_conditional) {
            let condition = self.condition(element, directive);
            if directive.kind == DirectiveKind::If {
                self.start_if(element, condition, begins_once);
                return true;
            }
            if let Some(branch) = self.continue_if(element, condition) {
                // Upstream never ends a `v-once` that begins on a later branch, nor caches that branch:
                // after `<a v-else v-once />`, `<b v-once />` gets no `_cache`.
                if let Some(once) = element.directive(DirectiveKind::Once).filter(|_| begins_once)
                    && self.options.target.fixes(Fix::ONCE_ON_ELSE, once.span)
                {
                    self.build().is_in_once = false;
                    self.backend.finish_once(Node::Branch(branch));
                }
                return true;
            }
        }
        false
    }

    fn condition(&mut self, element: &Element<'a>, directive: &Directive<'a>) -> Option<&'a Expression<'a>> {
        let is_else = directive.kind == DirectiveKind::Else;
        let written = match directive.required_code(&mut self.build().report) {
            _ if is_else => directive.value?,
            Some(written) => written,
            None => self.build().code("true", Constancy::Dynamic, element.span.get()),
        };
        Some(self.build().prefix(written, Grammar::Expression)).filter(|_| !is_else)
    }

    fn branch(&self, element: &'a Element<'a>, condition: Option<&'a Expression<'a>>) -> &'a Branch<'a> {
        let is_template = element.is(ElementKind::Template);
        let is_unwrapped = is_template && element.directive_value(DirectiveKind::For).is_none();
        let children = if is_unwrapped {
            element.children.take()
        } else {
            List::new(self.arena, &[Node::Element(element)])
        };
        self.arena.alloc(Branch {
            condition,
            children,
            is_template,
            span: element.span.get(),
            next: Cell::new(None),
            id: NodeId::unset(),
        })
    }

    fn start_if(
        &mut self,
        element: &'a Element<'a>,
        condition: Option<&'a Expression<'a>>,
        begins_once: bool,
    ) {
        let branch = self.branch(element, condition);
        let conditional =
            &*self.arena.alloc(If { first: branch, last: Cell::new(branch), id: NodeId::unset() });
        while let Some(extra) = take_directive(element, DirectiveKind::is_conditional) {
            self.condition(element, extra);
            if extra.kind != DirectiveKind::If {
                self.build().error(ErrorCode::ElseWithoutIf, element.span.get());
            }
        }
        let node = Node::If(conditional);
        self.siblings().set_current(node);
        if self.enter_hooks_in_place(node) {
            self.visit_container(Node::Branch(branch));
            self.build().exit_hooks(node);
            self.finish_branch(conditional, element);
        }
        if begins_once {
            self.build().is_in_once = false;
            self.backend.finish_once(node);
        }
    }

    fn continue_if(
        &mut self,
        element: &'a Element<'a>,
        condition: Option<&'a Expression<'a>>,
    ) -> Option<&'a Branch<'a>> {
        let (earlier, target) = (self.siblings().earlier(), self.options.target);
        let blanks = self.siblings().earlier().take_while(|node| node.is_blank_for(target)).count();
        let Some(Node::If(conditional)) = self.siblings().earlier().nth(blanks) else {
            self.build().error(ErrorCode::ElseWithoutIf, element.span.get());
            return None;
        };
        if conditional.last.get().condition.is_none() {
            if condition.is_some() || target.refuses_second_else() {
                self.build().error(ErrorCode::ElseWithoutIf, element.span.get());
            } else if let Some(before) = conditional.branches().take_while(|it| it.condition.is_some()).last()
            {
                conditional.last.set(before);
            }
        }
        let branch = self.branch(element, condition);
        // Comments before a branch move into it, unless that would give a transition several children.
        let in_transition = self
            .siblings()
            .parent
            .as_element()
            .is_some_and(|parent| matches!(parent.tag.get(), "transition" | "Transition"));
        if blanks > 0 && !self.options.production && !in_transition {
            let comments: Vec<_> = earlier.take(blanks).filter(|node| node.is_comment()).collect();
            branch
                .children
                .set(List::collect(self.arena, comments.into_iter().rev().chain(branch.children.iter())));
        }
        self.drop_current(blanks);

        if let Some((key, span)) = branch_key(conditional, element) {
            for _ in 0..self.branch_keys.get(&key).map_or(0, |&count| count.min(MOST_REPEATED_KEY_ERRORS)) {
                self.build().error(ErrorCode::SameKeyInBranches, span);
            }
        }
        conditional.last.replace(branch).next.set(Some(branch));
        self.visit_container(Node::Branch(branch));
        self.finish_branch(conditional, element);
        Some(branch)
    }

    /// Ends the last branch so far, which came from `element`.
    fn finish_branch(&mut self, conditional: &'a If<'a>, element: &Element<'a>) {
        if let Some((key, _)) = branch_key(conditional, element) {
            *self.branch_keys.entry(key).or_default() += 1;
        }
        self.backend.finish_branch(conditional.last.get());
    }
}

/// The key that the user gave a branch. Upstream compares only simple expressions, and compares the
/// new branch's before it is prefixed: `key="a"` twice gives an error, and `:key="a"` twice none.
fn branch_key<'a>(conditional: &'a If<'a>, element: &Element<'a>) -> Option<(BranchKey<'a>, Span)> {
    let (prop, value) = element.prop_value("key").filter(|(_, value)| !value.is_compound())?;
    Some(((Node::If(conditional).address(), value.is_static, value.text), prop.span()))
}
