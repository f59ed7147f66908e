//! What the macros of one script have declared.

use std::borrow::Cow;

use indexmap::IndexMap;
use olivine_base::Span;
use oxc_ast::ast::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Default)]
pub(in crate::script) struct Macros<'a> {
    pub props: Option<Props<'a>>,
    pub emits: Option<Emits<'a>>,
    pub models: IndexMap<&'a str, Model<'a>, FxBuildHasher>,
    pub options: Option<&'a Expression<'a>>,
    pub has_expose: bool,
    pub has_slots: bool,
    /// The declarations that have moved to the top of `setup()`.
    pub first_statements: String,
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
pub(in crate::script) enum Declared<'a> {
    Nothing,
    Value(&'a Argument<'a>),
    Type(&'a TSType<'a>),
}

impl<'a> Declared<'a> {
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type(_))
    }

    pub fn value(self) -> Option<&'a Expression<'a>> {
        if let Self::Value(argument) = self { argument.as_expression() } else { None }
    }
}

pub(in crate::script) struct Props<'a> {
    pub declaration: Declared<'a>,
    /// The second argument of `withDefaults`.
    pub defaults: Option<&'a Expression<'a>>,
    pub destructuring: Option<Destructuring<'a>>,
    /// The outermost call, if its result is assigned.
    pub assigned_call: Option<&'a CallExpression<'a>>,
}

pub(in crate::script) struct Destructuring<'a> {
    /// By the name of the prop.
    pub props: IndexMap<&'a str, DestructuredProp<'a>, FxBuildHasher>,
    pub rest: Option<&'a str>,
    /// The place of the pattern, with its type.
    pub pattern: Span,
    /// The name of the prop, by the name of the variable.
    pub variables: FxHashMap<&'a str, &'a str>,
}

#[derive(Clone, Copy)]
pub(in crate::script) struct DestructuredProp<'a> {
    pub default: Option<&'a Expression<'a>>,
}

pub(in crate::script) struct Emits<'a> {
    pub declaration: Declared<'a>,
    pub is_assigned: bool,
}

pub(in crate::script) struct Model<'a> {
    pub ty: Option<&'a TSType<'a>>,
    /// The text of the options, without `get` and `set`.
    pub options: Option<Cow<'a, str>>,
    /// The options that are moved out of `setup()`.
    pub prop_options: Vec<&'a ObjectProperty<'a>>,
}
