//! The statements of a block: its nodes, what is done to them, and what it returns.
//! Official: `genBlock`, `genSelf`.

use super::effects::gen_effects;
use super::generator::Generator;
use super::operations::{gen_custom_directives, gen_insert, gen_statement};
use super::selectors::KeyEffects;
use crate::output::buffer::{Arguments, Write};
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;

/// What the nodes that a block returns are to a slot. If they may all be absent, the runtime has to watch them, so
/// that it can show the slot's fallback.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Roots {
    Ordinary,
    OfSlot,
    /// They decide together with others whether the slot is empty.
    SharedOfSlot,
}

impl Roots {
    pub fn are_of_slot(self) -> bool {
        self != Self::Ordinary
    }
}

/// A block that is being written.
pub(super) struct Progress<'p, 'a> {
    block: &'p Block<'a>,
    /// How much of it has been written.
    done: Boundary,
    key_effects: Option<&'p KeyEffects<'a>>,
}

fn is_model(operation: &Operation<'_>) -> bool {
    matches!(operation.action, Action::Directive { kind: DirectiveUse::Model(_), .. })
}

fn follows_model(operation: &Operation<'_>) -> bool {
    matches!(operation.action, Action::Listen(listener) if listener.follows_model)
}

fn is_custom(operation: &Operation<'_>) -> bool {
    matches!(operation.action, Action::Directive { kind: DirectiveUse::Custom { .. }, .. })
}

impl<'a> Generator<'a, '_> {
    /// `(parameter) => { … }`
    pub(super) fn block(&mut self, block: &Block<'a>, parameter: &str, roots: Roots) {
        self.push_all(["(", parameter, ") => {"]);
        self.out.buffer.level += 1;
        self.statements(block, roots, None);
        self.close("}");
    }

    /// Whether one of its nodes is always there.
    pub(super) fn has_lasting_root(&self, block: &Block<'a>) -> bool {
        block.returned().any(|part| match part.creation.map(|creation| &creation.kind) {
            Some(Created::Component(component)) => !component.is_dynamic(),
            Some(Created::Keyed { block, .. }) => self.has_lasting_root(block),
            Some(_) => false,
            None => {
                !part.is_comment
                    && part
                        .template
                        .is_some_and(|index| !self.declarations.templates[index as usize].html.is_empty())
            }
        })
    }

    pub(super) fn statements(
        &mut self,
        block: &Block<'a>,
        mut roots: Roots,
        key_effects: Option<&KeyEffects<'a>>,
    ) {
        if roots.are_of_slot() && self.has_lasting_root(block) {
            roots = Roots::Ordinary;
        } else if roots.are_of_slot()
            && block.returned().filter(|part| part.creation.is_some()).nth(1).is_some()
        {
            roots = Roots::SharedOfSlot;
        }
        let cursors = std::mem::take(&mut self.cursors);
        let mut progress = Progress { block, done: Boundary::default(), key_effects };
        for part in block.parts {
            self.part(part, roots, &mut progress);
        }
        self.operations_until(block.operations.len(), &mut progress);
        gen_effects(&mut self.out, &block.effects[progress.done.effects..], key_effects, true);

        // These come last, so that they find the element's props and children in place.
        if block.operations.iter().any(|it| is_model(it) || follows_model(it)) {
            for is_next in [is_model, follows_model] {
                block
                    .operations
                    .iter()
                    .filter(|it| is_next(it))
                    .for_each(|it| gen_statement(&mut self.out, it));
            }
        }
        if block.operations.iter().any(is_custom) {
            let custom: Vec<_> = block.operations.iter().filter(|it| is_custom(it)).collect();
            custom
                .chunk_by(|a, b| a.node == b.node)
                .for_each(|operations| gen_custom_directives(&mut self.out, operations));
        }

        self.newline();
        self.push("return ");
        match block.only_returned() {
            Some(only) => self.out.node(only.id.unwrap_or_default()),
            None => {
                self.push("[");
                self.commas(block.returned(), |this, part| this.out.node(part.id.unwrap_or_default()));
                self.push("]");
            }
        }
        self.cursors = cursors;
    }

    fn operations_until(&mut self, end: usize, progress: &mut Progress<'_, 'a>) {
        let pending = progress.block.operations.get(progress.done.operations..end).unwrap_or_default();
        pending
            .iter()
            .filter(|it| !is_model(it) && !is_custom(it) && !follows_model(it))
            .for_each(|operation| gen_statement(&mut self.out, operation));
        progress.done.operations += pending.len();
    }

    /// Makes a node that is not in its parent's HTML, and reaches the nodes inside it.
    pub(super) fn part(&mut self, part: &Part<'a>, roots: Roots, progress: &mut Progress<'_, 'a>) {
        let Some(id) = part.id else { return };
        if let Some(template) = part.template {
            self.out.declare_node(id);
            self.push("t");
            self.number(self.out.names.template(template));
            self.push("()");
            if let Some(parent) = part.parent {
                gen_insert(&mut self.out, id, parent, part.anchor);
            }
        } else if let Some(Creation { boundary, kind }) = part.creation {
            self.operations_until(boundary.operations, progress);
            if let Some(pending) = progress.block.effects.get(progress.done.effects..boundary.effects) {
                gen_effects(&mut self.out, pending, progress.key_effects, false);
                progress.done.effects = boundary.effects;
            }
            self.insertion_state(part);
            self.creation(id, kind, roots);
        }
        if !part.children.is_empty() {
            self.descendants(id, part, progress);
        }
    }

    fn insertion_state(&mut self, part: &Part<'a>) {
        let Some(parent) = part.parent else { return };
        self.newline();
        self.out.call(Helper::SetInsertionState);
        self.commas([parent].into_iter().chain(part.anchor), |this, id| this.out.node(id));
        if part.anchor.is_none() && part.position > 0 {
            self.push(", ");
            self.number(part.position);
        }
        self.push(")");
    }

    fn creation(&mut self, id: Id, created: &Created<'a>, roots: Roots) {
        match *created {
            Created::If(first) => self.conditional(id, first, roots),
            Created::For(each) => self.each(id, each, roots),
            Created::Component(component) => self.component(id, component, roots),
            Created::Outlet(outlet) => self.outlet(id, outlet, roots),
            Created::Keyed { key, block } => {
                self.out.declare_node(id);
                self.out.callee(Helper::CreateKeyedFragment);
                let of_key = self.out.defer(|out| out.getter(key));
                self.push(", ");
                self.block(block, "", roots);
                Arguments::or("null").text(self, roots.are_of_slot().then_some("true"));
                self.out.end_call(Helper::CreateKeyedFragment);
                self.out.release(of_key);
            }
        }
    }
}
