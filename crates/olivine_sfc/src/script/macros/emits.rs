//! `defineEmits`.

use std::cell::OnceCell;

use olivine_base::Diagnostic;
use oxc_ast::ast::CallExpression;
use rustc_hash::FxHashSet;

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
                let mut events = types.events(ty)?;
                let is_of_model = |name: &str| {
                    name.strip_prefix("update:").is_some_and(|it| self.macros.models.contains_key(it))
                };
                let known = OnceCell::<FxHashSet<&str>>::new();
                let is_known =
                    |name: &str| known.get_or_init(|| events.iter().copied().collect()).contains(name);
                let hidden = types.hidden_events(ty, |name| is_of_model(name) || is_known(name));
                events.extend(hidden);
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
