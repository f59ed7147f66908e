//! `defineSlots`.

use olivine_base::Diagnostic;
use oxc_ast::ast::CallExpression;

use crate::errors::ErrorCode;
use crate::script::state::Setup;

impl Setup<'_, '_> {
    pub(super) fn define_slots(
        &mut self,
        call: &CallExpression,
        is_assigned: bool,
    ) -> Result<(), Diagnostic> {
        self.refuse_repeat(self.macros.has_slots, call)?;
        self.macros.has_slots = true;
        if !call.arguments.is_empty() {
            return Err(self.script.error(ErrorCode::SlotsWithArgument, call));
        }
        if is_assigned {
            self.helpers.add("useSlots");
            self.editor.replace(self.script.span(call), "_useSlots()");
        }
        Ok(())
    }
}
