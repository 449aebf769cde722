//! Atomics and textures.

use super::{call, clamp_between};
use crate::ir::{Builder, Inst, Op, TextureCall, Value};
use crate::lang::BinaryOp::{Div, Sub};
use crate::lang::{Builtin, Scalar, Type};

pub(super) fn atomic_load_and_store(b: &mut Builder, inst: Inst) -> Option<Value> {
    if let (Builtin::AtomicLoad, [place]) = call(b, inst)? {
        return Some(b.builtin(Builtin::AtomicOr, inst.ty, &[place, b.zero(inst.ty)]));
    }
    let (_, [place, value]) = call(b, inst)?;
    b.builtin(Builtin::AtomicExchange, b.ty(value), &[place, value]);
    Some(Value::NONE)
}

pub(super) fn atomic_sub(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [place, value]) = call(b, inst)?;
    let negated = b.binary(Sub, b.zero(inst.ty), value);
    Some(b.builtin(Builtin::AtomicAdd, inst.ty, &[place, negated]))
}

pub(super) fn clamp_to_edge(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Texture(_, args) = inst.op else { return None };
    let call = b.texture_call(args);
    let query = TextureCall { texture: call.texture, ..TextureCall::default() };
    let size = b.texture(Builtin::TextureDimensions, Type::vector(Scalar::U32, 2), query);
    let size = b.convert(size, Scalar::F32);
    let [half, one] = [0.5, 1.0].map(|number| b.splat_number(b.ty(size), number));
    let low = b.binary(Div, half, size);
    let high = b.binary(Sub, one, low);
    let coords = b.math(Builtin::Clamp, &[call.coords, low, high]);
    let level = b.zero(Type::F32);
    Some(b.texture(Builtin::TextureSampleLevel, inst.ty, TextureCall { coords, level, ..call }))
}

pub(super) fn clamp_bias(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Texture(builtin, args) = inst.op else { return None };
    let call = b.texture_call(args);
    let bias = clamp_between(b, call.bias, -16.0, 15.99);
    Some(b.texture(builtin, inst.ty, TextureCall { bias, ..call }))
}
