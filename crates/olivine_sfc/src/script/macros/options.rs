//! `defineOptions`.

use olivine_base::Diagnostic;
use oxc_ast::ast::CallExpression;

use crate::errors::ErrorCode;
use crate::script::options_api::as_object;
use crate::script::state::Setup;
use crate::script::syntax::{properties, unwrapped};

const OPTIONS_WITH_MACROS: [(&str, &str); 4] = [
    ("props", "defineProps"),
    ("emits", "defineEmits"),
    ("expose", "defineExpose"),
    ("slots", "defineSlots"),
];

impl<'a> Setup<'a, '_> {
    pub(super) fn define_options(&mut self, call: &'a CallExpression<'a>) -> Result<(), Diagnostic> {
        self.refuse_repeat(self.macros.options.is_some(), call)?;
        if call.type_arguments.is_some() {
            return Err(self.script.error(ErrorCode::TypedOptions, call));
        }
        let Some(argument) = call.arguments.first() else { return Ok(()) };
        let Some(options) = argument.as_expression().map(unwrapped) else {
            return Err(self.script.error(ErrorCode::SpreadInOptions, argument));
        };
        for (name, replacement) in OPTIONS_WITH_MACROS {
            if let Some(option) =
                as_object(options).into_iter().flat_map(properties).find(|it| it.key.is_specific_id(name))
            {
                return Err(self
                    .script
                    .error(ErrorCode::OptionWithMacro { option: name, name: replacement }, option));
            }
        }
        self.macros.options = Some(options);
        Ok(())
    }
}
