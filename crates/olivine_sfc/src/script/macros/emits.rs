//! `defineEmits`.

use olivine_base::Diagnostic;
use oxc_ast::ast::CallExpression;

use super::declarations::{Declared, Emits};
use crate::script::state::Setup;
use crate::script::syntax::push_string_list;
use crate::types::Resolver;

impl<'a> Setup<'a, '_> {
    pub(super) fn define_emits(
        &mut self,
        call: &'a CallExpression<'a>,
        is_assigned: bool,
    ) -> Result<(), Diagnostic> {
        self.refuse_repeat(self.macros.emits.is_some(), call)?;
        self.macros.emits = Some(Emits { declaration: self.declared_by(call)?, is_assigned });
        Ok(())
    }

    /// The value of the component's `emits` option, or nothing.
    pub(in crate::script) fn emits_option(
        &mut self,
        types: Option<&mut Resolver>,
    ) -> Result<String, Diagnostic> {
        let (mut own, mut models) = (String::new(), String::new());
        match (self.macros.emits.as_ref().map(|emits| emits.declaration), types) {
            (Some(Declared::Value(argument)), _) => own.push_str(&self.argument_text(argument)),
            (Some(Declared::Type(ty)), Some(types)) => {
                let events = types.events(ty)?;
                if !events.is_empty() {
                    push_string_list(&mut own, events, ", ");
                }
            }
            _ => {}
        }
        if !self.macros.models.is_empty() {
            push_string_list(
                &mut models,
                self.models().iter().map(|(name, _)| ["update:", name].concat()),
                ", ",
            );
        }
        Ok(self.merge_models(own, models))
    }
}
