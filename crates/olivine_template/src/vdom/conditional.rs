//! The blocks of the branches of a `v-if`.
//! Official: `createCodegenNodeForBranch`.

use olivine_base::{Fix, Span};
use rustc_hash::FxHashMap;

use super::Vdom;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::render::ir::{Js, PatchFlag};

/// The tag of a branch, and its key, if the user gave it one that may be a number.
fn numeric_key<'a>(branch: &Branch<'a>) -> Option<(&'a str, Span)> {
    let element = branch.children.only()?.as_element()?;
    let (prop, key) = element.prop_value("key")?;
    (!key.is_static && !key.text.starts_with(['\'', '"', '`'])).then(|| (element.tag.get(), prop.span()))
}

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn build_branch(&mut self, branch: &'a Branch<'a>) {
        let number = self.build.cursor.siblings().next_branch_key;
        self.build.cursor.siblings().next_branch_key += 1;
        let key = self
            .build
            .code(self.arena.numbered("", number as usize), Constancy::Cacheable, Span::default())
            .into();

        let code =
            branch.children.only().and_then(|only| self.key_branch_root(only, key)).unwrap_or_else(|| {
                let single_root = if branch.is_template && !self.passes_attrs_beside_comment(branch) {
                    PatchFlag::empty()
                } else {
                    self.single_root_flag(&branch.children)
                };
                Js::VNode(self.fragment(
                    Some(key),
                    Js::Nodes(&branch.children),
                    PatchFlag::STABLE_FRAGMENT | single_root,
                    branch.span,
                ))
            });
        self.codes.set_code(&branch.id, code);
        if branch.condition.is_some() {
            self.build.helper(Helper::CreateComment);
        }
        if numeric_key(branch).is_some()
            && let Some(Node::If(conditional)) = self.build.cursor.siblings().current()
        {
            self.keyed_ifs.push(conditional);
        }
    }

    /// Whether a `<template>` at the root is a fragment only because of its comments.
    fn passes_attrs_beside_comment(&self, branch: &Branch<'a>) -> bool {
        let mut rendered = branch.children.iter().filter(|child| !child.is_comment());
        self.build.cursor.levels.len() == 1
            && !self.options.production
            && !self.options.ssr
            && branch.children.len() > 1
            && matches!((rendered.next(), rendered.next()), (Some(Node::Element(only)), None) if !only.is(ElementKind::Outlet))
            && self.options.target.fixes(Fix::COMMENT_HIDES_ROOT, branch.span)
    }

    /// Trades the number of a branch for a string, where a user's key on another branch could be that number.
    /// The runtime would then patch the one into the other, as if their static parts were the same.
    pub(super) fn separate_branch_keys(&mut self) {
        let mut conditionals = std::mem::take(&mut self.keyed_ifs);
        conditionals.sort_by_key(|conditional| conditional.first.span.start);
        conditionals.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let mut count = 0;
        for conditional in conditionals {
            let keyed: FxHashMap<_, _> = conditional.branches().filter_map(numeric_key).collect();
            for branch in conditional.branches() {
                if let Some(Node::Element(element)) = branch.children.only()
                    && element.prop("key").is_none()
                    && let Some(&span) = keyed.get(element.tag.get()).or(keyed.get("component"))
                    && let Some(vnode) =
                        self.codes.code(&element.id).and_then(super::keys::vnode_through_memo)
                    && self.options.target.fixes(Fix::BRANCH_KEY_CLASH, span)
                {
                    count += 1;
                    let key = self.build.string(self.arena.numbered("v-if:", count), Span::default()).into();
                    vnode.props.set(vnode.props.get().map(|props| self.with_other_key(props, key)));
                }
            }
        }
    }

    /// Makes `node` the block of its branch, if it can take the key itself. A cached node cannot.
    fn key_branch_root(&mut self, node: Node<'a>, key: Js<'a>) -> Option<Js<'a>> {
        let id = match node {
            Node::Element(element) => &element.id,
            Node::For(each) => &each.id,
            _ => return None,
        };
        let code = self.codes.code(id)?;
        if let Some(vnode) = super::keys::vnode_through_memo(code) {
            self.make_block(vnode);
            self.give_key(Js::VNode(vnode), key);
        } else {
            let keyed = self.give_key(code, key)?;
            self.codes.set_code(id, keyed);
        }
        self.codes.code(id)
    }
}
