//! Conditional types.

use super::infer::infer;
use super::state::Evaluator;
use super::ty::{Scope, Ty};
use crate::types::context::{ErrorKind, TypeResult};
use crate::types::syntax::model::Conditional;

impl<'t> Evaluator<'t> {
    pub(super) fn conditional(
        &mut self,
        conditional: &'t Conditional,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        let check = self.evaluate(&conditional.check, scope)?;
        let Some(parameter) = scope.parameter(&conditional.check) else {
            return self.branch(conditional, check, scope);
        };
        let check = self.inhabited(check)?;
        self.distribute(check, &|this, member| {
            let scope = if member == check {
                scope
            } else {
                this.types.bind(scope, parameter.name, parameter.constraint, member)
            };
            this.branch(conditional, member, scope)
        })
    }

    fn branch(
        &mut self,
        conditional: &'t Conditional,
        check: Ty<'t>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        match self.decide(conditional, check, scope) {
            Ok((Some(true), inner)) => self.evaluate(&conditional.yes, inner),
            Ok((Some(false), _)) => self.evaluate(&conditional.no, scope),
            Ok((None, inner)) => self.both_branches(conditional, inner, scope),
            Err(error) if error.kind == ErrorKind::Generic => {
                let unknown = self.types.some_subtype(Ty::Unknown);
                let inner = conditional
                    .inferred
                    .iter()
                    .fold(scope, |scope, it| self.types.bind(scope, &it.name, None, unknown));
                match self.both_branches(conditional, inner, scope) {
                    // With nothing to end it, a recursive type goes on to the limit.
                    Err(deeper) if deeper.kind == ErrorKind::Limit => Err(error),
                    either => Ok(self.types.some_subtype(either?)),
                }
            }
            Err(error) => Err(error),
        }
    }

    fn both_branches(
        &mut self,
        conditional: &'t Conditional,
        inner: &'t Scope<'t>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, Ty<'t>> {
        let both = [self.evaluate(&conditional.yes, inner)?, self.evaluate(&conditional.no, scope)?];
        self.types.union(&both)
    }

    /// Which branch is taken, or `None` for both, and the scope with the inferred names.
    fn decide(
        &mut self,
        conditional: &'t Conditional,
        check: Ty<'t>,
        scope: &'t Scope<'t>,
    ) -> TypeResult<'t, (Option<bool>, &'t Scope<'t>)> {
        match check {
            Ty::Generic(_) => return self.cx.generic(),
            Ty::Infer(_) => return self.cx.needs_checker("Inferring through a conditional type"),
            _ => {}
        }
        let inner =
            if conditional.inferred.is_empty() { scope } else { infer(self, conditional, check, scope)? };
        let target = self.evaluate(&conditional.target, inner)?;
        if check == Ty::Any && !matches!(target, Ty::Any | Ty::Unknown) {
            return Ok((None, inner));
        }
        Ok((Some(self.is_assignable(check, target)?), inner))
    }
}
