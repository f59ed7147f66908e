//! Sorts the children of a component into slots.
//! Official: `transformVSlot`.

use olivine_base::text::trim_start;
use olivine_base::{Fix, Span};

use super::Lowering;
use super::children::Siblings;
use super::place::{Parent, Place, is_transition, is_transition_group};
use crate::arena::{Arena, ArenaExt, ArenaVec};
use crate::ast::{Directive, DirectiveKind, Element, Node};
use crate::errors::ErrorCode;
use crate::names::NameSet;
use crate::vapor::ir::*;
use crate::vapor::value::Value;

/// The slots of one component so far.
pub(super) struct SlotList<'a> {
    arena: &'a Arena,
    closed: ArenaVec<'a, Slots<'a>>,
    /// The last entry, which may still grow. At most one of these two has items.
    fixed: ArenaVec<'a, Slot<'a>>,
    chain: ArenaVec<'a, (Option<&'a Value<'a>>, Slot<'a>)>,
    names: NameSet<'a>,
    drops_comments: bool,
    /// All its content is in `<template>`s, so the white space between them fills no slot.
    drops_space: bool,
}

impl<'a> SlotList<'a> {
    pub fn drops(&self, node: Node<'a>) -> bool {
        match node {
            Node::Comment(_) => self.drops_comments,
            _ => self.drops_space && matches!(node, Node::Text(_)),
        }
    }

    fn is_empty(&self) -> bool {
        self.closed.is_empty() && self.fixed.is_empty() && self.chain.is_empty()
    }

    fn close(&mut self) {
        if !self.fixed.is_empty() {
            self.closed
                .push(Slots::Fixed(std::mem::replace(&mut self.fixed, self.arena.vec(0)).into_arena_slice()));
        } else if !self.chain.is_empty() {
            self.closed
                .push(Slots::Chain(std::mem::replace(&mut self.chain, self.arena.vec(0)).into_arena_slice()));
        }
    }

    fn add(&mut self, slot: Slot<'a>) {
        if !slot.name.is_string() || !self.chain.is_empty() {
            self.close();
        }
        if slot.name.is_string() { self.fixed.push(slot) } else { self.closed.push(Slots::Named(slot)) }
    }
}

pub(super) fn fills_slot(node: Node<'_>) -> bool {
    node.as_element().is_some_and(|element| element.filled_slot().is_some())
}

impl<'a> Lowering<'_, 'a, '_> {
    /// `own` is the component's own `v-slot`.
    pub(super) fn slots(
        &mut self,
        component: &'a Element<'a>,
        own: Option<&'a Directive<'a>>,
        place: &Place<'a>,
    ) -> &'a [Slots<'a>] {
        let (arena, tag) = (self.arena, component.tag.get());
        let drops_comments =
            component.children.iter().any(fills_slot) || is_transition(tag) || is_transition_group(tag);
        let loose = component.children.iter().find(|&node| match node {
            Node::Text(text) => {
                !trim_start(text.content.get()).is_empty()
                    || ((!node.is_whitespace() || !drops_comments)
                        && self.options.target.fixes(Fix::VAPOR_BLANK_SLOT, text.span))
            }
            Node::Comment(_) => !drops_comments,
            _ => !fills_slot(node),
        });
        let (closed, fixed, chain, names) = (arena.vec(0), arena.vec(0), arena.vec(0), NameSet::default());
        let mut list =
            SlotList { arena, closed, fixed, chain, names, drops_comments, drops_space: loose.is_none() };
        let block =
            self.block_of(component.children.cells(), Parent::of(component, false), place, Some(&mut list));
        if is_transition(tag) {
            self.check_transition(component);
        }
        match (own, loose) {
            (Some(own), _) if !list.is_empty() => self.report.error(ErrorCode::MixedSlotSyntax, own.span),
            (_, Some(first)) if list.names.position("default").is_some() => {
                self.report.error(ErrorCode::ContentBesideDefaultSlot, first.span())
            }
            (_, Some(_)) => {
                list.add(Slot { name: self.slot_name(own), parameters: own.and_then(|own| own.value), block })
            }
            (_, None) => {}
        }
        list.close();
        list.closed.into_arena_slice()
    }

    fn slot_name(&self, slot: Option<&Directive<'a>>) -> &'a Value<'a> {
        slot.and_then(|slot| slot.argument)
            .map_or_else(|| self.values.string("default", Span::default()), |name| self.values.of(name))
    }

    /// A `<template>` with `v-slot`.
    pub(super) fn slot_template(
        &mut self,
        template: &'a Element<'a>,
        directive: &'a Directive<'a>,
        place: &Place<'a>,
        siblings: &mut Siblings<'_, 'a>,
    ) -> Part<'a> {
        self.drop_content_of_html(template);
        let name = self.values.resolve(self.slot_name(Some(directive)), true);
        let with_value = |kind| template.directives().find(|it| it.kind == kind && it.value.is_some());
        let later = template.later_branch();
        let (first, each) = (with_value(DirectiveKind::If), with_value(DirectiveKind::For));
        let (branch, each) = (first.or(later), each.filter(|_| first.or(later).is_none()));

        // Its errors come before those of its content.
        let mut looped = None;
        let error = match (&mut siblings.slots, branch, each) {
            (None, ..) => Some((ErrorCode::MisplacedSlot, directive.span)),
            (Some(list), Some(later), _)
                if first.is_none() && list.chain.last().is_none_or(|last| last.0.is_none()) =>
            {
                Some((ErrorCode::ElseWithoutIf, later.span))
            }
            (_, Some(_), _) => None,
            (_, _, Some(each)) => {
                looped = self.loop_of(template, each);
                None
            }
            (Some(list), ..) => name
                .as_string()
                .filter(|name| !list.names.insert(name))
                .map(|_| (ErrorCode::DuplicateSlot, directive.span)),
        };
        error.into_iter().for_each(|(code, span)| self.report.error(code, span));
        let block = self.block_of(template.children.cells(), Parent::of(template, false), place, None);
        let slot = Slot { name, parameters: directive.value, block };

        if let Some(list) = siblings.slots.as_mut().filter(|_| error.is_none()) {
            if first.is_some() || looped.is_some() {
                list.close();
            }
            match (branch, looped) {
                (Some(branch), _) => {
                    list.chain.push((branch.value.map(|condition| self.values.of(condition)), slot))
                }
                (_, Some(each)) => list.closed.push(Slots::Loop(slot, each)),
                _ => list.add(slot),
            }
        }
        Part::absent()
    }
}
