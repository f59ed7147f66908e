//! Bound attributes whose values are literals, which can go into the HTML.
//! Official: `transformNativeElement`.

use olivine_js::constant::{Properties, Value as Constant};
use olivine_js::tree::ast::{Expression as Js, UnaryOperator};
use olivine_js::tree::{entry, template_text};

use super::Lowering;
use crate::html;
use crate::vapor::ir::Prop;
use crate::vapor::value::{Form, Value};

/// Whether the text of the declarations says the same as the value.
fn is_plain_style(style: &Constant) -> bool {
    let is_plain = |(name, value): (&String, &Constant)| {
        !name.is_empty()
            && !name.contains([';', ':'])
            && match value {
                Constant::String(text) => !text.contains(';'),
                _ => matches!(value, Constant::Number(_)),
            }
    };
    match style {
        Constant::Object(properties) => properties.iter().all(is_plain),
        _ => matches!(style, Constant::String(_)),
    }
}

impl<'a> Lowering<'_, 'a, '_> {
    /// Whether the attribute is on, if it is a boolean one and that is known.
    pub(super) fn fold_switch(&self, name: &str, value: &Value<'a>) -> Option<bool> {
        let value = html::is_switch(name, self.options.target).then(|| self.constant(value))??;
        let is_known = matches!(value, Constant::Boolean(_)) || value.is_nullish();
        (is_known || (name == "hidden" && matches!(value, Constant::Number(_)))).then(|| value.is_truthy())
    }

    pub(super) fn fold_class_or_style(&self, prop: &Prop<'a>) -> Option<String> {
        if !matches!(prop.key.text, "class" | "style") || prop.values().all(Value::is_string) {
            return None;
        }
        let mut values: Vec<_> = prop.values().map(|value| self.constant(value)).collect::<Option<_>>()?;
        if prop.key.text == "class" {
            return Some(html::normalize_class(&Constant::Array(values)));
        }
        values.iter().all(is_plain_style).then(|| {
            let style = if values.len() == 1 { values.remove(0) } else { Constant::Array(values) };
            html::style_to_css(&style, self.options.target)
        })
    }

    fn constant(&self, value: &Value<'a>) -> Option<Constant> {
        Some(match (value.form, value.text) {
            (Form::String, text) => Constant::String(text.to_owned()),
            (Form::Name, "true" | "false") => Constant::Boolean(value.text == "true"),
            (Form::Name, "null") => Constant::Null,
            (Form::Name, "undefined") => Constant::Undefined,
            _ => self.evaluate(self.values.tree(value)?)?,
        })
    }

    /// It knows fewer forms than [`olivine_js::constant`], since Vapor leaves the others to run time.
    fn evaluate(&self, tree: &'a Js<'a>) -> Option<Constant> {
        Some(match tree {
            Js::StringLiteral(it) if !it.lone_surrogates => Constant::String(it.value.to_string()),
            Js::NumericLiteral(it) => Constant::Number(it.value),
            Js::BooleanLiteral(it) => Constant::Boolean(it.value),
            Js::NullLiteral(_) => Constant::Null,
            _ if tree.is_undefined() || tree.is_void() => Constant::Undefined,
            Js::UnaryExpression(it) if it.operator == UnaryOperator::UnaryNegation => {
                match self.evaluate(&it.argument)? {
                    Constant::Number(number) => Constant::Number(-number),
                    _ => return None,
                }
            }
            Js::TemplateLiteral(it) => {
                Constant::String(template_text(it, |part| Some(self.evaluate(part)?.to_text()))?)
            }
            Js::ObjectExpression(object) => {
                let property = |property| {
                    let (name, value) = entry(self.arena, property).filter(|it| it.0 != "__proto__")?;
                    Some((name.to_owned(), self.evaluate(value)?))
                };
                Constant::object(object.properties.iter().map(property).collect::<Option<Properties>>()?)
            }
            _ => return None,
        })
    }
}
