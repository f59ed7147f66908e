//! JavaScript's operators. `None` means that the result is left to run time.

use std::cmp::Ordering;

use oxc_syntax::operator::{BinaryOperator, UnaryOperator};

use super::Value;

fn to_int32(number: f64) -> i32 {
    // NaN and the infinities leave a remainder of NaN, which casts to 0.
    (number.trunc() % 4_294_967_296.0) as i64 as i32
}

pub(super) fn unary(operator: UnaryOperator, operand: Value) -> Option<Value> {
    Some(match (operator, &operand) {
        (UnaryOperator::UnaryNegation, Value::BigInt(value)) => Value::BigInt(value.checked_neg()?),
        (UnaryOperator::UnaryNegation, _) => Value::Number(-operand.to_number()?),
        (UnaryOperator::UnaryPlus, _) => Value::Number(operand.to_number()?),
        (UnaryOperator::BitwiseNot, _) => Value::Number(f64::from(!to_int32(operand.to_number()?))),
        (UnaryOperator::LogicalNot, _) => Value::Boolean(!operand.is_truthy()),
        (UnaryOperator::Void, _) => Value::Undefined,
        (UnaryOperator::Typeof, _) => Value::String(type_name(&operand).into()),
        (UnaryOperator::Delete, _) => return None,
    })
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Undefined => "undefined",
        Value::Boolean(_) => "boolean",
        Value::Number(_) => "number",
        Value::BigInt(_) => "bigint",
        Value::String(_) => "string",
        Value::Null | Value::Array(_) | Value::Object(_) => "object",
    }
}

pub(super) fn binary(operator: BinaryOperator, left: Value, right: Value) -> Option<Value> {
    use BinaryOperator::*;
    // Each literal makes a new object, so two objects are never the same one.
    let are_objects = [&left, &right].iter().all(|value| matches!(value, Value::Array(_) | Value::Object(_)));
    if matches!(operator, StrictEquality | StrictInequality) {
        return Some(Value::Boolean((!are_objects && left == right) == (operator == StrictEquality)));
    }
    let (left, right) = (left.into_primitive(), right.into_primitive());
    let holds = |test: fn(Ordering) -> bool| Some(Value::Boolean(compare(&left, &right)?.is_some_and(test)));
    match (operator, &left, &right) {
        (Equality | Inequality, ..) => {
            let is_equal = if left.is_nullish() || right.is_nullish() {
                left.is_nullish() && right.is_nullish()
            } else {
                !are_objects && compare(&left, &right)? == Some(Ordering::Equal)
            };
            Some(Value::Boolean(is_equal == (operator == Equality)))
        }
        (LessThan, ..) => holds(Ordering::is_lt),
        (LessEqualThan, ..) => holds(Ordering::is_le),
        (GreaterThan, ..) => holds(Ordering::is_gt),
        (GreaterEqualThan, ..) => holds(Ordering::is_ge),
        (Addition, Value::String(_), _) | (Addition, _, Value::String(_)) => {
            Some(Value::String(left.to_text() + &right.to_text()))
        }
        (_, Value::BigInt(a), Value::BigInt(b)) => big_arithmetic(operator, *a, *b).map(Value::BigInt),
        _ => arithmetic(operator, left.to_number()?, right.to_number()?).map(Value::Number),
    }
}

/// The order of two primitives, which is `Some(None)` if either is NaN.
fn compare(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::String(a), Value::String(b)) => Some(a.encode_utf16().cmp(b.encode_utf16())),
        (Value::BigInt(a), Value::BigInt(b)) => Some(a.cmp(b)),
        _ => left.to_number()?.partial_cmp(&right.to_number()?),
    })
}

fn arithmetic(operator: BinaryOperator, a: f64, b: f64) -> Option<f64> {
    use BinaryOperator::*;
    let (bits, other) = (to_int32(a), to_int32(b));
    Some(match operator {
        Addition => a + b,
        Subtraction => a - b,
        Multiplication => a * b,
        Division => a / b,
        Remainder => a % b,
        Exponential if b.is_nan() || (a.abs() == 1.0 && b.is_infinite()) => f64::NAN,
        Exponential => a.powf(b),
        ShiftLeft => bits.wrapping_shl(other as u32).into(),
        ShiftRight => bits.wrapping_shr(other as u32).into(),
        ShiftRightZeroFill => (bits as u32).wrapping_shr(other as u32).into(),
        BitwiseAnd => (bits & other).into(),
        BitwiseOR => (bits | other).into(),
        BitwiseXOR => (bits ^ other).into(),
        _ => return None,
    })
}

fn big_arithmetic(operator: BinaryOperator, a: i128, b: i128) -> Option<i128> {
    match operator {
        BinaryOperator::Addition => a.checked_add(b),
        BinaryOperator::Subtraction => a.checked_sub(b),
        BinaryOperator::Multiplication => a.checked_mul(b),
        BinaryOperator::Division => a.checked_div(b),
        BinaryOperator::Remainder => a.checked_rem(b),
        BinaryOperator::Exponential => a.checked_pow(b.try_into().ok()?),
        _ => None,
    }
}
