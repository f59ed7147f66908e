//! `v-for`, and `v-memo` with and without it.

use std::cell::Cell;

use olivine_base::Span;
use olivine_js::expression::Grammar;

use super::Context;
use super::conditional::take_directive;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::*;
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::ir::{Body, Js, PatchFlag};

impl<'a> Context<'a, '_> {
    /// Returns `None` if the directive is malformed, and the element stays where it is.
    pub(super) fn visit_loop(&mut self, element: &'a Element<'a>, has_memo: bool) -> Option<&'a For<'a>> {
        let directive = take_directive(element, |kind| kind == DirectiveKind::For)?;
        let Some(head) = directive.loop_head else {
            self.fail(
                if directive.value.is_some() { Fault::MalformedFor } else { Fault::ForWithoutExpression },
                directive.span,
            );
            return None;
        };
        let head = self.prefix_loop_head(head);
        let is_template = element.is(ElementKind::Template);
        let children = if is_template {
            element.children.take()
        } else {
            List::new(self.arena, &[Node::Element(element)])
        };
        let each = &*self.arena.alloc(For { head, children, span: directive.span, code: Cell::new(None) });
        self.siblings().set_current(Node::For(each));
        element.is_memoized_by_loop.set(true);

        let outer_scope = self.scope.names().len();
        self.scope.loop_depth += 1;
        self.declare_aliases(head);
        if !self.renders_html {
            self.start_loop(each, element);
        }
        let is_kept = self.visit_container(Node::For(each));
        self.scope.loop_depth -= 1;
        self.scope.truncate(outer_scope);

        if is_kept && !self.renders_html {
            self.finish_loop(each, element);
            if has_memo {
                // Upstream memoises the element as well. That code is dropped, but its helper and slot stay.
                element.code.set(element.code.get().or(each.code.get()));
                self.memoize(element);
            }
        }
        Some(each)
    }

    fn declare_aliases(&mut self, head: &LoopHead<'a>) {
        if self.options.prefixes() {
            head.aliases.into_iter().flatten().for_each(|alias| self.scope.declare(alias));
        }
    }

    pub(super) fn prefix_loop_head(&mut self, head: &'a LoopHead<'a>) -> &'a LoopHead<'a> {
        let source = self.prefix(head.source, Grammar::Expression);
        let [value, key, index] = head.aliases;
        let [key, index, value] =
            [key, index, value].map(|alias| Some(self.prefix(alias?, Grammar::Parameters)));
        self.arena.alloc(LoopHead { source, aliases: [value, key, index] })
    }

    /// Declares the variables of the `v-for` on a `<template>` that fills slots.
    pub(super) fn declare_slot_loop(&mut self, template: &Element<'a>) {
        for cell in template.props.cells() {
            if let Prop::Directive(directive @ Directive { loop_head: Some(head), .. }) = cell.get() {
                let head = self.prefix_loop_head(head);
                cell.set(Prop::Directive(
                    self.arena.alloc(Directive { loop_head: Some(head), ..*directive }),
                ));
                return self.declare_aliases(head);
            }
        }
    }

    /// The parameters of a loop's function. With `last`, all three aliases have their place before it.
    pub(super) fn loop_parameters(&self, head: &LoopHead<'a>, last: Option<&'a str>) -> ArenaVec<'a, Js<'a>> {
        let count = if last.is_some() {
            3
        } else {
            head.aliases.iter().rposition(Option::is_some).map_or(0, |at| at + 1)
        };
        let mut parameters = self.arena.vec(4);
        let aliases = head.aliases.into_iter().zip(["_", "__", "___"]).take(count);
        parameters.extend(
            aliases
                .map(|(alias, placeholder)| alias.map_or(Js::Raw(placeholder), Js::from))
                .chain(last.map(Js::Raw)),
        );
        parameters
    }

    fn start_loop(&mut self, each: &For<'a>, element: &Element<'a>) {
        self.helper(Helper::RenderList);
        // A `<template>` is never visited, and the memo test needs the key before the element is.
        let is_template = element.is(ElementKind::Template);
        if is_template {
            self.prefix_first(element, |directive| directive.kind == DirectiveKind::Memo);
        }
        if is_template || element.directive_value(DirectiveKind::Memo).is_some() {
            self.prefix_first(element, |directive| directive.bound_name() == Some("key"));
        }
        let source = each.head.source;
        let flag = if !source.is_compound() && source.constancy > Constancy::Dynamic {
            PatchFlag::STABLE_FRAGMENT
        } else if element.prop("key").is_some() {
            PatchFlag::KEYED_FRAGMENT
        } else {
            PatchFlag::UNKEYED_FRAGMENT
        };
        each.code.set(Some(Js::VNode(self.fragment(None, Js::Raw("null"), flag, element.span.get()))));
    }

    fn prefix_first(&mut self, element: &Element<'a>, test: impl Fn(&Directive<'a>) -> bool) {
        let found = element
            .props
            .cells()
            .iter()
            .find_map(|cell| Some((cell, cell.get().as_directive().filter(|it| test(it))?)));
        if let Some((cell, directive)) = found {
            let value = directive.value.map(|value| self.prefix(value, Grammar::Expression));
            cell.set(Prop::Directive(self.arena.alloc(Directive { value, ..*directive })));
        }
    }

    fn finish_loop(&mut self, each: &'a For<'a>, element: &Element<'a>) {
        let Some(Js::VNode(fragment)) = each.code.get() else { return };
        let is_template = element.is(ElementKind::Template);
        if is_template
            && let Some((key, _)) =
                each.children.iter().find_map(|child| child.as_element()?.prop_value("key"))
        {
            self.fail(Fault::KeyInsideTemplateFor, key.span());
        }
        let key = element.prop("key").and_then(|key| key.value()).map(Js::from);
        let is_stable = fragment.flag.get().contains(PatchFlag::STABLE_FRAGMENT);
        let only = each.children.only().and_then(Node::as_element);
        let item = only
            .and_then(|only| self.loop_item(only, key.filter(|_| is_template), is_stable))
            .unwrap_or_else(|| {
                Js::VNode(self.fragment(
                    key,
                    Js::Nodes(&each.children),
                    PatchFlag::STABLE_FRAGMENT,
                    Span::default(),
                ))
            });

        let source = each.head.source.into();
        let arguments = match element.directive_value(DirectiveKind::Memo) {
            None => {
                let render = self.function(
                    &self.loop_parameters(each.head, None),
                    Body::Return(item),
                    false,
                    Span::default(),
                );
                &[source, Js::Function(render)][..]
            }
            Some(memo) => {
                let body = Body::Statements(self.memoized_item(item, memo, key));
                let render = self.function(
                    &self.loop_parameters(each.head, Some("_cached")),
                    body,
                    false,
                    Span::default(),
                );
                &[source, Js::Function(render), Js::Raw("_cache"), Js::Number(self.next_cache_slot())]
            }
        };
        fragment.children.set(Some(self.call_named(Helper::RenderList.local_name(), arguments)));
    }

    /// The code for each item of a loop whose only child is `element`, unless it needs a fragment.
    fn loop_item(&mut self, element: &Element<'a>, key: Option<Js<'a>>, is_stable: bool) -> Option<Js<'a>> {
        let code = element.code.get()?;
        let code = key.map_or(Some(code), |key| self.give_key(code, key))?;
        match code {
            Js::VNode(vnode) => {
                self.set_block(vnode, !is_stable || vnode.requires_block);
                if !vnode.is_block.get() && vnode.needs_patch {
                    vnode.flag.set(vnode.flag.get() | PatchFlag::NEED_PATCH);
                }
            }
            _ if element.is(ElementKind::Outlet) => {}
            _ => self.pretend_to_set_block(!is_stable),
        }
        Some(code)
    }

    fn memoized_item(&mut self, item: Js<'a>, memo: &'a Expression<'a>, key: Option<Js<'a>>) -> Js<'a> {
        self.helper(Helper::IsMemoSame);
        let same_key = key
            .map_or(Js::Raw(""), |key| self.concat(&[Js::Raw(" && _cached.key === ("), key, Js::Raw(")")]));
        Js::Block(self.arena.slice(&[
            self.concat(&[Js::Raw("const _memo = ("), memo.into(), Js::Raw(")")]),
            self.concat(&[
                Js::Raw("if (_cached && _cached.el"),
                same_key,
                Js::Raw(" && _isMemoSame(_cached, _memo)) return _cached"),
            ]),
            self.concat(&[Js::Raw("const _item = "), item]),
            Js::Raw("_item.memo = _memo"),
            Js::Raw("return _item"),
        ]))
    }

    /// Wraps an element's vnode in its `v-memo`.
    pub(super) fn memoize(&mut self, element: &Element<'a>) {
        let (Some(Js::VNode(vnode)), Some(memo)) =
            (element.code.get(), element.directive_value(DirectiveKind::Memo))
        else {
            return;
        };
        if !element.is(ElementKind::Component) {
            self.make_block(vnode);
        }
        let render = Js::Function(self.function(&[], Body::Value(Js::VNode(vnode)), false, Span::default()));
        let slot = Js::Number(self.next_cache_slot());
        element.code.set(Some(self.call(Helper::WithMemo, &[memo.into(), render, Js::Raw("_cache"), slot])));
    }
}
