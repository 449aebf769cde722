//! Rewrites, each by option, that avoid the faults of particular Vulkan drivers.

use super::Options;
use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Rule, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, Scalar, Type, UnaryOp};

const SIGN_BIT: u32 = 1 << 31;

/// The rule that takes the place of an expansion.
pub(super) fn before_expansions(options: &Options) -> Option<Rewrite> {
    options.polyfill_saturate_as_min_max_f16.then_some(HALF_SATURATE)
}

/// The rules that apply to generated code too.
pub(super) fn last<'r>(options: &Options) -> impl Iterator<Item = &'r dyn Rule> {
    let all: [(bool, &dyn Rule); _] = [
        (options.polyfill_float_abs, &FLOAT_ABS),
        (options.polyfill_float_negation, &FLOAT_NEGATION),
        (options.replace_workgroup_atomic_store_with_exchange, &WORKGROUP_ATOMIC_STORE),
        (options.replace_unsigned_compare_zero, &UNSIGNED_ZERO_TEST),
    ];
    all.into_iter().filter_map(|(wanted, rule)| wanted.then_some(rule))
}

const FLOAT_ABS: Rewrite = Rewrite {
    on: &[Kind::builtin(Builtin::Abs)],
    with: |b, inst| change_sign_bit(b, inst, BinaryOp::And, !SIGN_BIT),
};

const FLOAT_NEGATION: Rewrite = Rewrite {
    on: &[Kind::unary(UnaryOp::Negate)],
    with: |b, inst| change_sign_bit(b, inst, BinaryOp::Xor, SIGN_BIT),
};

fn change_sign_bit(b: &mut Builder, inst: Inst, op: BinaryOp, mask: u32) -> Option<Value> {
    let scalar = inst.ty.scalar().filter(|scalar| scalar.is_float())?;
    let operand = match inst.op {
        Op::Unary(_, operand) => operand,
        Op::Builtin(_, args) => b.function[args][0],
        _ => return None,
    };
    let wide = b.convert(operand, Scalar::F32);
    let bits = b.reinterpret(wide, Scalar::U32);
    let bits = b.binary_with(op, bits, mask);
    let wide = b.reinterpret(bits, Scalar::F32);
    Some(b.convert(wide, scalar))
}

const HALF_SATURATE: Rewrite =
    Rewrite { on: &[Kind::builtin(Builtin::Saturate)], with: saturate_by_min_and_max };

fn saturate_by_min_and_max(b: &mut Builder, Inst { op, ty, .. }: Inst) -> Option<Value> {
    let Op::Builtin(_, args) = op else { return None };
    (ty.is_vector() && ty.has_scalar(Scalar::F16)).then(|| {
        let ([value], one) = (b.args(args), b.splat_number(ty, 1));
        let capped = b.math(Builtin::Min, &[value, one]);
        b.math(Builtin::Max, &[capped, b.zero(ty)])
    })
}

const WORKGROUP_ATOMIC_STORE: Rewrite =
    Rewrite { on: &[Kind::builtin(Builtin::AtomicStore)], with: store_by_exchange };

fn store_by_exchange(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Builtin(_, args) = inst.op else { return None };
    let [place, value] = b.args(args);
    (b.root(place).space == AddressSpace::Workgroup).then(|| {
        b.add(Op::Builtin(Builtin::AtomicExchange, args), b.ty(value));
        Value::NONE
    })
}

const UNSIGNED_ZERO_TEST: Rewrite =
    Rewrite { on: &[Kind::binary(BinaryOp::Eq)], with: test_below_one };

fn test_below_one(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Binary(_, lhs, rhs) = inst.op else { return None };
    let ty = b.ty(lhs);
    let tested = if rhs == b.zero(ty) { lhs } else { (lhs == b.zero(ty)).then_some(rhs)? };
    (ty.lane() == Type::U32).then(|| b.binary_with(BinaryOp::Lt, tested, 1))
}
