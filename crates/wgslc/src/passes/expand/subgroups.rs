//! Subgroup functions.

use super::call;
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::BinaryOp::{Add, Mul};
use crate::lang::{Builtin, Scalar, Type};

pub(super) fn inclusive_scan(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (builtin, [own]) = call(b, inst)?;
    let (exclusive, op) = match builtin {
        Builtin::SubgroupInclusiveAdd => (Builtin::SubgroupExclusiveAdd, Add),
        _ => (Builtin::SubgroupExclusiveMul, Mul),
    };
    let others = b.math(exclusive, &[own]);
    Some(b.binary(op, others, own))
}

/// The inner result is the same in every invocation that computed it, and so in any subset.
pub(super) fn collapse_min_max(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [value]) = call(b, inst)?;
    matches!(b.op(value)?, Op::Builtin(Builtin::SubgroupMin | Builtin::SubgroupMax, _))
        .then_some(value)
}

pub(super) fn broadcast_halves(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Builtin(builtin, args) = inst.op else { return None };
    let mut args = inst.ty.has_scalar(Scalar::F16).then(|| b.operands(args))?;
    let lanes = inst.ty.lanes();
    let pairs = if lanes % 2 == 1 { b.vector(&[args[0], b.zero(Type::F16)]) } else { args[0] };
    args[0] = b.bitcast(pairs, Type::vector(Scalar::U32, lanes.div_ceil(2)));
    let words = b.math(builtin, &args);
    let pairs = b.bitcast(words, b.ty(pairs));
    Some(b.truncate(pairs, lanes))
}
