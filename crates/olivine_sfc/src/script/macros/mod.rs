//! The macros of `<script setup>`. This file finds their calls, and each of the others handles one.

mod emits;
mod expose;
mod model;
mod options;
mod props;
mod props_destructure;
mod runtime_props;
mod slots;

use std::borrow::Cow;

use indexmap::IndexMap;
use olivine_base::Diagnostic;
use olivine_js::expression::free_identifiers;
use olivine_template::BindingType;
use oxc_ast::ast::*;
use rustc_hash::FxBuildHasher;

use self::emits::Emits;
use self::model::Model;
use self::props::Props;
use super::Setup;
use super::syntax::{named_call, unwrapped};

pub(super) const MACROS: [&str; 7] = [
    "defineProps",
    "withDefaults",
    "defineEmits",
    "defineModel",
    "defineExpose",
    "defineOptions",
    "defineSlots",
];

/// What the macros of one script have declared.
#[derive(Default)]
pub(super) struct Macros<'a> {
    pub props: Option<Props<'a>>,
    pub emits: Option<Emits<'a>>,
    pub models: IndexMap<&'a str, Model<'a>, FxBuildHasher>,
    pub options: Option<&'a Expression<'a>>,
    pub has_expose: bool,
    has_slots: bool,
}

impl Macros<'_> {
    /// Whether any macro takes its declaration from a type.
    pub fn has_types(&self) -> bool {
        self.props.as_ref().is_some_and(|props| props.declaration.is_type())
            || self.emits.as_ref().is_some_and(|emits| emits.declaration.is_type())
            || self.models.values().any(|model| model.ty.is_some())
    }
}

/// What `defineProps` or `defineEmits` was given.
#[derive(Clone, Copy)]
pub(super) enum Declared<'a> {
    Nothing,
    Value(&'a Argument<'a>),
    Type(&'a TSType<'a>),
}

impl<'a> Declared<'a> {
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type(_))
    }

    fn value(self) -> Option<&'a Expression<'a>> {
        if let Self::Value(argument) = self { argument.as_expression() } else { None }
    }
}

fn type_argument<'a>(call: &'a CallExpression<'a>) -> Option<&'a TSType<'a>> {
    call.type_arguments.as_ref()?.params.first()
}

impl<'a> Setup<'a, '_> {
    /// Handles a statement that may be the call of a macro. Returns whether the statement is gone.
    pub(super) fn expand_statement(
        &mut self,
        statement: &'a ExpressionStatement<'a>,
    ) -> Result<bool, Diagnostic> {
        let Some((name, call)) = named_call(unwrapped(&statement.expression)) else { return Ok(false) };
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
            let Some((name, call)) = variable.init.as_ref().map(unwrapped).and_then(named_call) else {
                continue;
            };
            match name {
                "defineProps" => self.define_props(call, Some(variable))?,
                "withDefaults" => self.with_defaults(call, Some(variable))?,
                "defineEmits" => self.define_emits(call, true)?,
                "defineSlots" => self.define_slots(call, true)?,
                "defineModel" => self.define_model(call)?,
                "defineOptions" => {
                    return Err(self
                        .script
                        .error("defineOptions() returns nothing that could be assigned.", statement));
                }
                _ => {}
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
            if let Some(id) = olivine_js::with_stack_for(self.script.text(argument), find) {
                let message = format!(
                    "The argument of {name}() is moved out of setup(), where `{}` does not exist. \
                     Import it, or declare it in a plain <script>.",
                    id.name
                );
                return Err(Diagnostic::error(message, id.span.shifted(self.script.offset)));
            }
        }
        Ok(())
    }

    fn refuse_repeat(&self, is_repeat: bool, call: &CallExpression) -> Result<(), Diagnostic> {
        let error = || {
            self.script.error(format!("{}() can be called only once.", self.script.text(&call.callee)), call)
        };
        if is_repeat { Err(error()) } else { Ok(()) }
    }

    fn declared_by(&self, call: &'a CallExpression<'a>) -> Result<Declared<'a>, Diagnostic> {
        match (call.arguments.first(), type_argument(call)) {
            (None, None) => Ok(Declared::Nothing),
            (Some(value), None) => Ok(Declared::Value(value)),
            (None, Some(ty)) => Ok(Declared::Type(ty)),
            (Some(_), Some(_)) => {
                let name = self.script.text(&call.callee);
                Err(self.script.error(format!("{name}() takes a type or an argument, but not both."), call))
            }
        }
    }

    fn argument_text(&self, argument: &Argument) -> Cow<'a, str> {
        argument
            .as_expression()
            .map_or(self.script.text(argument).into(), |value| self.script.value_text(value))
    }

    /// Joins what a macro declares with what `defineModel` adds to it.
    fn merge_models(&mut self, own: String, models: String) -> String {
        if own.is_empty() || models.is_empty() {
            return own + &models;
        }
        self.helpers.add("mergeModels");
        format!("/*@__PURE__*/_mergeModels({own}, {models})")
    }
}
