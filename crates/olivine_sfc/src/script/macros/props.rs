//! `defineProps` and `withDefaults`.

use olivine_base::Diagnostic;
use olivine_template::BindingType;
use oxc_ast::ast::*;

use super::declarations::{Declared, Destructuring, Props};
use crate::errors::ErrorCode;
use crate::script::options_api::listed_names;
use crate::script::state::Setup;
use crate::script::syntax::named_call;

impl<'a> Setup<'a, '_> {
    pub(super) fn define_props(
        &mut self,
        call: &'a CallExpression<'a>,
        variable: Option<&'a VariableDeclarator<'a>>,
    ) -> Result<(), Diagnostic> {
        self.refuse_repeat(self.macros.props.is_some(), call)?;
        let declaration = self.declared_by(call)?;
        for name in declaration.value().into_iter().flat_map(listed_names) {
            self.declare_prop(self.keep(name));
        }
        let destructuring = variable.map(|variable| self.read_destructuring(variable)).transpose()?.flatten();
        let assigned_call = variable.map(|_| call);
        self.macros.props = Some(Props { declaration, defaults: None, destructuring, assigned_call });
        Ok(())
    }

    pub(super) fn with_defaults(
        &mut self,
        call: &'a CallExpression<'a>,
        variable: Option<&'a VariableDeclarator<'a>>,
    ) -> Result<(), Diagnostic> {
        let argument = |index: usize| call.arguments.get(index).and_then(Argument::as_expression);
        let Some(("defineProps", inner)) = argument(0).and_then(named_call) else {
            return Err(self.script.error(ErrorCode::DefaultsWithoutProps, call));
        };
        self.refuse_repeat(self.macros.props.is_some(), inner)?;
        let declaration = self.declared_by(inner)?;
        if let Declared::Value(_) = declaration {
            return Err(self.script.error(ErrorCode::DefaultsWithoutType, call));
        }
        if variable.is_some_and(|variable| variable.id.is_object_pattern())
            && self.options.target.destructures_props()
        {
            self.report
                .warnings
                .push(ErrorCode::DestructuredDefaults.warning(self.script.span(&call.callee)));
        }
        let Some(defaults) = argument(1) else {
            return Err(self.script.error(ErrorCode::MissingDefaults, call));
        };
        let assigned_call = variable.map(|_| call);
        self.macros.props =
            Some(Props { declaration, defaults: Some(defaults), destructuring: None, assigned_call });
        Ok(())
    }

    /// Tells the template of a prop, unless a variable has its name.
    pub(super) fn declare_prop(&mut self, name: &'a str) {
        if self.bindings.get(name).is_none() {
            self.bindings.insert(name, BindingType::Props);
        }
    }

    /// Puts the props object where the macro's result was used.
    pub(in crate::script) fn replace_props_call(&mut self) {
        let Some(Props { assigned_call: Some(call), destructuring, .. }) = &self.macros.props else { return };
        let span = self.script.span(*call);
        match destructuring {
            None => self.editor.replace(span, "__props"),
            Some(destructuring @ Destructuring { rest: Some(rest), pattern, .. }) => {
                self.helpers.add("createPropsRestProxy");
                self.editor.replace(span, destructuring.rest_proxy());
                self.editor.replace(*pattern, *rest);
            }
            Some(_) => {}
        }
    }
}
