//! Works out the value of an expression made of literals, without running any code.
//!
//! Anything else, and anything that would throw, has no value here and is left to run time.

mod operators;
mod value;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;

use crate::expression::template_dialect;
use crate::tree::template_text;
use crate::{parse_expression, with_stack_for};
pub use value::{Properties, Value};

/// The value of the expression `text`, if it is a constant.
pub fn evaluate<'a>(allocator: &'a Allocator, text: &'a str) -> Option<Value> {
    let expression = parse_expression(allocator, text, template_dialect(false)).ok()?;
    with_stack_for(text, || value_of(&expression, MOST_LEVELS)).ok()?
}

/// Values are converted and dropped recursively, on the caller's stack.
const MOST_LEVELS: u32 = 128;

fn value_of(expression: &Expression<'_>, levels: u32) -> Option<Value> {
    let levels = levels.checked_sub(1)?;
    let value = |expression| value_of(expression, levels);
    Some(match expression.get_inner_expression() {
        Expression::BooleanLiteral(literal) => Value::Boolean(literal.value),
        Expression::NullLiteral(_) => Value::Null,
        Expression::NumericLiteral(literal) => Value::Number(literal.value),
        Expression::BigIntLiteral(literal) => Value::BigInt(literal.value.parse().ok()?),
        Expression::StringLiteral(literal) if !literal.lone_surrogates => {
            Value::String(literal.value.to_string())
        }
        Expression::Identifier(identifier) => match identifier.name.as_str() {
            "undefined" => Value::Undefined,
            "NaN" => Value::Number(f64::NAN),
            "Infinity" => Value::Number(f64::INFINITY),
            _ => return None,
        },
        Expression::TemplateLiteral(template) => {
            Value::String(template_text(template, |part| Some(value(part)?.to_text()))?)
        }
        Expression::ArrayExpression(array) => Value::Array(
            array.elements.iter().map(|element| value(element.as_expression()?)).collect::<Option<_>>()?,
        ),
        Expression::ObjectExpression(object) => object_value(object, levels)?,
        Expression::UnaryExpression(unary) => operators::unary(unary.operator, value(&unary.argument)?)?,
        Expression::BinaryExpression(binary) => {
            operators::binary(binary.operator, value(&binary.left)?, value(&binary.right)?)?
        }
        Expression::LogicalExpression(logical) => {
            let left = value(&logical.left)?;
            let keeps_left = match logical.operator {
                LogicalOperator::Or => left.is_truthy(),
                LogicalOperator::And => !left.is_truthy(),
                LogicalOperator::Coalesce => !left.is_nullish(),
            };
            if keeps_left { left } else { value(&logical.right)? }
        }
        Expression::ConditionalExpression(choice) => {
            value(if value(&choice.test)?.is_truthy() { &choice.consequent } else { &choice.alternate })?
        }
        Expression::SequenceExpression(sequence) => {
            sequence.expressions.iter().try_fold(Value::Undefined, |_, item| value(item))?
        }
        Expression::ComputedMemberExpression(member) => {
            value(&member.object)?.own_property(&value(&member.expression)?.to_text())?
        }
        _ => return None,
    })
}

fn object_value(object: &ObjectExpression<'_>, levels: u32) -> Option<Value> {
    let mut properties = value::Properties::default();
    for property in &object.properties {
        let ObjectPropertyKind::ObjectProperty(property) = property else { return None };
        let key = match &property.key {
            PropertyKey::StaticIdentifier(name) => name.name.to_string(),
            key => value_of(key.as_expression()?, levels)?.to_text(),
        };
        // These keys change how the object converts.
        if matches!(key.as_str(), "__proto__" | "toString" | "valueOf" | "toJSON" | "__v_isRef") {
            return None;
        }
        properties.insert(key, value_of(&property.value, levels)?);
    }
    Some(Value::object(properties))
}
