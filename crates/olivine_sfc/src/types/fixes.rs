//! What TypeScript makes of a type that the official compiler takes too. Where the evaluator is not sure, the
//! official answer stands.

use olivine_base::{Fix, Span};
use oxc_ast::ast::TSType;
use rustc_hash::FxHashSet;

use super::resolver::Resolver;
use super::runtime_types::{RuntimeTypes, TypedProp};
use super::syntax::lower::Lowering;
use super::syntax::model::Type;

impl<'t> Resolver<'t> {
    /// After [`props`](Self::props): those that are to be cast, though no `Boolean` is among their types.
    pub fn hidden_booleans(&mut self, argument: &TSType) -> FxHashSet<&'t str> {
        let suspects = self.possible_booleans(argument);
        if suspects.is_empty() {
            return FxHashSet::default();
        }
        let meant = self.sure_props(argument);
        let booleans: FxHashSet<_> = meant.iter().filter(|it| it.types.is_cast()).map(|it| it.name).collect();
        let fixed = suspects
            .into_iter()
            .filter(|&(name, place)| booleans.contains(name) && self.fixes(Fix::BOOLEAN_NOT_CAST, place));
        fixed.map(|(name, _)| name).collect()
    }

    /// After [`runtime_types`](Self::runtime_types): the same for a model.
    pub fn hides_boolean(&mut self, argument: &TSType) -> bool {
        let Some((_, place)) = self.possible_booleans(argument).pop() else { return false };
        self.true_runtime_types(argument).is_some_and(|types| types.is_cast())
            && self.fixes(Fix::BOOLEAN_NOT_CAST, place)
    }

    /// After [`events`](Self::events): the others that the type names, unless they are `declared` somehow.
    pub fn hidden_events(&mut self, argument: &TSType, declared: impl Fn(&str) -> bool) -> Vec<&'t str> {
        if !std::mem::take(&mut self.walk.doubts.has_unread_event) {
            return Vec::new();
        }
        let mut events = self.true_events(argument).unwrap_or_default();
        events.retain(|name| !declared(name));
        let is_fixed = !events.is_empty() && self.fixes(Fix::EVENT_NOT_DECLARED, self.setup.span(argument));
        if is_fixed { events } else { Vec::new() }
    }

    fn possible_booleans(&mut self, argument: &TSType) -> Vec<(&'t str, Span)> {
        let (arena, store, source, setup) =
            (self.modules.arena, self.modules.store, self.input.source, self.setup);
        let found = self.walk.possible_booleans(&|| store.generics(arena, source, setup));
        found.into_iter().map(|(name, ty)| (name, ty.map_or(setup.span(argument), |ty| ty.span))).collect()
    }

    /// The code then depends on the files that the evaluator read.
    fn fixes(&mut self, fix: Fix, place: Span) -> bool {
        let is_fixed = self.input.target.fixes(fix, place);
        if is_fixed {
            self.depend_on_evaluated();
        }
        is_fixed
    }

    /// The props that the evaluator is sure of.
    fn sure_props(&mut self, argument: &TSType) -> Vec<TypedProp<'t>> {
        let ty = self.lower_again(argument);
        self.evaluator().map(|it| it.props(ty).unwrap_or_else(|_| it.written_props(ty))).unwrap_or_default()
    }

    pub fn true_props(&mut self, argument: &TSType) -> Option<Vec<TypedProp<'t>>> {
        let ty = self.lower_again(argument);
        self.evaluator().ok()?.props(ty).ok()
    }

    pub fn true_events(&mut self, argument: &TSType) -> Option<Vec<&'t str>> {
        let ty = self.lower_again(argument);
        self.evaluator().ok()?.events(ty).ok().map(|it| it.called.unwrap_or(it.properties))
    }

    pub fn true_runtime_types(&mut self, argument: &TSType) -> Option<RuntimeTypes> {
        let ty = self.lower_again(argument);
        self.evaluator().ok()?.runtime_types(ty).ok()
    }

    /// A lowering gives out each `@vue-ignore` only once.
    fn lower_again(&self, argument: &TSType) -> &'t Type {
        self.modules.store.types.alloc(Lowering::new(self.setup).ty(argument))
    }
}
