//! What the lowering of a node depends on, of all that is around it.
//! Official: `TransformContext.create`.

use super::end_tags::Closers;
use crate::ast::{DirectiveKind, Element, ElementKind};

/// The node that holds some children: an element, the root, or the block that a directive puts around its element.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    /// It is empty for the root.
    pub tag: &'a str,
    pub kind: ElementKind,
    /// It is a `<template>` with `v-for`.
    pub has_rows: bool,
    /// It is an element that is made by a call, so that its children are not in its HTML.
    pub is_created: bool,
}

impl<'a> Parent<'a> {
    pub const ROOT: Self = Self { tag: "", ..Self::BLOCK };
    pub const BLOCK: Self =
        Self { tag: "template", kind: ElementKind::Template, has_rows: false, is_created: false };

    pub fn of(element: &Element<'a>, is_created: bool) -> Self {
        let kind = element.kind.get();
        let has_rows = kind == ElementKind::Template && element.directive(DirectiveKind::For).is_some();
        Self { tag: element.tag.get(), kind, has_rows, is_created }
    }

    pub fn is_root(self) -> bool {
        self.tag.is_empty()
    }

    /// Whether its children are the roots of a block.
    pub fn is_block(self) -> bool {
        self.kind != ElementKind::Plain
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub parent: Parent<'a>,
    pub is_only_child: bool,
    /// Only blocks of directives lie between it and the root.
    pub is_at_top: bool,
    /// Nothing but components follows it.
    pub is_last: bool,
    /// That holds for each of its ancestors too.
    pub is_rightmost: bool,
    /// It takes the attributes that the parent component passes.
    pub is_single_root: bool,
    pub is_in_once: bool,
    pub is_in_loop: bool,
    pub closers: Closers<'a>,
}

impl Place<'_> {
    pub const ROOT: Self = Self {
        parent: Parent::ROOT,
        is_only_child: true,
        is_at_top: true,
        is_last: true,
        is_rightmost: true,
        is_single_root: true,
        is_in_once: false,
        is_in_loop: false,
        closers: Closers::NONE,
    };
}

pub(super) fn is_transition(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("transition") || tag.eq_ignore_ascii_case("vaportransition")
}

pub(super) fn is_transition_group(tag: &str) -> bool {
    let letters = || tag.bytes().filter(|&byte| byte != b'-').map(|byte| byte.to_ascii_lowercase());
    tag.len() >= "transitiongroup".len()
        && ["transitiongroup", "vaportransitiongroup"].iter().any(|name| letters().eq(name.bytes()))
}
