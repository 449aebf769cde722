//! What the [`Builder`] makes simpler before it appends anything.

use smallvec::SmallVec;

use super::{Builder, Inst, Kind, List, Op, Value};
use crate::lang::{BinaryOp, Builtin, Const, FoldError, Folder, UnaryOp};

/// The kinds that may simplify by what their operand is made from. All others need a constant.
pub(super) const LOOKING_BACK: &[Kind] = &[Kind::EXTRACT, Kind::BITCAST, Kind::unary(UnaryOp::Not)];

impl Builder<'_> {
    /// An existing value that `inst` equals. If there is none, a constant index is made canonical.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn simplify(&mut self, inst: &mut Inst) -> Option<Value> {
        let first_operand = match inst.op {
            Op::Element(whole, index) if index.as_const().is_some() => {
                let index = self.constant_index(whole, index);
                inst.op = Op::Element(whole, self.u32(index));
                return None;
            }
            Op::Index(whole, index) if index.as_const().is_some() => {
                inst.op = Op::Extract(whole, self.constant_index(whole, index));
                whole
            }
            Op::Extract(whole, index) if let Some(Op::Construct(members)) = self.op(whole) => {
                return self
                    .module
                    .types
                    .is_struct(self.ty(whole))
                    .then(|| self.function[members][index as usize]);
            }
            Op::Unary(UnaryOp::Not, operand)
                if let Some(Op::Unary(UnaryOp::Not, original)) = self.op(operand) =>
            {
                return Some(original);
            }
            Op::Bitcast(operand)
                if let Some(Op::Bitcast(original)) = self.op(operand)
                    && self.ty(original) == inst.ty
                    && self
                        .function
                        .inst(operand)
                        .is_some_and(|between| between.name().is_none()) =>
            {
                return Some(original);
            }
            Op::Binary(op, lhs, rhs) if let Some(constant) = rhs.as_const() => {
                if self.changes_nothing(op, constant) && inst.name().is_none() {
                    return Some(lhs);
                }
                lhs
            }
            Op::Unary(_, a)
            | Op::Splat(a)
            | Op::Convert(a)
            | Op::Bitcast(a)
            | Op::Extract(a, _)
            | Op::Swizzle(a, _) => a,
            Op::Construct(list) | Op::Builtin(_, list) => *self.function[list].first()?,
            _ => return None,
        };
        first_operand.as_const()?;
        // What would be an error in a const-expression is for the target to compute.
        self.fold(*inst)?.ok().map(Value::from)
    }

    /// Whether applying `op` to any integer and then `rhs` gives that integer.
    #[inline]
    fn changes_nothing(&self, op: BinaryOp, rhs: Const) -> bool {
        use BinaryOp::*;
        let neutral = match op {
            Add | Sub | Or | Xor | Shl | Shr => 0,
            Mul | Div => 1,
            _ => return false,
        };
        self.module.constants.integer(rhs) == Some(neutral)
    }

    /// Out of range, it is clamped as any other index is, since no target accepts it.
    fn constant_index(&self, whole: Value, index: Value) -> u32 {
        let last = self.module.types.part_count(self.ty(whole)).map_or(u32::MAX, |count| count - 1);
        self.integer(index).map_or(0, |index| (index as u32).min(last))
    }

    /// The result of `inst` as a const-expression, if all its operands are constants.
    #[inline(never)]
    pub fn fold(&mut self, Inst { op, ty, .. }: Inst) -> Option<Result<Const, FoldError>> {
        let constants = |list: List| -> Option<SmallVec<Const, 8>> {
            self.function[list].iter().map(|value| value.as_const()).collect()
        };
        let mut folder =
            Folder { types: &self.module.types, constants: &mut self.module.constants };
        Some(match op {
            Op::Unary(op, operand) => folder.unary(op, operand.as_const()?),
            Op::Binary(op, lhs, rhs) => folder.binary(op, lhs.as_const()?, rhs.as_const()?, ty),
            Op::Construct(parts) => folder.construct(ty, &constants(parts)?),
            Op::Splat(lane) => Ok(folder.constants.splat(ty, lane.as_const()?)),
            Op::Convert(value) => folder.convert(value.as_const()?, ty),
            Op::Bitcast(value) => folder.call(Builtin::Bitcast, &[value.as_const()?], ty),
            Op::Extract(whole, index) => {
                Ok(folder.constants.part(folder.types, whole.as_const()?, index))
            }
            Op::Swizzle(vector, swizzle) => {
                let components = [0, 1, 2, 3].map(|lane| swizzle.component(lane) as u8);
                Ok(folder.swizzle(vector.as_const()?, &components[..ty.lanes() as usize]))
            }
            Op::Builtin(builtin, args) if builtin.is_const() => {
                folder.call(builtin, &constants(args)?, ty)
            }
            _ => return None,
        })
    }
}
