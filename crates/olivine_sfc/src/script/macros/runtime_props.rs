//! Writes the component's `props` option.

use olivine_base::Diagnostic;
use oxc_ast::ast::*;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::declarations::{Declared, Props};
use crate::errors::ErrorCode;
use crate::script::options_api::as_object;
use crate::script::state::Setup;
use crate::script::syntax::{is_literal, is_method, key_name, properties, push_key, unwrapped};
use crate::types::{Resolver, RuntimeTypes, TypedProp};

/// The properties of the object that `withDefaults` was given, by name.
type StaticDefaults<'a> = FxHashMap<&'a str, &'a ObjectProperty<'a>>;

impl<'a> Setup<'a, '_> {
    /// The value of the component's `props` option, or nothing.
    pub(in crate::script) fn props_option(
        &mut self,
        mut types: Option<&mut Resolver>,
    ) -> Result<String, Diagnostic> {
        let (mut own, mut defaults) = (String::new(), String::new());
        match (&self.macros.props, &mut types) {
            (Some(props @ Props { declaration: Declared::Value(argument), .. }), _) => {
                own.push_str(&self.argument_text(argument));
                defaults = self.destructured_defaults(props);
            }
            (Some(props @ Props { declaration: Declared::Type(ty), .. }), Some(types)) => {
                let typed = types.props(ty)?;
                let booleans = types.hidden_booleans(ty);
                let static_defaults = props.defaults.and_then(|defaults| self.static_defaults(defaults));
                if let (Some(dynamic), None, false) = (props.defaults, &static_defaults, typed.is_empty()) {
                    defaults.push_str(&self.script.value_text(dynamic));
                }
                let names: Vec<_> = typed.iter().map(|prop| self.arena.alloc_str(prop.name)).collect();
                own.reserve(typed.len() * 64);
                for prop in typed {
                    own.push_str(if own.is_empty() { "{\n    " } else { ",\n    " });
                    let hides_boolean = !booleans.is_empty() && booleans.contains(prop.name);
                    self.write_typed_prop(&mut own, prop, hides_boolean, props, static_defaults.as_ref())?;
                }
                own.push_str(if own.is_empty() { "" } else { "\n  }" });
                names.into_iter().for_each(|name| self.declare_prop(name));
            }
            _ => {}
        }
        if !defaults.is_empty() {
            self.helpers.add("mergeDefaults");
            own = format!("/*@__PURE__*/_mergeDefaults({own}, {defaults})");
        }
        let models = self.model_props(types)?;
        Ok(self.merge_models(own, models))
    }

    fn static_defaults(&self, defaults: &'a Expression<'a>) -> Option<StaticDefaults<'a>> {
        let object = as_object(defaults)?;
        let has_static_key =
            |it: &ObjectProperty| !it.computed || it.key.as_expression().is_some_and(is_literal);
        if !object.properties.iter().all(|property| property.as_property().is_some_and(has_static_key)) {
            return None;
        }
        let mut by_name =
            StaticDefaults::with_capacity_and_hasher(object.properties.len(), Default::default());
        for property in properties(object) {
            if let Some(name) = key_name(&property.key) {
                by_name.entry(self.keep(name)).or_insert(property);
            }
        }
        Some(by_name)
    }

    /// The defaults in the destructuring of props that were declared by value, as an object, or nothing.
    fn destructured_defaults(&self, props: &Props<'a>) -> String {
        let mut out = String::new();
        for (name, prop) in props.destructuring.iter().flat_map(|it| it.in_key_order()) {
            let Some(default) = prop.default else { continue };
            out.push_str(if out.is_empty() { "{\n  " } else { ",\n  " });
            push_key(&mut out, name);
            out.push_str(": ");
            if self.write_destructured_default(&mut out, default, None) {
                out.push_str(", ");
                push_key(&mut out, &["__skip_", name].concat());
                out.push_str(": true");
            }
        }
        out.push_str(if out.is_empty() { "" } else { "\n}" });
        out
    }

    /// Vue calls a default that is a function, so a value that is no literal is wrapped in one. Returns
    /// whether Vue must instead be told not to call it.
    fn write_destructured_default(
        &self,
        out: &mut String,
        default: &Expression,
        types: Option<&RuntimeTypes>,
    ) -> bool {
        let (text, value) = (self.script.value_text(default), unwrapped(default));
        let is_only_function = types.is_some_and(|types| {
            types.contains("Function")
                && (types.names().len() == 1 || !self.options.target.wraps_default_of_function_union())
        });
        let may_be_function = types.is_none_or(|types| !is_only_function && types.contains("Function"));
        let skips_factory = may_be_function && (value.is_function() || value.is_identifier_reference());
        if skips_factory || is_only_function || is_literal(value) {
            out.push_str(&text);
        } else {
            out.extend(["() => (", self.script.text(default), ")"]);
        }
        skips_factory
    }

    fn write_typed_prop(
        &self,
        out: &mut String,
        TypedProp { name, is_required, types }: TypedProp,
        hides_boolean: bool,
        props: &Props<'a>,
        static_defaults: Option<&StaticDefaults<'a>>,
    ) -> Result<(), Diagnostic> {
        let (types, skips_check) = types.checkable();
        let destructured = props.destructuring.as_ref().and_then(|it| it.props.get(name)?.default);
        let given = static_defaults.and_then(|defaults| defaults.get(name));
        if let Some(default) = destructured {
            self.check_default(name, unwrapped(default), &types)?;
        }
        let has_default = destructured.is_some() || given.is_some();
        let write_default = |out: &mut String, separator| match (destructured, given) {
            (Some(default), _) => {
                out.extend([separator, "default: "]);
                if self.write_destructured_default(out, default, Some(&types)) {
                    out.push_str(", skipFactory: true");
                }
            }
            (None, Some(property)) => {
                out.push_str(separator);
                self.write_given_default(out, property);
            }
            (None, None) => {}
        };

        push_key(out, name);
        let matters_in_production = types.contains("Boolean")
            || (types.contains("Function") && (has_default || static_defaults.is_none()));
        if hides_boolean {
            // A library's production code also runs in apps that are being developed.
            out.push_str(": { type: Boolean, skipCheck: true");
            if !self.options.is_prod {
                out.push_str(if is_required { ", required: true" } else { ", required: false" });
            }
            // Without a default, `Boolean` would also turn an absent prop into `false`.
            out.push_str(if has_default { "" } else { ", default: undefined" });
            write_default(out, ", ");
            out.push_str(" }");
        } else if !self.options.is_prod || matters_in_production {
            out.push_str(": { type: ");
            types.print(out);
            if !self.options.is_prod {
                out.push_str(if is_required { ", required: true" } else { ", required: false" });
                out.push_str(if skips_check { ", skipCheck: true" } else { "" });
            }
            write_default(out, ", ");
            out.push_str(" }");
        } else {
            out.push_str(": {");
            write_default(out, " ");
            // A custom element converts its attributes by the type.
            if self.options.custom_element {
                out.push_str(if has_default { ", type: " } else { "type: " });
                types.print(out);
            }
            out.push_str(if has_default { " }" } else { "}" });
        }
        Ok(())
    }

    fn write_given_default(&self, out: &mut String, property: &ObjectProperty) {
        let (Expression::FunctionExpression(function), true) = (&property.value, is_method(property)) else {
            return out.extend(["default: ", &self.script.value_text(&property.value)]);
        };
        let items = function.params.items.iter().map(GetSpan::span);
        let parameters = (function.this_param.iter().map(|this| this.span))
            .chain(items)
            .chain(function.params.rest.iter().map(|rest| rest.span))
            .reduce(Span::merge)
            .filter(|_| self.options.target.keeps_default_parameters());
        out.extend([
            if function.r#async { "async " } else { "" },
            if function.generator { "*" } else { "" },
            match property.kind {
                PropertyKind::Init => "default(",
                PropertyKind::Get => "get default(",
                PropertyKind::Set => "set default(",
            },
            parameters.map_or("", |span| self.script.text(&span)),
            ") ",
            function.body.as_deref().map_or("{}", |body| self.script.text(body)),
        ]);
    }

    fn check_default(&self, name: &str, value: &Expression, types: &RuntimeTypes) -> Result<(), Diagnostic> {
        let constructor = match value {
            Expression::StringLiteral(_) => "String",
            Expression::NumericLiteral(_) => "Number",
            Expression::BooleanLiteral(_) => "Boolean",
            Expression::ObjectExpression(_) => "Object",
            Expression::ArrayExpression(_) => "Array",
            _ if value.is_function() => "Function",
            _ => return Ok(()),
        };
        if types.names().is_empty() || types.contains("null") || types.contains(constructor) {
            return Ok(());
        }
        let allowed = types.names().join(" or ");
        Err(self.script.error(
            ErrorCode::DefaultOfWrongType { prop: name, found: constructor, allowed: &allowed },
            value,
        ))
    }
}
