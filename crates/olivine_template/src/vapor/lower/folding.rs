//! Bound attributes whose values are literals, which can go into the HTML.

use olivine_js::constant::{Properties, Value as Constant};
use olivine_js::term::{Kind, Term};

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
    pub(super) fn is_switch(&self, name: &str) -> bool {
        html::is_boolean_attribute(name, self.options.target) || name == "hidden"
    }

    /// Whether the attribute is on, if it is a boolean one and that is known.
    pub(super) fn fold_switch(&self, name: &str, value: &Value<'a>) -> Option<bool> {
        let value = self.is_switch(name).then(|| self.constant(value))??;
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
            _ => self.evaluate(self.values.term(value)?)?,
        })
    }

    /// It knows fewer forms than [`olivine_js::constant`], since Vapor leaves the others to run time.
    fn evaluate(&self, term: &Term<'a>) -> Option<Constant> {
        Some(match (term.kind, term.parts) {
            (Kind::String(text) | Kind::Text(text), _) => Constant::String(text.to_owned()),
            (Kind::Number(number), _) => Constant::Number(number),
            (Kind::Boolean(value), _) => Constant::Boolean(value),
            (Kind::Null, _) => Constant::Null,
            (Kind::Variable("undefined") | Kind::Unary("void"), _) => Constant::Undefined,
            (Kind::Unary("-"), [operand]) => match self.evaluate(operand)? {
                Constant::Number(number) => Constant::Number(-number),
                _ => return None,
            },
            (Kind::Template, parts) => Constant::String(
                parts.iter().map(|part| Some(self.evaluate(part)?.to_text())).collect::<Option<_>>()?,
            ),
            (Kind::Object, parts) => {
                let property = |part: &Term<'a>| {
                    let (name, value) = part.named_value(self.arena).filter(|it| it.0 != "__proto__")?;
                    Some((name.to_owned(), self.evaluate(value)?))
                };
                Constant::object(parts.iter().map(property).collect::<Option<Properties>>()?)
            }
            _ => return None,
        })
    }
}
