//! `defineExpose`.

use olivine_base::Diagnostic;
use oxc_ast::ast::CallExpression;

use crate::script::state::Setup;

impl Setup<'_, '_> {
    pub(super) fn define_expose(&mut self, call: &CallExpression) -> Result<(), Diagnostic> {
        self.refuse_repeat(self.macros.has_expose, call)?;
        self.macros.has_expose = true;
        self.editor.replace(self.script.span(&call.callee), "__expose");
        Ok(())
    }
}
