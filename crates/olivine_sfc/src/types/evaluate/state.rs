//! The evaluator of one component, and its parts.

use rustc_hash::FxHashMap;

use super::names::NameResolver;
use super::ty::{Lazy, Scope, Ty};
use super::types::Types;
use crate::types::context::{Context, TypeResult};
use crate::types::modules::Modules;
use crate::types::syntax::symbols::Symbols;

/// What a union or an object costs beside its parts, in the steps that the limit counts.
const COST_OF_LEVEL: usize = 8;

pub struct Evaluator<'t> {
    pub(super) cx: &'t Context<'t>,
    pub(super) types: Types<'t>,
    pub names: NameResolver<'t>,
    /// By the address of a declaration and the arguments that it was given. A value has no list of them.
    pub(super) instances: FxHashMap<(usize, Option<&'t [Lazy]>), Lazy>,
    /// Whether `$props` was read, which has more than the props of a component.
    pub(super) has_read_instance_props: bool,
    /// Leave out the parts and bases that take TypeScript's checker.
    pub(super) skips_inferred_parts: bool,
}

impl<'t> Evaluator<'t> {
    pub fn new(modules: Modules<'t>, component: &'t Symbols) -> Self {
        let cx = Context::new(modules.arena, component, COST_OF_LEVEL);
        Self {
            cx,
            types: Types { cx, thunks: Vec::new(), objects: Vec::new() },
            names: NameResolver::new(cx, modules, Scope::of_file(cx, component)),
            instances: FxHashMap::default(),
            has_read_instance_props: false,
            skips_inferred_parts: false,
        }
    }

    /// The union of what `each` gives for the members of `union`.
    pub(super) fn distribute(
        &mut self,
        union: Ty<'t>,
        each: &dyn Fn(&mut Self, Ty<'t>) -> TypeResult<'t, Ty<'t>>,
    ) -> TypeResult<'t, Ty<'t>> {
        let mut results = Vec::new();
        for &member in union.alternatives() {
            results.push(each(self, member)?);
        }
        self.types.union(&results)
    }
}
