//! Bit fields, and counting and finding bits.

use super::{call, math_with};
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::BinaryOp::{self, Add, And, Eq, Mul, Or, Shl, Shr, Sub, Xor};
use crate::lang::{Builtin, Scalar, Spelled, UnaryOp};

/// `constant - value`, in each lane.
fn subtract_from(b: &mut Builder, constant: u32, value: Value) -> Value {
    let constant = b.splat_number(b.ty(value), constant);
    b.binary(Sub, constant, value)
}

/// The offset and count of the part of a field that is within the word. An empty field starts at
/// 31 or lower: some drivers misread an offset of 32.
fn field_in_word(b: &mut Builder, offset: Value, count: Value) -> [Value; 2] {
    let start = math_with(b, Builtin::Min, offset, 32);
    let room = subtract_from(b, 32, start);
    [math_with(b, Builtin::Min, offset, 31), b.math(Builtin::Min, &[count, room])]
}

pub(super) fn clamp_field(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Builtin(builtin, args) = inst.op else { return None };
    let mut args = b.operands(args);
    let [.., offset, count] = &mut args[..] else { return None };
    [*offset, *count] = field_in_word(b, *offset, *count);
    Some(b.math(builtin, &args))
}

pub(super) fn field_by_shifts(b: &mut Builder, inst: Inst) -> Option<Value> {
    let ty = inst.ty;
    if let (builtin @ Builtin::ExtractBits, [value, offset, count]) = call(b, inst)? {
        let args = [("value", value), ("offset", offset), ("count", count)];
        return Some(b.call_helper((builtin.name(), ty, 0), ty, args, extract_bits));
    }
    let (builtin, [value, field, offset, count]) = call(b, inst)?;
    let args = [("value", value), ("field", field), ("offset", offset), ("count", count)];
    Some(b.call_helper((builtin.name(), ty, 0), ty, args, insert_bits))
}

/// Only an empty field shifts by 32, which the guard masks, and then the result is not used.
fn extract_bits(b: &mut Builder, [value, offset, count]: [Value; 3]) -> Value {
    let [offset, count] = field_in_word(b, offset, count);
    let spare = subtract_from(b, 32, count);
    let above = b.binary(Sub, spare, offset);
    let at_top = b.binary(Shl, value, above);
    let field = b.binary(Shr, at_top, spare);
    let is_empty = b.binary_with(Eq, count, 0);
    b.select(field, b.zero(b.ty(value)), is_empty)
}

fn insert_bits(b: &mut Builder, [value, field, offset, count]: [Value; 4]) -> Value {
    let [offset, count] = field_in_word(b, offset, count);
    let (ones, spare) = (b.u32(u32::MAX), subtract_from(b, 32, count));
    let low_mask = b.binary(Shr, ones, spare);
    let mask = b.binary_proved(Shl, low_mask, offset);
    let mask = b.bitcast(mask, b.ty(value).lane());
    let placed = b.binary(Shl, field, offset);
    let differences = b.binary(Xor, value, placed);
    let changes = b.binary(And, differences, mask);
    let inserted = b.binary(Xor, value, changes);
    let is_empty = b.binary_with(Eq, count, 0);
    b.select(inserted, value, is_empty)
}

/// Replaces a call with what `body` makes of its argument as a `u32`. For `firstLeadingBit`, a
/// negative argument is complemented, since the bit sought is the first that differs from the sign.
fn on_unsigned(
    b: &mut Builder,
    inst: Inst,
    body: impl FnOnce(&mut Builder, Builtin, Value) -> Value,
) -> Option<Value> {
    let (builtin, [mut value]) = call(b, inst)?;
    if builtin == Builtin::FirstLeadingBit && inst.ty.has_scalar(Scalar::I32) {
        let sign = b.binary_with(Shr, value, 31);
        value = b.binary(Xor, value, sign);
    }
    let unsigned = b.reinterpret(value, Scalar::U32);
    let result = body(b, builtin, unsigned);
    Some(b.bitcast(result, inst.ty))
}

pub(super) fn as_unsigned(b: &mut Builder, inst: Inst) -> Option<Value> {
    if inst.ty.has_scalar(Scalar::U32) {
        return None;
    }
    on_unsigned(b, inst, |b, builtin, value| b.math(builtin, &[value]))
}

/// "No such bit" is all ones, which is 32 below 31.
pub(super) fn zeros_by_first_bit(b: &mut Builder, inst: Inst) -> Option<Value> {
    on_unsigned(b, inst, |b, builtin, value| {
        if builtin == Builtin::CountLeadingZeros {
            let first = b.math(Builtin::FirstLeadingBit, &[value]);
            return subtract_from(b, 31, first);
        }
        let first = b.math(Builtin::FirstTrailingBit, &[value]);
        math_with(b, Builtin::Min, first, 32)
    })
}

pub(super) fn first_bit_by_zeros(b: &mut Builder, inst: Inst) -> Option<Value> {
    on_unsigned(b, inst, |b, builtin, mut value| {
        if builtin == Builtin::FirstTrailingBit {
            value = lowest_bit(b, value);
        }
        let zeros = b.math(Builtin::CountLeadingZeros, &[value]);
        subtract_from(b, 31, zeros)
    })
}

/// Clears all but the lowest set bit.
fn lowest_bit(b: &mut Builder, value: Value) -> Value {
    let complement = b.unary(UnaryOp::Complement, value);
    let negated = b.binary_with(Add, complement, 1);
    b.binary(And, value, negated)
}

pub(super) fn by_arithmetic(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [value]) = call(b, inst)?;
    let key = (builtin.name(), inst.ty, 0);
    Some(b.call_helper(key, inst.ty, [("value", value)], |b, [value]| match builtin {
        Builtin::CountOneBits => count_ones(b, value),
        Builtin::ReverseBits => reverse(b, value),
        Builtin::FirstLeadingBit => highest_bit_index(b, value),
        _ => {
            let lowest = lowest_bit(b, value);
            highest_bit_index(b, lowest)
        }
    }))
}

/// For fields of 1, 2, 4, 8 and 16 bits: the width, and the mask of every other field.
const FIELDS: [(u32, u32); 5] =
    [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f), (8, 0x00ff_00ff), (16, 0x0000_ffff)];

/// Combines each odd field, moved down, with the even one below it, moved up by `raise`.
fn combine_fields(
    b: &mut Builder,
    op: BinaryOp,
    value: Value,
    (width, mask): (u32, u32),
    raise: bool,
) -> Value {
    let lowered = b.binary_with(Shr, value, width);
    let [odd, even] = [lowered, value].map(|bits| b.binary_with(And, bits, mask));
    let even = if raise { b.binary_with(Shl, even, width) } else { even };
    b.binary(op, odd, even)
}

fn count_ones(b: &mut Builder, value: Value) -> Value {
    let add_fields = |sums, &field| combine_fields(b, Add, sums, field, false);
    let per_byte = FIELDS[..3].iter().fold(value, add_fields);
    let total_at_top = b.binary_with(Mul, per_byte, 0x0101_0101);
    b.binary_with(Shr, total_at_top, 24)
}

fn reverse(b: &mut Builder, value: Value) -> Value {
    FIELDS.into_iter().fold(value, |bits, field| combine_fields(b, Or, bits, field, true))
}

fn highest_bit_index(b: &mut Builder, value: Value) -> Value {
    let filled_below = FIELDS.into_iter().fold(value, |bits, (width, _)| {
        let lowered = b.binary_with(Shr, bits, width);
        b.binary(Or, bits, lowered)
    });
    let count = count_ones(b, filled_below);
    b.binary_with(Sub, count, 1)
}
