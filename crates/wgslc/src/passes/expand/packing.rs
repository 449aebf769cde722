//! Packing of integers and normalised floats into a word. Component 0 is in the lowest bits.

use super::{call, clamp_between, math_with, reduce};
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::BinaryOp::{Add, And, Div, Mul, Or, Shl, Shr};
use crate::lang::{Builtin, Scalar, Spelled, Type};

/// Where each of `lanes` equal fields starts, from the lowest.
fn field_offsets(lanes: u32) -> &'static [u32] {
    if lanes == 2 { &[0, 16] } else { &[0, 8, 16, 24] }
}

/// The word that holds the low bits of each lane of an integer vector.
fn pack(b: &mut Builder, vector: Value) -> Value {
    let lanes = b.ty(vector).lanes();
    let unsigned = b.reinterpret(vector, Scalar::U32);
    let fields = b.binary_with(And, unsigned, (1 << (32 / lanes)) - 1);
    let offsets = b.u32_vector(field_offsets(lanes));
    let placed = b.binary_proved(Shl, fields, offsets);
    reduce(b, Or, placed)
}

/// The fields of a word as the integer vector `ty`, extended as its signedness says.
fn unpack(b: &mut Builder, word: Value, ty: Type) -> Value {
    let spare_bits = 32 - 32 / ty.lanes();
    let to_top = b.construct_with(ty.with_scalar(Scalar::U32), |b, lane| {
        b.u32(spare_bits - field_offsets(ty.lanes())[lane as usize])
    });
    let at_top = b.binary_proved(Shl, word, to_top);
    let at_top = b.bitcast(at_top, ty);
    b.binary_with(Shr, at_top, spare_bits)
}

/// Replaces a call of one argument with one of a function that `body` writes.
fn as_helper(
    b: &mut Builder,
    inst: Inst,
    body: impl FnOnce(&mut Builder, Builtin, Value) -> Value,
) -> Option<Value> {
    let (builtin, [value]) = call(b, inst)?;
    let key = (builtin.name(), inst.ty, 0);
    Some(b.call_helper(key, inst.ty, [("value", value)], |b, [value]| body(b, builtin, value)))
}

pub(super) fn pack_clamped(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [vector]) = call(b, inst)?;
    let clamped = math_with(b, Builtin::Min, vector, 255);
    Some(b.builtin(Builtin::Pack4xU8, Type::U32, &[clamped]))
}

pub(super) fn dot(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [lhs, rhs]) = call(b, inst)?;
    let key = (builtin.name(), inst.ty, 0);
    Some(b.call_helper(key, inst.ty, [("a", lhs), ("b", rhs)], |b, words| {
        let [lhs, rhs] = words.map(|word| unpack(b, word, inst.ty.with_lanes(4)));
        let products = b.binary_proved(Mul, lhs, rhs);
        reduce(b, Add, products)
    }))
}

pub(super) fn bytes(b: &mut Builder, inst: Inst) -> Option<Value> {
    as_helper(b, inst, |b, builtin, value| match builtin {
        Builtin::Unpack4xI8 | Builtin::Unpack4xU8 => unpack(b, value, inst.ty),
        Builtin::Pack4xI8Clamp => {
            let raised = math_with(b, Builtin::Max, value, -128);
            let clamped = math_with(b, Builtin::Min, raised, 127);
            pack(b, clamped)
        }
        _ => pack(b, value),
    })
}

pub(super) fn norm(b: &mut Builder, inst: Inst) -> Option<Value> {
    use Builtin::{Pack2x16Snorm, Pack4x8Snorm, Unpack2x16Snorm, Unpack4x8Snorm};
    as_helper(b, inst, |b, builtin, value| {
        let is_signed =
            matches!(builtin, Pack2x16Snorm | Pack4x8Snorm | Unpack2x16Snorm | Unpack4x8Snorm);
        let (integer, least) = if is_signed { (Scalar::I32, -1.0) } else { (Scalar::U32, 0.0) };
        let lanes = inst.ty.lanes().max(b.ty(value).lanes());
        let scale = (1 << (32 / lanes - u32::from(is_signed))) - 1;
        let fields = Type::vector(integer, lanes);
        if inst.ty.is_vector() {
            let fields = unpack(b, value, fields);
            let floats = b.convert(fields, Scalar::F32);
            let scaled = b.binary_with(Div, floats, scale);
            return if is_signed { math_with(b, Builtin::Max, scaled, least) } else { scaled };
        }
        let clamped = clamp_between(b, value, least, 1.0);
        let scaled = b.binary_with(Mul, clamped, scale);
        let biased = b.binary_with(Add, scaled, 0.5);
        let rounded = b.math(Builtin::Floor, &[biased]);
        let fields = b.add_proved(Op::Convert(rounded), fields);
        pack(b, fields)
    })
}
