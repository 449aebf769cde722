//! The geometric functions, by the formulas that WGSL defines them with.

use super::{call, reduce};
use crate::ir::{Builder, Inst, Value};
use crate::lang::BinaryOp::{Add, Lt, Mul, Sub};
use crate::lang::{Builtin, Scalar, Type, UnaryOp};

pub(super) fn dot(b: &mut Builder, lhs: Value, rhs: Value) -> Value {
    b.builtin(Builtin::Dot, b.ty(lhs).lane(), &[lhs, rhs])
}

pub(super) fn integer_dot(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [lhs, rhs]) = call(b, inst)?;
    let products = inst.ty.is_integer().then(|| b.binary(Mul, lhs, rhs))?;
    Some(reduce(b, Add, products))
}

/// The value whose length a call of `length` or `distance` gives.
fn measured(b: &mut Builder, inst: Inst) -> Option<Value> {
    if let (Builtin::Length, [value]) = call(b, inst)? {
        return Some(value);
    }
    let (_, [from, to]) = call(b, inst)?;
    Some(b.binary(Sub, from, to))
}

pub(super) fn scalar_length(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [first]) = call(b, inst)?;
    let value = b.ty(first).is_scalar().then(|| measured(b, inst))??;
    Some(b.math(Builtin::Abs, &[value]))
}

pub(super) fn reflect_vec2(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, args) = call(b, inst)?;
    (inst.ty == Type::vector(Scalar::F32, 2)).then(|| reflect(b, args))
}

pub(super) fn by_dot(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [first]) = call(b, inst)?;
    Some(match builtin {
        Builtin::Cross => cross(b, call(b, inst)?.1),
        Builtin::FaceForward => face_forward(b, call(b, inst)?.1),
        Builtin::Reflect => reflect(b, call(b, inst)?.1),
        Builtin::Refract => refract(b, call(b, inst)?.1),
        Builtin::Normalize => {
            let squared = dot(b, first, first);
            let scale = b.math(Builtin::InverseSqrt, &[squared]);
            b.binary(Mul, first, scale)
        }
        _ => {
            let value = measured(b, inst)?;
            let squared = dot(b, value, value);
            b.math(Builtin::Sqrt, &[squared])
        }
    })
}

fn cross(b: &mut Builder, [lhs, rhs]: [Value; 2]) -> Value {
    let [ahead, behind] = [(lhs, rhs), (rhs, lhs)].map(|(first, second)| {
        let (first, second) = (b.swizzle(first, &[1, 2, 0]), b.swizzle(second, &[2, 0, 1]));
        b.binary(Mul, first, second)
    });
    b.binary(Sub, ahead, behind)
}

fn face_forward(b: &mut Builder, [normal, incident, reference]: [Value; 3]) -> Value {
    let cosine = dot(b, incident, reference);
    let faces = b.binary_with(Lt, cosine, 0);
    let flipped = b.unary(UnaryOp::Negate, normal);
    b.select(flipped, normal, faces)
}

fn reflect(b: &mut Builder, [incident, normal]: [Value; 2]) -> Value {
    let (minus_two, cosine) = (b.splat_number(b.ty(normal).lane(), -2), dot(b, incident, normal));
    let scale = b.binary(Mul, minus_two, cosine);
    let change = b.binary(Mul, scale, normal);
    b.binary(Add, incident, change)
}

fn refract(b: &mut Builder, [incident, normal, ratio]: [Value; 3]) -> Value {
    let (one, cosine) = (b.splat_number(b.ty(ratio), 1), dot(b, normal, incident));
    let [cosine_squared, ratio_squared] = [cosine, ratio].map(|value| b.binary(Mul, value, value));
    let sine_squared = b.binary(Sub, one, cosine_squared);
    let bent_sine_squared = b.binary(Mul, ratio_squared, sine_squared);
    let bent_cosine_squared = b.binary(Sub, one, bent_sine_squared);
    let bent_cosine = b.math(Builtin::Sqrt, &[bent_cosine_squared]);
    let [scaled_cosine, scaled] = [cosine, incident].map(|value| b.binary(Mul, ratio, value));
    let depth = b.binary(Add, scaled_cosine, bent_cosine);
    let change = b.binary(Mul, depth, normal);
    let refracted = b.binary(Sub, scaled, change);
    let is_reflected = b.binary_with(Lt, bent_cosine_squared, 0);
    b.select(refracted, b.zero(b.ty(incident)), is_reflected)
}
