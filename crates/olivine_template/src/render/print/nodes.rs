//! Writes nodes, vnode calls and cache slots.
//! Official: `genVNodeCall`, `genCacheExpression`.

use super::printer::Printer;
use crate::ast::{Element, ElementKind, If, Node};
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::output::buffer::{Arguments, Write};
use crate::render::ir::{CacheKind, Js, PatchFlag, VNode};

impl<'a> Printer<'a, '_> {
    pub fn node(&mut self, node: Node<'a>) {
        match node {
            Node::Element(element) => match self.codes.code(&element.id) {
                Some(code) => self.js(code),
                None => self.unrenderable(element),
            },
            Node::Text(text) => self.mapped(text.span, |out| out.quoted(text.content.get())),
            Node::Comment(comment) => self.mapped(comment.span, |out| {
                out.push("_createCommentVNode(");
                out.quoted(comment.content.get());
                out.push(")");
            }),
            Node::Interpolation(interpolation) => {
                self.push("_toDisplayString(");
                self.expression(interpolation.value.get(), "", "");
                self.push(")");
            }
            Node::TextRun(run) => self.js(self.codes.code(&run.id).unwrap_or(Js::Text(run.parts))),
            Node::StaticRun(run) => self.js(self.codes.code(&run.id).unwrap_or(Js::Raw("null"))),
            Node::For(each) => self.js(self.codes.code(&each.id).unwrap_or(Js::Raw("null"))),
            Node::If(conditional) => match self.codes.get(&conditional.id).and_then(|row| row.once) {
                Some(slot) => self.cached(slot, CacheKind::Once, |out| out.branches(conditional)),
                None => self.js(self.codes.code(&conditional.id).unwrap_or(Js::Branches(conditional))),
            },
            Node::Root(_) | Node::Branch(_) => self.push("null"),
        }
    }

    /// Only now is it certain that no component has taken a `<template>` for one of its slots.
    #[cold]
    fn unrenderable(&mut self, element: &Element<'_>) {
        match element.filled_slot() {
            Some(slot) => self.diagnostics.push(ErrorCode::MisplacedSlot.at(slot.span)),
            // Its `v-else` or `v-for` has been reported.
            None if element.is(ElementKind::Template)
                && self.diagnostics.iter().any(|error| error.is_error()) => {}
            None => self.diagnostics.push(ErrorCode::NodeNotTransformed.at(element.span.get())),
        }
        self.push("null");
    }

    pub fn branches(&mut self, conditional: &If<'a>) {
        let codes = self.codes;
        let arms = conditional
            .branches()
            .map_while(|branch| Some((branch.condition?.into(), codes.code(&branch.id)?)));
        let placeholder = branch_placeholder(self.options.production);
        let otherwise = Some(conditional.last.get())
            .filter(|last| last.condition.is_none())
            .and_then(|last| self.codes.code(&last.id));
        self.conditional(arms, otherwise.unwrap_or(Js::Raw(placeholder)), true);
    }

    pub fn vnode(&mut self, vnode: &VNode<'a>) {
        let is_block = vnode.is_block.get();
        if vnode.directives.is_some() {
            self.push("_withDirectives(");
        }
        if is_block {
            match vnode.disables_tracking {
                true => self.push("(_openBlock(true), "),
                false => self.push("(_openBlock(), "),
            }
        }
        let factory = Helper::vnode_factory(is_block, vnode.is_component || self.options.ssr);
        self.mapped(vnode.span, |out| out.push_all([factory.local_name(), "("]));
        self.js(vnode.tag);

        let flag = Some(vnode.flag.get()).filter(|flag| !flag.is_empty()).map(Js::Flag);
        let mut arguments = Arguments::or("null");
        for argument in [vnode.props.get(), vnode.children.get(), flag, vnode.dynamic_props.get()] {
            arguments.next(self, argument.is_some());
            argument.into_iter().for_each(|argument| self.js(argument));
        }
        self.push(")");
        if is_block {
            self.push(")");
        }
        if let Some(directives) = vnode.directives {
            self.push(", ");
            self.js(directives);
            self.push(")");
        }
    }

    pub fn patch_flag(&mut self, flag: PatchFlag) {
        self.number(if flag == PatchFlag::CACHED { -1 } else { i32::from(flag.bits()) });
        if !self.options.production {
            self.push(" /* ");
            self.commas(flag.iter_names(), |out, (name, _)| out.push(name));
            self.push(" */");
        }
    }

    fn cache_slot(&mut self, slot: u32) {
        self.push("_cache[");
        self.number(slot);
        self.push("]");
    }

    pub fn cached(&mut self, slot: u32, kind: CacheKind, write_value: impl FnOnce(&mut Self)) {
        if kind == CacheKind::Array {
            self.push("[...(");
        }
        self.cache_slot(slot);
        self.push(" || (");
        if kind == CacheKind::Once {
            self.open("");
            self.push("_setBlockTracking(-1, true),");
            self.newline();
            self.push("(");
        }
        self.cache_slot(slot);
        self.push(" = ");
        write_value(self);
        if kind == CacheKind::Once {
            self.push(").cacheIndex = ");
            self.number(slot);
            self.push(",");
            self.newline();
            self.push("_setBlockTracking(1),");
            self.newline();
            self.cache_slot(slot);
            self.close("");
        }
        self.push(if kind == CacheKind::Array { "))]" } else { ")" });
    }
}

/// What a `v-if` renders if none of its branches holds.
pub(crate) fn branch_placeholder(is_production: bool) -> &'static str {
    if is_production { "_createCommentVNode(\"\", true)" } else { "_createCommentVNode(\"v-if\", true)" }
}
