//! Gives arithmetic the results that WGSL defines where targets define none.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::BinaryOp::{self, Add, And, Div, Eq, Mul, Or, Rem, Shl, Shr, Sub};
use crate::lang::{Builtin, Scalar, UnaryOp};

/// Leaves no division by zero and no `MIN / -1`. Both divide by one instead, which yields the
/// dividend for `/` and zero for `%` (WGSL, "Arithmetic Expressions"). Leaves no `%` of a negative
/// number either, which several targets leave undefined.
pub(crate) const GUARD_DIVISION: Rewrite =
    Rewrite { on: &[Kind::binary(Div), Kind::binary(Rem)], with: guard_division };

fn guard_division(b: &mut Builder, Inst { op, ty, proved, .. }: Inst) -> Option<Value> {
    let Op::Binary(op, lhs, rhs) = op else { return None };
    if proved {
        return None;
    }
    let is_harmless = rhs.as_const().is_some_and(|divisor| {
        b.module.constants.lanes(divisor).all(|lane| !matches!(lane.as_integer(), Some(0 | -1)))
    });
    if ty.has_scalar(Scalar::U32) {
        if is_harmless {
            return None;
        }
        let one = b.splat_number(ty, 1);
        let divisor = b.math(Builtin::Max, &[rhs, one]);
        return Some(b.binary(op, lhs, divisor));
    }
    if is_harmless {
        return Some(divide_signed(b, op, lhs, rhs));
    }
    let name = if op == Div { "safe_div" } else { "safe_rem" };
    Some(b.call_helper((name, ty, 0), ty, [("lhs", lhs), ("rhs", rhs)], |b, [lhs, rhs]| {
        let by_zero = b.binary_with(Eq, rhs, 0);
        let (is_min, by_minus_one) = (b.binary_with(Eq, lhs, i32::MIN), b.binary_with(Eq, rhs, -1));
        let overflows = b.binary(And, is_min, by_minus_one);
        let undefined = b.binary(Or, by_zero, overflows);
        let one = b.splat_number(ty, 1);
        let divisor = b.select(rhs, one, undefined);
        divide_signed(b, op, lhs, divisor)
    }))
}

fn divide_signed(b: &mut Builder, op: BinaryOp, lhs: Value, divisor: Value) -> Value {
    let quotient = b.binary(Div, lhs, divisor);
    if op == Div {
        return quotient;
    }
    // The product has the sign of the dividend and is no larger, so neither step overflows.
    let whole = b.binary_proved(Mul, quotient, divisor);
    b.binary_proved(Sub, lhs, whole)
}

/// Leaves no shift by 32 or more.
pub(crate) const MASK_SHIFT: Rewrite =
    Rewrite { on: &[Kind::binary(Shl), Kind::binary(Shr)], with: mask_shift };

fn mask_shift(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Binary(op, value, count) = inst.op else { return None };
    if inst.proved {
        return None;
    }
    let count = b.binary_with(And, count, 31);
    Some(b.binary(op, value, count))
}

/// Leaves no conversion of a float that the integer type cannot hold.
///
/// The bounds are the furthest *floats* within the integer's range (WGSL, "Floating Point
/// Conversion"), so that of `f32` to `i32` is 2147483520.
pub(crate) const CLAMP_CONVERSION: Rewrite =
    Rewrite { on: &[Kind::CONVERT], with: clamp_conversion };

fn clamp_conversion(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Convert(value) = inst.op else { return None };
    let from = b.ty(value);
    let (low, high) = match (from.scalar()?, inst.ty.scalar()?) {
        _ if inst.proved => return None,
        (Scalar::F32, Scalar::I32) => (-2_147_483_648.0, 2_147_483_520.0),
        (Scalar::F32, Scalar::U32) => (0.0, 4_294_967_040.0),
        (Scalar::F16, Scalar::I32) => (-65_504.0, 65_504.0),
        (Scalar::F16, Scalar::U32) => (0.0, 65_504.0),
        _ => return None,
    };
    let (low, high) = (b.splat_number(from, low), b.splat_number(from, high));
    // `max` gives its other operand for a NaN, where a compiler that folds `clamp` may keep it.
    let raised = b.math(Builtin::Max, &[value, low]);
    let clamped = b.math(Builtin::Min, &[raised, high]);
    Some(b.add_proved(Op::Convert(clamped), inst.ty))
}

/// Leaves no signed operation that can overflow, by computing it unsigned. Compilers for C-like
/// languages would otherwise fold `x + 1 > x` to true, and with it a bounds check.
pub(crate) const WRAP_SIGNED: Rewrite = Rewrite {
    on: &[
        Kind::binary(Add),
        Kind::binary(Sub),
        Kind::binary(Mul),
        Kind::binary(Shl),
        Kind::unary(UnaryOp::Negate),
    ],
    with: wrap_signed,
};

fn wrap_signed(b: &mut Builder, inst: Inst) -> Option<Value> {
    if !inst.ty.has_scalar(Scalar::I32) {
        return None;
    }
    let (op, lhs, rhs) = match inst.op {
        // That a shift is proved says only that its count is in range.
        Op::Binary(op, lhs, rhs) if !inst.proved || op == Shl => (op, lhs, rhs),
        Op::Unary(_, operand) if !inst.proved => (Sub, b.zero(inst.ty), operand),
        _ => return None,
    };
    let (lhs, rhs) = (b.reinterpret(lhs, Scalar::U32), b.reinterpret(rhs, Scalar::U32));
    let wrapped = b.binary(op, lhs, rhs);
    Some(b.bitcast(wrapped, inst.ty))
}
