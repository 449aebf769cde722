//! Functions of floats, by the formulas whose accuracy WGSL lets them inherit.

use core::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};

use super::{call, math_with};
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::BinaryOp::{Add, And, Div, Eq, Ge, Gt, Lt, Mul, Or, Shl, Shr, Sub};
use crate::lang::{Builtin, Scalar, Spelled};

const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: i32 = 127;
const EXPONENT_MASK: u32 = 0xff << MANTISSA_BITS;

pub(super) fn smoothstep(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [from, to, x]) = call(b, inst)?;
    let args = [("edge0", from), ("edge1", to), ("x", x)];
    Some(b.call_helper((builtin.name(), inst.ty, 0), inst.ty, args, |b, [from, to, x]| {
        let [covered, whole] = [x, to].map(|end| b.binary(Sub, end, from));
        let ratio = b.binary(Div, covered, whole);
        let t = b.math(Builtin::Saturate, &[ratio]);
        let (square, twice) = (b.binary(Mul, t, t), b.binary_with(Mul, t, 2));
        let three = b.splat_number(inst.ty, 3);
        let rest = b.binary(Sub, three, twice);
        b.binary(Mul, square, rest)
    }))
}

pub(super) fn saturate(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    Some(super::clamp_between(b, value, 0.0, 1.0))
}

pub(super) fn angles(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [value]) = call(b, inst)?;
    let scale = if builtin == Builtin::Degrees { 180.0 / PI } else { PI / 180.0 };
    Some(b.binary_with(Mul, value, scale))
}

pub(super) fn inverse_hyperbolic(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [x]) = call(b, inst)?;
    let one = b.splat_number(inst.ty, 1);
    if builtin == Builtin::Atanh {
        let [sum, difference] = [Add, Sub].map(|op| b.binary(op, one, x));
        let ratio = b.binary(Div, sum, difference);
        let logarithm = b.math(Builtin::Log, &[ratio]);
        return Some(b.binary_with(Mul, logarithm, 0.5));
    }
    let square = b.binary(Mul, x, x);
    let other_square = b.binary(if builtin == Builtin::Asinh { Add } else { Sub }, square, one);
    let other = b.math(Builtin::Sqrt, &[other_square]);
    let sum = b.binary(Add, x, other);
    Some(b.math(Builtin::Log, &[sum]))
}

pub(super) fn by_powers_of_two(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [x]) = call(b, inst)?;
    if builtin == Builtin::Exp {
        let exponent = b.binary_with(Mul, x, LOG2_E);
        return Some(b.math(Builtin::Exp2, &[exponent]));
    }
    let logarithm = b.math(Builtin::Log2, &[x]);
    if builtin == Builtin::Log {
        return Some(b.binary_with(Mul, logarithm, LN_2));
    }
    let (_, [_, power]) = call(b, inst)?;
    let exponent = b.binary(Mul, power, logarithm);
    Some(b.math(Builtin::Exp2, &[exponent]))
}

pub(super) fn atan2(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [y, x]) = call(b, inst)?;
    let ty = inst.ty;
    Some(b.call_helper((builtin.name(), ty, 0), ty, [("y", y), ("x", x)], |b, [y, x]| {
        let slope = b.binary(Div, y, x);
        let right = b.math(Builtin::Atan, &[slope]);
        let is_below = b.binary_with(Lt, y, 0);
        let [half_turn, quarter_turn] = [PI, FRAC_PI_2].map(|angle| {
            let [above, below] = [angle, -angle].map(|angle| b.splat_number(ty, angle));
            b.select(above, below, is_below)
        });
        let (left, is_left) = (b.binary(Add, right, half_turn), b.binary_with(Lt, x, 0));
        let angle = b.select(right, left, is_left);
        let is_upright = b.binary_with(Eq, x, 0);
        b.select(angle, quarter_turn, is_upright)
    }))
}

pub(super) fn fma(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [lhs, rhs, addend]) = call(b, inst)?;
    let product = b.binary(Mul, lhs, rhs);
    Some(b.binary(Add, product, addend))
}

pub(super) fn mix(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [from, to, weight]) = call(b, inst)?;
    let difference = b.binary(Sub, to, from);
    let change = b.binary(Mul, difference, weight);
    Some(b.binary(Add, from, change))
}

pub(super) fn step(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [edge, x]) = call(b, inst)?;
    let reached = b.binary(Ge, x, edge);
    Some(b.convert(reached, inst.ty.scalar()?))
}

pub(super) fn sign(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [x]) = call(b, inst)?;
    let scalar = inst.ty.scalar().filter(|scalar| scalar.is_float())?;
    let [positive, negative] = [Gt, Lt].map(|op| {
        let holds = b.binary_with(op, x, 0);
        b.convert(holds, scalar)
    });
    Some(b.binary(Sub, positive, negative))
}

/// Reads the fields of an `f32`, which holds every `f16` as a normal number.
pub(super) fn frexp(b: &mut Builder, inst: Inst) -> Option<Value> {
    const SUBNORMAL_SHIFT: i32 = 32;
    let (builtin, [x]) = call(b, inst)?;
    let scalar = b.ty(x).scalar()?;
    Some(b.call_helper((builtin.name(), inst.ty, 0), inst.ty, [("x", x)], |b, [x]| {
        let wide = b.convert(x, Scalar::F32);
        let magnitude = b.math(Builtin::Abs, &[wide]);
        let is_tiny = b.binary_with(Lt, magnitude, f32::MIN_POSITIVE);
        let scaled = b.binary_with(Mul, wide, libm::scalbn(1.0, SUBNORMAL_SHIFT));
        let normal = b.select(wide, scaled, is_tiny);
        let bits = b.reinterpret(normal, Scalar::U32);

        let sign_and_mantissa = b.binary_with(And, bits, !EXPONENT_MASK);
        let fraction = b.binary_with(Or, sign_and_mantissa, 0.5f32.to_bits());
        let fraction = b.reinterpret(fraction, Scalar::F32);
        let fraction = b.convert(fraction, scalar);

        let field = b.binary_with(And, bits, EXPONENT_MASK);
        let biased = b.binary_with(Shr, field, MANTISSA_BITS);
        let biased = b.reinterpret(biased, Scalar::I32);
        let [bias, tiny_bias] = [0, SUBNORMAL_SHIFT]
            .map(|shift| b.splat_number(b.ty(biased), EXPONENT_BIAS - 1 + shift));
        let bias = b.select(bias, tiny_bias, is_tiny);
        let exponent = b.binary_proved(Sub, biased, bias);

        let is_zero = b.binary_with(Eq, field, 0);
        let parts = [fraction, exponent].map(|part| b.select(part, b.zero(b.ty(part)), is_zero));
        b.construct(inst.ty, &parts)
    }))
}

/// Multiplies by two powers of two, as one `f32` cannot span the range of exponents.
pub(super) fn ldexp(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [x, exponent]) = call(b, inst)?;
    let (ty, scalar) = (inst.ty, inst.ty.scalar()?);
    let args = [("x", x), ("exponent", exponent)];
    Some(b.call_helper((builtin.name(), ty, 0), ty, args, |b, [x, exponent]| {
        let raised = math_with(b, Builtin::Max, exponent, -2 * EXPONENT_BIAS);
        let clamped = math_with(b, Builtin::Min, raised, 2 * EXPONENT_BIAS);
        let first = b.binary_with(Shr, clamped, 1);
        let second = b.binary_proved(Sub, clamped, first);
        let result = [first, second].into_iter().fold(b.convert(x, Scalar::F32), |x, exponent| {
            let exponent = b.reinterpret(exponent, Scalar::U32);
            let biased = b.binary_with(Add, exponent, EXPONENT_BIAS);
            let bits = b.binary_with(Shl, biased, MANTISSA_BITS);
            let power = b.reinterpret(bits, Scalar::F32);
            b.binary(Mul, x, power)
        });
        b.convert(result, scalar)
    }))
}

pub(super) fn modf(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [x]) = call(b, inst)?;
    let whole = b.math(Builtin::Trunc, &[x]);
    let fraction = b.binary(Sub, x, whole);
    Some(b.construct(inst.ty, &[fraction, whole]))
}

pub(super) fn remainder(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Binary(_, x, y) = inst.op else { return None };
    let quotient = b.binary(Div, x, y);
    let whole = b.math(Builtin::Trunc, &[quotient]);
    let multiple = b.binary(Mul, y, whole);
    Some(b.binary(Sub, x, multiple))
}

pub(super) fn trunc(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [x]) = call(b, inst)?;
    let [down, up] = [Builtin::Floor, Builtin::Ceil].map(|rounding| b.math(rounding, &[x]));
    let is_negative = b.binary_with(Lt, x, 0);
    Some(b.select(down, up, is_negative))
}

pub(super) fn fwidth(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [value]) = call(b, inst)?;
    let derivatives = match builtin {
        Builtin::FwidthFine => [Builtin::DpdxFine, Builtin::DpdyFine],
        Builtin::FwidthCoarse => [Builtin::DpdxCoarse, Builtin::DpdyCoarse],
        _ => [Builtin::Dpdx, Builtin::Dpdy],
    };
    let [across, down] = derivatives.map(|derivative| {
        let slope = b.math(derivative, &[value]);
        b.math(Builtin::Abs, &[slope])
    });
    Some(b.binary(Add, across, down))
}
