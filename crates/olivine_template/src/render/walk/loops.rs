//! `v-for`.
//! Official: `processFor`, `trackVForSlotScopes`.

use super::conditional::take_directive;
use super::{Backend, Walk};
use crate::ast::*;

impl<'a, 'o, B: Backend<'a, 'o>> Walk<'_, 'a, 'o, B> {
    /// Returns `None` if the directive is malformed, and the element stays where it is.
    pub(super) fn visit_loop(&mut self, element: &'a Element<'a>, has_memo: bool) -> Option<&'a For<'a>> {
        let directive = take_directive(element, |kind| kind == DirectiveKind::For)?;
        let head = directive.required_loop_head(&mut self.build().report)?;
        let head = self.build().prefixer().prefix_loop_head(head);
        let is_template = element.is(ElementKind::Template);
        let children = if is_template {
            element.children.take()
        } else {
            List::new(self.arena, &[Node::Element(element)])
        };
        let each =
            &*self.arena.alloc(For { head, children, span: directive.span, element, id: NodeId::unset() });
        self.siblings().set_current(Node::For(each));

        let outer_scope = self.build().scope.names().len();
        self.build().scope.loop_depth += 1;
        self.declare_aliases(head);
        self.backend.enter_loop(each);
        let is_kept = self.visit_container(Node::For(each));
        self.build().scope.loop_depth -= 1;
        self.build().scope.truncate(outer_scope);

        if is_kept {
            self.backend.finish_loop(each, has_memo);
        }
        Some(each)
    }

    fn declare_aliases(&mut self, head: &LoopHead<'a>) {
        if self.options.prefixes() {
            head.aliases.into_iter().flatten().for_each(|alias| self.build().scope.declare(alias));
        }
    }

    /// Declares the variables of the `v-for` on a `<template>` that fills slots.
    pub(super) fn declare_slot_loop(&mut self, template: &Element<'a>) {
        for cell in template.props.cells() {
            if let Prop::Directive(directive @ Directive { loop_head: Some(head), .. }) = cell.get() {
                let head = self.build().prefixer().prefix_loop_head(head);
                cell.set(Prop::Directive(
                    self.arena.alloc(Directive { loop_head: Some(head), ..*directive }),
                ));
                return self.declare_aliases(head);
            }
        }
    }

    /// Whether the element's own `v-for`, which also takes care of its `v-memo`, is the node around it.
    pub(super) fn is_item_of_loop(&mut self, element: &Element<'a>) -> bool {
        matches!(self.siblings().parent, Node::For(each) if std::ptr::eq(each.element, element))
    }
}
