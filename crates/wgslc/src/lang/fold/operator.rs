//! The values of unary and binary operators.

use super::{FoldError, Folded, Folder, Real, geometry};
use crate::lang::{BinaryOp, Const, Number, Scalar, Spelled, Type, UnaryOp};

impl Folder<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: Const) -> Folded {
        self.vector(self.constants.ty(operand), |folder, lane| {
            Ok(unary(op, folder.lane(operand, lane)))
        })
    }

    /// The value of `left op right`, which has type `ty`.
    pub fn binary(&mut self, op: BinaryOp, left: Const, right: Const, ty: Type) -> Folded {
        let (left_type, right_type) = (self.constants.ty(left), self.constants.ty(right));
        if !left_type.is_matrix() && !right_type.is_matrix() {
            self.vector(ty, |folder, lane| {
                binary(op, folder.lane(left, lane), folder.lane(right, lane))
            })
        } else if op == BinaryOp::Mul && !left_type.is_scalar() && !right_type.is_scalar() {
            geometry::product(self, left, right, ty)
        } else {
            self.matrix(ty, |folder, column| {
                let [left, right] =
                    [left, right].map(|side| folder.constants.part(folder.types, side, column));
                folder.binary(op, left, right, ty.column())
            })
        }
    }

    /// Checks a known right operand where the left one, of type `left`, is not known.
    pub fn check_binary(&self, op: BinaryOp, left: Type, right: Const) -> Folded<()> {
        let is_checked = matches!(op, BinaryOp::Div | BinaryOp::Rem) || op.is_shift();
        match left.scalar() {
            Some(scalar) if is_checked && scalar.is_integer() => (self.constants.lanes(right))
                .try_for_each(|right| check_right_integer(op, scalar, right.integer())),
            _ => Ok(()),
        }
    }
}

pub(super) fn unary(op: UnaryOp, operand: Number) -> Number {
    match (operand, op) {
        (Number::F32(value), _) => Number::F32(-value),
        (Number::F16(value), _) => Number::F16(-value),
        (Number::AbstractFloat(value), _) => Number::AbstractFloat(-value),
        (_, UnaryOp::Negate) => operand.wrap(operand.integer().wrapping_neg()),
        (_, UnaryOp::Not | UnaryOp::Complement) => operand.wrap(!operand.integer()),
    }
}

pub(super) fn binary(op: BinaryOp, left: Number, right: Number) -> Folded<Number> {
    let truth = match op {
        BinaryOp::Eq => left == right,
        BinaryOp::Ne => left != right,
        BinaryOp::Lt => left.is_less(right),
        BinaryOp::Le => !right.is_less(left),
        BinaryOp::Gt => right.is_less(left),
        BinaryOp::Ge => !left.is_less(right),
        _ if left.scalar().is_float() => return float_binary(op, left, right),
        _ => return integer_binary(op, left, right),
    };
    Ok(Number::Bool(truth))
}

fn float_binary(op: BinaryOp, left: Number, right: Number) -> Folded<Number> {
    let (a, b) = (Real::of(left), Real::of(right));
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        _ => a - b * (a / b).map(libm::trunc),
    };
    result.number().ok_or_else(|| result.not_finite(format_args!("`{left} {} {right}`", op.name())))
}

fn integer_binary(op: BinaryOp, left: Number, right: Number) -> Folded<Number> {
    let (a, b, scalar) = (left.integer(), right.integer(), left.scalar());
    check_right_integer(op, scalar, b)?;
    let wraps =
        |(value, overflowed): (i64, bool)| (!overflowed || !scalar.is_abstract()).then_some(value);
    let fits = |value: &i64| left.wrap(*value).integer() == *value;
    let shift = b.min(63);
    let result = match op {
        BinaryOp::Add => wraps(a.overflowing_add(b)),
        BinaryOp::Sub => wraps(a.overflowing_sub(b)),
        BinaryOp::Mul => wraps(a.overflowing_mul(b)),
        BinaryOp::Div => a.checked_div(b).filter(fits),
        BinaryOp::Rem => a.checked_div(b).filter(fits).map(|quotient| a - quotient * b),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::Shl if a != 0 && b != shift => None,
        BinaryOp::Shl => Some(a << shift).filter(|shifted| shifted >> shift == a && fits(shifted)),
        _ => Some(a >> shift),
    };
    result.map(|value| left.wrap(value)).ok_or_else(|| {
        FoldError::new(format_args!("`{a} {} {b}` overflows `{}`", op.name(), scalar.name()))
    })
}

/// The errors that the right operand decides alone.
#[inline]
fn check_right_integer(op: BinaryOp, left: Scalar, right: i64) -> Folded<()> {
    let error = match op {
        BinaryOp::Div | BinaryOp::Rem if right == 0 => {
            FoldError::new(format_args!("integer division by zero"))
        }
        BinaryOp::Shl | BinaryOp::Shr if right >= 32 && !left.is_abstract() => FoldError::new(
            format_args!("cannot shift by {right}: `{}` has only 32 bits", left.name()),
        ),
        _ => return Ok(()),
    };
    Err(error.at(1))
}
