//! The bits of `f16` values, and round trips through them.

use smallvec::SmallVec;

use super::call;
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::{Builtin, Scalar, Type};

const HALF_PAIR: Type = Type::vector(Scalar::F16, 2);
const FLOAT_PAIR: Type = Type::vector(Scalar::F32, 2);

pub(super) fn bitcast_by_pair(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Bitcast(value) = inst.op else { return None };
    let from = b.ty(value);
    if from.has_scalar(Scalar::F16) {
        let words = b.construct_with(Type::vector(Scalar::U32, from.lanes() / 2), |b, word| {
            let pair = b.swizzle(value, &[2 * word, 2 * word + 1]);
            b.bitcast(pair, Type::U32)
        });
        return Some(b.bitcast(words, inst.ty));
    }
    let words = inst.ty.has_scalar(Scalar::F16).then(|| b.reinterpret(value, Scalar::U32))?;
    let pairs = (0..from.lanes()).map(|word| {
        let word = b.extract(words, word);
        b.bitcast(word, HALF_PAIR)
    });
    let pairs: SmallVec<Value, 8> = pairs.collect();
    Some(b.vector(&pairs))
}

/// Every finite `f16` is an `f32`, so the detour loses nothing.
pub(super) fn bitcast_by_packing(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Bitcast(value) = inst.op else { return None };
    if inst.ty == HALF_PAIR {
        let floats = b.builtin(Builtin::Unpack2x16Float, FLOAT_PAIR, &[value]);
        return Some(b.convert(floats, Scalar::F16));
    }
    let floats = (b.ty(value) == HALF_PAIR).then(|| b.convert(value, Scalar::F32))?;
    Some(b.builtin(Builtin::Pack2x16Float, Type::U32, &[floats]))
}

pub(super) fn packing_by_bitcast(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [value]) = call(b, inst)?;
    Some(if builtin == Builtin::Pack2x16Float {
        let halves = b.convert(value, Scalar::F16);
        b.bitcast(halves, Type::U32)
    } else {
        let halves = b.bitcast(value, HALF_PAIR);
        b.convert(halves, Scalar::F32)
    })
}

pub(super) fn quantize_by_packing(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    let lanes = inst.ty.lanes();
    let parts = (0..lanes).step_by(2).map(|first| {
        let count = (lanes - first).min(2);
        let part = b.swizzle(value, &[first, first + 1][..count as usize]);
        let pair = b.splat(part, 2);
        let word = b.builtin(Builtin::Pack2x16Float, Type::U32, &[pair]);
        let pair = b.builtin(Builtin::Unpack2x16Float, FLOAT_PAIR, &[word]);
        b.truncate(pair, count)
    });
    let parts: SmallVec<Value, 8> = parts.collect();
    Some(b.vector(&parts))
}

pub(super) fn quantize_by_conversion(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    let halves = b.convert(value, Scalar::F16);
    Some(b.convert(halves, Scalar::F32))
}

pub(super) fn in_f32(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [value]) = call(b, inst)?;
    let wide = inst.ty.has_scalar(Scalar::F16).then(|| b.convert(value, Scalar::F32))?;
    let result = b.math(builtin, &[wide]);
    Some(b.convert(result, Scalar::F16))
}
