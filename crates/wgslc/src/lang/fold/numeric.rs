//! The values of builtins that treat each component alone.

use super::{Folded, Folder, Real, operator};
use crate::lang::{Const, Number, Scalar, Type, UnaryOp};

pub fn all(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    let all = folder.constants.lanes(args[0]).all(|lane| lane == Number::Bool(true));
    Ok(if all { Const::TRUE } else { Const::FALSE })
}

pub fn any(_: &mut Folder, args: &[Const], _: Type) -> Folded {
    Ok(if args[0].is_zero() { Const::FALSE } else { Const::TRUE })
}

pub fn select(e: &[Number]) -> Folded<Number> {
    Ok(if e[2] == Number::Bool(true) { e[1] } else { e[0] })
}

pub fn abs(e: &[Number]) -> Folded<Number> {
    let is_negative = Real::of(e[0]).value.is_sign_negative();
    Ok(if is_negative { operator::unary(UnaryOp::Negate, e[0]) } else { e[0] })
}

pub fn sign(e: &[Number]) -> Folded<Number> {
    let value = Real::of(e[0]).value;
    Number::AbstractInt(i64::from(value > 0.0) - i64::from(value < 0.0)).convert(e[0].scalar())
}

pub fn max(e: &[Number]) -> Folded<Number> {
    Ok(if e[0].is_less(e[1]) { e[1] } else { e[0] })
}

pub fn min(e: &[Number]) -> Folded<Number> {
    Ok(if e[1].is_less(e[0]) { e[1] } else { e[0] })
}

pub fn clamp(e: &[Number]) -> Folded<Number> {
    min(&[max(e)?, e[2]])
}

/// `libm` leaves the domain unchecked.
pub fn acosh(x: f64) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}

pub fn atan2(e: &[Real]) -> Real {
    e[0].map(|y| libm::atan2(y, e[1].value))
}

pub fn fma(e: &[Real]) -> Real {
    e[0] * e[1] + e[2]
}

pub fn ldexp(e: &[Real]) -> Real {
    e[0].map(|fraction| libm::scalbn(fraction, e[1].value as i32))
}

pub fn mix(e: &[Real]) -> Real {
    e[0] * (e[2].with(1.0) - e[2]) + e[1] * e[2]
}

/// Defined only where `exp2(e2 * log2(e1))` is.
pub fn pow(e: &[Real]) -> Real {
    let (base, exponent) = (e[0].value, e[1].value);
    let is_defined = base > 0.0 || (base == 0.0 && exponent > 0.0);
    e[0].with(if is_defined { libm::pow(base, exponent) } else { f64::NAN })
}

pub fn smoothstep(e: &[Real]) -> Real {
    let t = ((e[2] - e[0]) / (e[1] - e[0])).map(|t| t.clamp(0.0, 1.0));
    t * t * (t.with(3.0) - t.with(2.0) * t)
}

pub fn step(e: &[Real]) -> Real {
    e[0].with(if e[0].value <= e[1].value { 1.0 } else { 0.0 })
}

pub fn quantize_to_f16(e: &[Number]) -> Folded<Number> {
    e[0].convert(Scalar::F16)?.convert(Scalar::F32)
}

pub fn frexp(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    split(folder, args[0], ty, |value| {
        let (fraction, exponent) = libm::frexp(value);
        [Number::AbstractFloat(fraction), Number::AbstractInt(exponent.into())]
    })
}

pub fn modf(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    split(folder, args[0], ty, |e| [e - libm::trunc(e), libm::trunc(e)].map(Number::AbstractFloat))
}

/// The struct `ty`, whose two members hold what `halves` makes of each component of `value`.
fn split(folder: &mut Folder, value: Const, ty: Type, halves: fn(f64) -> [Number; 2]) -> Folded {
    let mut members = [value; 2];
    for (index, member) in members.iter_mut().enumerate() {
        let ty = folder.types.part(ty, index as u32);
        let scalar = ty.scalar().expect("the members are scalars or vectors");
        let half = |e: &[Number]| halves(Real::of(e[0]).value)[index].convert(scalar);
        *member = folder.per_lane(ty, &[value], half)?;
    }
    Ok(folder.constants.composite(ty, &members))
}

pub fn first_leading_bit(e: &[Number]) -> Folded<Number> {
    let value = e[0].integer();
    let unlike_sign = if value < 0 { !value } else { value };
    Ok(e[0].wrap(unlike_sign.checked_ilog2().map_or(-1, i64::from)))
}

pub fn extract_bits(e: &[Number]) -> Folded<Number> {
    let (offset, count) = (e[1].word(), e[2].word());
    if count == 0 {
        return Ok(e[0].wrap(0));
    }
    // Shifting down from the top of the type extends the sign if the type has one.
    let at_top = e[0].wrap(e[0].integer() << (32 - offset - count));
    Ok(e[0].wrap(at_top.integer() >> (32 - count)))
}

pub fn insert_bits(e: &[Number]) -> Folded<Number> {
    let (offset, count) = (e[2].word(), e[3].word());
    let mask = ((1 << count) - 1) << offset;
    Ok(e[0].wrap(e[0].integer() & !mask | e[1].integer() << offset & mask))
}
