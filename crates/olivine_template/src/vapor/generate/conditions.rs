//! A chain of `v-if`, `v-else-if` and `v-else`. Each link is a call inside the one before.
//! Official: `genIf`.

use super::block::Roots;
use super::generator::Generator;
use crate::arena::ArenaExt;
use crate::output::buffer::{Arguments, Write};
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;

/// How many nodes a branch has, which hydration needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Empty,
    SingleRoot,
    MultiRoot,
}

impl Shape {
    fn of(block: &Block<'_>) -> Self {
        match block.returned().take(2).count() {
            0 => Self::Empty,
            1 if !block.is_text => Self::SingleRoot,
            _ => Self::MultiRoot,
        }
    }

    fn name(self) -> &'static str {
        ["EMPTY", "SINGLE_ROOT", "MULTI_ROOT"][self as usize]
    }
}

impl<'a> Generator<'a, '_> {
    pub(super) fn conditional(&mut self, id: Id, first: &'a If<'a>, roots: Roots) {
        self.out.declare_node(id);
        let mut links = self.out.arena.vec(2);
        let mut next = Some(Otherwise::If(first));
        while let Some(Otherwise::If(link)) = next {
            self.push(if links.is_empty() { "" } else { ", () => " });
            self.out.callee(Helper::CreateIf);
            self.out.getter(link.condition);
            self.push(", ");
            self.block(link.block, "", roots);
            links.push(link);
            next = link.otherwise.get();
        }
        if let Some(Otherwise::Block(block)) = next {
            self.push(", ");
            self.block(block, "", roots);
        }
        for link in links.iter().rev() {
            self.flags_of(link, roots);
            self.out.end_call(Helper::CreateIf);
        }
    }

    fn flags_of(&mut self, link: &If<'a>, roots: Roots) {
        let otherwise = link.otherwise.get();
        let (yes, no, is_no_unscoped) = match otherwise {
            // In a row, the server writes markers around every branch.
            _ if link.is_in_rows => (Shape::MultiRoot, Shape::MultiRoot, false),
            Some(Otherwise::Block(block)) => (Shape::of(link.block), Shape::of(block), block.needs_no_scope),
            Some(Otherwise::If(_)) => (Shape::of(link.block), Shape::SingleRoot, false),
            None => (Shape::of(link.block), Shape::Empty, false),
        };
        let switches = [
            (link.block.needs_no_scope, 32, "TRUE_NO_SCOPE"),
            (is_no_unscoped, 64, "FALSE_NO_SCOPE"),
            (link.is_once, 16, "ONCE"),
            (roots.are_of_slot() && !link.is_once, 128, "SLOT_ROOT"),
        ];
        let switches = switches.iter().filter(|switch| switch.0);
        let key = (otherwise.is_some() && !link.is_once).then_some(link.index);
        let flags = yes as u32
            + ((no as u32) << 2)
            + switches.clone().map(|it| it.1).sum::<u32>()
            + key.map_or(0, |key| (key + 1) << 8);
        if flags == Shape::SingleRoot as u32 {
            return;
        }
        let mut arguments = Arguments::or("null");
        if otherwise.is_none() {
            arguments.next(self, false);
        }
        arguments.next(self, true);
        self.number(flags);
        self.push_all([" /* TRUE_", yes.name()]);
        if no != Shape::Empty {
            self.push_all([", FALSE_", no.name()]);
        }
        switches.for_each(|switch| self.push_all([", ", switch.2]));
        if let Some(key) = key {
            self.push(", KEYED_INDEX_");
            self.number(key);
        }
        self.push(" */");
    }
}
