//! What several macros do with their calls and arguments.

use std::borrow::Cow;

use olivine_base::Diagnostic;
use oxc_ast::ast::*;

use super::declarations::Declared;
use crate::errors::ErrorCode;
use crate::script::state::Setup;

pub(super) fn type_argument<'a>(call: &'a CallExpression<'a>) -> Option<&'a TSType<'a>> {
    call.type_arguments.as_ref()?.params.first()
}

impl<'a> Setup<'a, '_> {
    pub(super) fn refuse_repeat(&self, is_repeat: bool, call: &CallExpression) -> Result<(), Diagnostic> {
        let error =
            || self.script.error(ErrorCode::RepeatedMacro { name: self.script.text(&call.callee) }, call);
        if is_repeat { Err(error()) } else { Ok(()) }
    }

    pub(super) fn declared_by(&self, call: &'a CallExpression<'a>) -> Result<Declared<'a>, Diagnostic> {
        match (call.arguments.first(), type_argument(call)) {
            (None, None) => Ok(Declared::Nothing),
            (Some(value), None) => Ok(Declared::Value(value)),
            (None, Some(ty)) => Ok(Declared::Type(ty)),
            (Some(_), Some(_)) => {
                let name = self.script.text(&call.callee);
                Err(self.script.error(ErrorCode::TypeAndArgument { name }, call))
            }
        }
    }

    pub(super) fn argument_text(&self, argument: &Argument) -> Cow<'a, str> {
        argument
            .as_expression()
            .map_or(self.script.text(argument).into(), |value| self.script.value_text(value))
    }

    /// Joins what a macro declares with what `defineModel` adds to it.
    pub(super) fn merge_models(&mut self, own: String, models: String) -> String {
        if own.is_empty() || models.is_empty() {
            return own + &models;
        }
        self.helpers.add("mergeModels");
        format!("/*@__PURE__*/_mergeModels({own}, {models})")
    }
}
