//! The macros of `<script setup>`. This file finds their calls, and each of the others handles one.

mod arguments;
pub(super) mod declarations;
mod emits;
mod expose;
mod model;
mod options;
mod props;
mod props_destructure;
mod runtime_props;
mod slots;

use olivine_base::Diagnostic;
use olivine_js::expression::free_identifiers;
use olivine_template::BindingType;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use self::declarations::Macros;
use super::state::Setup;
use super::syntax::{named_call, unwrapped};
use crate::errors::ErrorCode;

pub(super) const MACROS: [&str; 7] = [
    "defineProps",
    "withDefaults",
    "defineEmits",
    "defineModel",
    "defineExpose",
    "defineOptions",
    "defineSlots",
];

impl<'a> Setup<'a, '_> {
    /// The name and the call, if `expression` calls a name that may be a macro in the release.
    fn macro_call(
        &self,
        expression: &'a Expression<'a>,
    ) -> Result<Option<(&'a str, &'a CallExpression<'a>)>, Diagnostic> {
        let Some((name, call)) = named_call(unwrapped(expression)) else { return Ok(None) };
        let target = self.options.target;
        let needs = match name {
            _ if target.has_stable_model() => return Ok(Some((name, call))),
            "defineOptions" | "defineSlots" if !target.has_newer_macros() => "Vue 3.3",
            "defineModel" if !target.has_newer_macros() => "Vue 3.4",
            "defineModel" if !self.options.define_model => "Vue 3.4 or the option `defineModel`",
            _ => return Ok(Some((name, call))),
        };
        // Where it is no macro, a script can have a function of that name.
        let is_function = self.imports.contains_key(name)
            || [&self.plain_names, &self.setup_names].iter().any(|names| names.contains_key(name));
        if is_function { Ok(None) } else { Err(self.newer_feature(&format!("{name}()"), needs, call)) }
    }

    #[cold]
    fn newer_feature(&self, feature: &str, needs: &str, node: &impl GetSpan) -> Diagnostic {
        self.script
            .error(ErrorCode::NewerFeature { feature, needs, version: &self.options.target.version() }, node)
    }

    /// Older releases declare the variable of the props or of `emit` first, so code above the macro can use it.
    fn moves_to_top(&mut self, name: &str, statement: &'a VariableDeclaration<'a>) -> bool {
        let ([variable], false) = (&statement.declarations[..], self.options.target.keeps_macros_in_place())
        else {
            return false;
        };
        let value = match (name, &mut self.macros.props) {
            ("defineEmits", _) => "__emit",
            ("defineProps" | "withDefaults", Some(props)) if props.destructuring.is_none() => {
                props.assigned_call = None;
                "__props"
            }
            _ => return false,
        };
        let (keyword, pattern) = (statement.kind.as_str(), self.script.text(&variable.id));
        self.macros.first_statements.extend(["\n", keyword, " ", pattern, " = ", value, ";\n"]);
        self.editor.remove(self.script.span(statement));
        true
    }

    /// Handles a statement that may be the call of a macro. Returns whether the statement is gone.
    pub(super) fn expand_statement(
        &mut self,
        statement: &'a ExpressionStatement<'a>,
    ) -> Result<bool, Diagnostic> {
        let Some((name, call)) = self.macro_call(&statement.expression)? else { return Ok(false) };
        match name {
            "defineProps" => self.define_props(call, None)?,
            "withDefaults" => self.with_defaults(call, None)?,
            "defineEmits" => self.define_emits(call, false)?,
            "defineOptions" => self.define_options(call)?,
            "defineSlots" => self.define_slots(call, false)?,
            "defineExpose" => return self.define_expose(call).map(|()| false),
            "defineModel" => return self.define_model(call).map(|()| false),
            _ => return Ok(false),
        }
        self.editor.remove(self.script.span(statement));
        Ok(true)
    }

    /// Handles variables that may be set by macros. Returns whether the statement is gone.
    pub(super) fn expand_variables(
        &mut self,
        statement: &'a VariableDeclaration<'a>,
    ) -> Result<bool, Diagnostic> {
        let variables = &statement.declarations;
        for (index, variable) in variables.iter().enumerate() {
            let Some((name, call)) = variable.init.as_ref().map_or(Ok(None), |init| self.macro_call(init))?
            else {
                continue;
            };
            match name {
                "defineProps" => self.define_props(call, Some(variable))?,
                "withDefaults" => self.with_defaults(call, Some(variable))?,
                "defineEmits" => self.define_emits(call, true)?,
                "defineSlots" => self.define_slots(call, true)?,
                "defineModel" => self.define_model(call)?,
                "defineOptions" => {
                    return Err(self.script.error(ErrorCode::AssignedOptions, statement));
                }
                _ => {}
            }
            if self.moves_to_top(name, statement) {
                return Ok(true);
            }
            if name == "defineEmits" {
                self.editor.replace(self.script.span(call), "__emit");
            }
            if name == "defineModel"
                && !variable.id.is_binding_identifier()
                && !self.options.target.has_stable_model()
            {
                return Err(self.newer_feature("Reading a model's modifiers", "Vue 3.4", &variable.id));
            }
            let destructuring = self.macros.props.as_ref().and_then(|props| props.destructuring.as_ref());
            match destructuring.filter(|_| name == "defineProps").map(|destructuring| destructuring.rest) {
                None => {}
                Some(Some(rest)) => drop(self.setup_names.insert(rest, BindingType::SetupReactiveConst)),
                Some(None) if variables.len() == 1 => {
                    self.editor.remove(self.script.span(statement));
                    return Ok(true);
                }
                Some(None) => self.editor.remove(match variables.get(index + 1) {
                    Some(next) => self.script.between(variable.span.start, next.span.start),
                    None => self.script.between(variables[index - 1].span.end, variable.span.end),
                }),
            }
        }
        Ok(false)
    }

    /// Refuses arguments that use the variables of `setup()`, since they are moved out of it.
    pub(super) fn check_moved_arguments(&self) -> Result<(), Diagnostic> {
        if self.setup_names.values().all(|&binding| binding == BindingType::LiteralConst) {
            return Ok(());
        }
        let Macros { props, emits, models, options, .. } = &self.macros;
        let props_arguments = props.iter().flat_map(|props| {
            let defaults =
                props.destructuring.iter().flat_map(|it| it.props.values().filter_map(|prop| prop.default));
            props.declaration.value().into_iter().chain(props.defaults).chain(defaults)
        });
        let model_options = models.values().flat_map(|model| &model.prop_options).map(|option| &option.value);
        let arguments = (props_arguments.map(|argument| ("defineProps", argument)))
            .chain(emits.iter().filter_map(|emits| Some(("defineEmits", emits.declaration.value()?))))
            .chain(options.map(|options| ("defineOptions", options)))
            .chain(model_options.map(|option| ("defineModel", option)));
        for (name, argument) in arguments {
            let is_local =
                |name: &str| self.setup_names.get(name).is_some_and(|&it| it != BindingType::LiteralConst);
            let find = || free_identifiers(self.arena, argument).find(|id| is_local(id.name));
            if let Some(id) = olivine_js::with_stack_for(self.script.text(argument), find)? {
                let code = ErrorCode::LocalInMovedArgument { name, variable: id.name };
                return Err(code.error(id.span.shifted(self.script.offset)));
            }
        }
        Ok(())
    }
}
