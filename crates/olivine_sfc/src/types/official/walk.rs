//! The state of the walk for one component, which the official compiler keeps in its `TypeResolveContext`.

use std::rc::Rc;

use olivine_base::{Span, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::doubts::Doubts;
use super::found::{Members, Scope, Scoped};
use crate::types::context::{CIRCULAR, Context, TypeResult};
use crate::types::modules::Modules;
use crate::types::syntax::model::Kind;
use crate::types::syntax::symbols::Symbols;

pub struct Walk<'t> {
    pub(super) cx: &'t Context<'t>,
    pub modules: Modules<'t>,
    pub(super) target: Target,
    /// The place of `<script setup>`.
    pub(super) setup: Span,
    pub(super) root: &'t Scope<'t>,
    /// The types that became unknown for want of a module, each with its specifier.
    pub missing_imports: Vec<(Span, &'t str)>,
    /// Such a specifier, until the walk is back in the component.
    pub(super) missing_import: Option<&'t str>,
    pub doubts: Doubts<'t>,
    /// The place of the type that a macro is asking about.
    pub(super) asked: Span,
    pub(super) imported: FxHashMap<(*const Symbols, &'t str), &'t Scope<'t>>,
    /// By the address of a type or of the declarations of an interface.
    pub(super) known_members: FxHashMap<*const (), Rc<Members<'t>>>,
    /// The places of the types that are being resolved, outermost first.
    stack: Vec<(*const Symbols, u32, u32)>,
    /// Inside the type of one prop, a base type that cannot be resolved is skipped.
    pub(super) is_inferring: bool,
    /// Leave out the parts and bases that cannot be resolved.
    pub(super) skips_unresolved_parts: bool,
}

impl<'t> Walk<'t> {
    pub fn new(modules: Modules<'t>, target: Target, setup: Span) -> Self {
        let component = &modules.store.component;
        Self {
            cx: Context::new(modules.arena, component, 1),
            root: modules.arena.alloc(Scope::of_file(component)),
            modules,
            target,
            setup,
            missing_imports: Vec::new(),
            missing_import: None,
            doubts: Doubts::default(),
            asked: setup,
            imported: FxHashMap::default(),
            known_members: FxHashMap::default(),
            stack: Vec::with_capacity(16),
            is_inferring: false,
            skips_unresolved_parts: false,
        }
    }

    pub(super) fn note_missing_import(&mut self, at: Span) {
        self.missing_imports.extend(self.missing_import.take().map(|specifier| (at, specifier)));
    }

    /// Runs `step` one level further in, with `at` as the place of its errors.
    pub(super) fn nested<T>(
        &mut self,
        at: Scoped<'t>,
        step: impl FnOnce(&mut Self) -> TypeResult<'t, T>,
    ) -> TypeResult<'t, T> {
        let outer = self.cx.place.replace((at.scope.file, at.ty.span));
        let result = if matches!(at.ty.kind, Kind::TooDeep) { self.cx.too_deep() } else { self.deeper(step) };
        self.cx.place.set(outer);
        result
    }

    pub(super) fn deeper<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> TypeResult<'t, T>,
    ) -> TypeResult<'t, T> {
        // The official compiler runs out of stack on a circle, which only leaves a prop unchecked.
        if self.cx.is_deepest() && FxHashSet::from_iter(&self.stack).len() * 4 < self.stack.len() {
            return self.cx.invalid(CIRCULAR);
        }
        let (file, span) = self.cx.place.get();
        self.stack.push((file, span.start, span.end));
        let result = self.cx.nested(|| step(self));
        self.stack.pop();
        result
    }
}
