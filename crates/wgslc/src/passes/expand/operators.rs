//! Operators, and the builtins that are hardly more.

use super::{call, math_with};
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::{Builtin, Scalar, UnaryOp};

fn min_of_max(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value, low, high]) = call(b, inst)?;
    let raised = b.math(Builtin::Max, &[value, low]);
    Some(b.math(Builtin::Min, &[raised, high]))
}

pub(super) fn integer_clamp(b: &mut Builder, inst: Inst) -> Option<Value> {
    inst.ty.is_integer().then(|| min_of_max(b, inst))?
}

pub(super) fn float_clamp(b: &mut Builder, inst: Inst) -> Option<Value> {
    inst.ty.is_float().then(|| min_of_max(b, inst))?
}

pub(super) fn integer_abs(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    match inst.ty.scalar()? {
        Scalar::U32 => Some(value),
        Scalar::I32 => {
            let negated = b.unary(UnaryOp::Negate, value);
            Some(b.math(Builtin::Max, &[value, negated]))
        }
        _ => None,
    }
}

pub(super) fn integer_sign(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    let raised = inst.ty.is_integer().then(|| math_with(b, Builtin::Max, value, -1))?;
    Some(math_with(b, Builtin::Min, raised, 1))
}

pub(super) fn scalar_any_and_all(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    b.ty(value).is_scalar().then_some(value)
}

pub(super) fn implicit_splats(b: &mut Builder, inst: Inst) -> Option<Value> {
    let lanes = inst.ty.is_vector().then(|| inst.ty.lanes())?;
    if let Op::Binary(op, lhs, rhs) = inst.op {
        let splat =
            (b.ty(lhs) != b.ty(rhs)).then(|| [lhs, rhs].map(|side| b.splat(side, lanes)))?;
        return Some(b.push(inst.with_op(Op::Binary(op, splat[0], splat[1]))));
    }
    let (builtin, [first, second, chooser]) = call(b, inst)?;
    let chooser = b.ty(chooser).is_scalar().then(|| b.splat(chooser, lanes))?;
    Some(b.math(builtin, &[first, second, chooser]))
}

pub(super) fn bools_as_integers(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Binary(op, lhs, rhs) = inst.op else { return None };
    let sides = inst.ty.has_scalar(Scalar::Bool).then_some([lhs, rhs])?;
    let [lhs, rhs] = sides.map(|side| b.convert(side, Scalar::U32));
    let combined = b.binary(op, lhs, rhs);
    Some(b.convert(combined, Scalar::Bool))
}
