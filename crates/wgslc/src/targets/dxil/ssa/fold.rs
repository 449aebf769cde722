//! Arithmetic, folded and simplified as it is written.
//!
//! Inlining and SSA form reveal constants that the IR could not see. Nothing is folded to an
//! infinity or a NaN, since the validator refuses those as the arguments of some operations.

use super::{Binary, Cast, Intrinsic, Op, Predicate, Ty, Val, Writer};
use crate::lang::{f16_from_bits, f16_to_bits, round_to_f16};

impl Writer {
    /// The float of type `ty` that is nearest to `value`.
    pub fn float(&mut self, ty: Ty, value: f32) -> Val {
        let bits = if ty == Ty::F16 {
            f16_to_bits(round_to_f16(value.into())).into()
        } else {
            value.to_bits()
        };
        self.constant(ty, bits)
    }

    fn finite(&mut self, ty: Ty, value: f32) -> Option<Val> {
        let most = if ty == Ty::F16 { 65504.0 } else { f32::MAX };
        (value.abs() <= most).then(|| self.float(ty, value))
    }

    pub fn as_float(&self, val: Val) -> Option<f32> {
        match (self.ty(val), self.bits(val)?) {
            (Ty::F32, bits) => Some(f32::from_bits(bits)),
            (Ty::F16, bits) => f16_from_bits(bits as u16),
            _ => None,
        }
    }

    /// The operands of `val`, if it is `op` with a constant on the right.
    fn as_binary_with(&self, val: Val, op: Binary) -> Option<(Val, u32)> {
        let &[lhs, rhs] = self.program.operands(val) else { return None };
        (self.program[val].op == Op::Binary(op))
            .then_some((lhs, self.bits(rhs)?))
            .filter(|_| self.ty(val) == Ty::I32)
    }

    pub fn binary(&mut self, op: Binary, mut lhs: Val, mut rhs: Val) -> Val {
        use Binary::*;
        // Constants go to the right, and the rest in one order, so that equal sums are shared.
        let order = |val| (self.bits(val).is_some(), val);
        if matches!(op, Add | Mul | And | Or | Xor) && order(lhs) > order(rhs) {
            (lhs, rhs) = (rhs, lhs);
        }
        let ty = self.ty(lhs);
        let simpler = match (ty, self.bits(rhs)) {
            (Ty::F16 | Ty::F32, Some(_)) => self.float_with(op, lhs, rhs),
            (Ty::I32, Some(rhs)) => self.integer_with(op, lhs, rhs),
            (Ty::I1, Some(rhs)) => self.boolean_with(op, lhs, rhs != 0),
            (Ty::I1 | Ty::I32, None) if lhs == rhs => match op {
                And | Or => Some(lhs),
                Sub | Xor => Some(self.constant(ty, 0)),
                _ => None,
            },
            _ => None,
        };
        simpler.unwrap_or_else(|| self.share(Op::Binary(op), ty, &[lhs, rhs]))
    }

    /// Applies `op` to an `i32` and a constant.
    #[inline]
    pub fn binary_with(&mut self, op: Binary, lhs: Val, rhs: u32) -> Val {
        if let (Binary::Add, 0) | (Binary::Mul, 1) = (op, rhs) {
            return lhs;
        }
        let rhs = self.int(rhs);
        self.binary(op, lhs, rhs)
    }

    fn float_with(&mut self, op: Binary, lhs: Val, rhs: Val) -> Option<Val> {
        let (ty, right) = (self.ty(lhs), self.as_float(rhs)?);
        let result = match (op, self.as_float(lhs)) {
            (Binary::Add, Some(left)) => left + right,
            (Binary::Sub, Some(left)) => left - right,
            (Binary::Mul, Some(left)) => left * right,
            (Binary::Div, Some(left)) => left / right,
            (Binary::Mul | Binary::Div, None) if right == 1.0 => return Some(lhs),
            _ => return None,
        };
        self.finite(ty, result)
    }

    fn integer_with(&mut self, op: Binary, lhs: Val, rhs: u32) -> Option<Val> {
        use Binary::*;
        if let Some(lhs) = self.bits(lhs) {
            return Some(self.int(evaluate(op, lhs, rhs)));
        }
        Some(match (op, rhs) {
            // Without guards a division by zero may give anything, but the validator refuses it.
            (Add | Sub | Or | Xor | Shl | LShr | AShr | UDiv | Div, 0) => lhs,
            (Mul | UDiv | Div, 1) | (And, u32::MAX) => lhs,
            (Mul | And | URem | SRem, 0) | (URem | SRem, 1) => self.int(0),
            (Sub, _) => self.binary_with(Add, lhs, rhs.wrapping_neg()),
            (Mul, _) if rhs.is_power_of_two() => self.binary_with(Shl, lhs, rhs.ilog2()),
            (UDiv, _) if rhs.is_power_of_two() => self.binary_with(LShr, lhs, rhs.ilog2()),
            (URem, _) if rhs.is_power_of_two() => self.binary_with(And, lhs, rhs - 1),
            (Add | Mul | And | Or | Xor, _) => {
                let (inner, first) = self.as_binary_with(lhs, op)?;
                self.binary_with(op, inner, evaluate(op, first, rhs))
            }
            (Shl | LShr, ..32) => {
                let (inner, first) =
                    self.as_binary_with(lhs, op).filter(|&(_, first)| first < 32 - rhs)?;
                self.binary_with(op, inner, first + rhs)
            }
            _ => return None,
        })
    }

    fn boolean_with(&mut self, op: Binary, lhs: Val, rhs: bool) -> Option<Val> {
        if (op, rhs) != (Binary::Xor, true) {
            let is_decided = rhs == (op == Binary::Or) && op != Binary::Xor;
            return Some(if is_decided { self.boolean(rhs) } else { lhs });
        }
        match (self.program[lhs].op, self.program.operands(lhs)) {
            (Op::Const(bits), _) => Some(self.boolean(bits == 0)),
            (Op::Binary(Binary::Xor), &[inner, one]) if self.bits(one) == Some(1) => Some(inner),
            (Op::Compare(predicate), &[a, b]) => Some(self.compare(opposite(predicate)?, a, b)),
            _ => None,
        }
    }

    pub fn not(&mut self, condition: Val) -> Val {
        let one = self.boolean(true);
        self.binary(Binary::Xor, condition, one)
    }

    pub fn compare(&mut self, predicate: Predicate, lhs: Val, rhs: Val) -> Val {
        use Predicate::*;
        if let (Some(a), Some(b)) = (self.bits(lhs), self.bits(rhs)) {
            let order = match predicate {
                FEq | FGt | FGe | FLt | FLe | FNe => {
                    self.as_float(lhs).partial_cmp(&self.as_float(rhs))
                }
                SGt | SGe | SLt | SLe => Some((a as i32).cmp(&(b as i32))),
                Eq | Ne | UGt | UGe | ULt | ULe => Some(a.cmp(&b)),
            };
            return self.boolean(order.is_some_and(|order| match predicate {
                FEq | Eq => order.is_eq(),
                FNe | Ne => order.is_ne(),
                FGt | UGt | SGt => order.is_gt(),
                FGe | UGe | SGe => order.is_ge(),
                FLt | ULt | SLt => order.is_lt(),
                FLe | ULe | SLe => order.is_le(),
            }));
        }
        match (predicate, self.bits(rhs), self.widened_condition(lhs)) {
            (Ne, Some(0), Some(condition)) => condition,
            (Eq, Some(0), Some(condition)) => self.not(condition),
            _ => self.share(Op::Compare(predicate), Ty::I1, &[lhs, rhs]),
        }
    }

    /// The condition that decides whether the integer `val` is other than zero.
    fn widened_condition(&self, val: Val) -> Option<Val> {
        match (self.program[val].op, self.program.operands(val)) {
            (Op::Cast(Cast::ZeroExtend), &[narrow]) if self.ty(narrow) == Ty::I1 => Some(narrow),
            (Op::Select, &[condition, a, b])
                if self.bits(a) > Some(0) && self.bits(b) == Some(0) =>
            {
                Some(condition)
            }
            _ => None,
        }
    }

    pub fn compare_with(&mut self, predicate: Predicate, lhs: Val, bits: u32) -> Val {
        let rhs = self.constant(self.ty(lhs), bits);
        self.compare(predicate, lhs, rhs)
    }

    pub fn select(&mut self, condition: Val, if_true: Val, if_false: Val) -> Val {
        let ty = self.ty(if_true);
        match (self.bits(condition), ty, self.bits(if_true), self.bits(if_false)) {
            (Some(0), ..) => if_false,
            (Some(_), ..) => if_true,
            _ if if_true == if_false || self.program[if_false].op == Op::Undef => if_true,
            _ if self.program[if_true].op == Op::Undef => if_false,
            (_, Ty::I1, _, Some(0)) => self.binary(Binary::And, condition, if_true),
            (_, Ty::I1, Some(1), _) => self.binary(Binary::Or, condition, if_false),
            _ => self.share(Op::Select, ty, &[condition, if_true, if_false]),
        }
    }

    pub fn cast(&mut self, cast: Cast, val: Val, to: Ty) -> Val {
        if self.ty(val) == to {
            return val;
        }
        let simpler = match self.bits(val) {
            Some(bits) => self.cast_constant(cast, val, bits, to),
            None if cast == Cast::Bits => self.reinterpret(val, to),
            None => None,
        };
        simpler.unwrap_or_else(|| self.share(Op::Cast(cast), to, &[val]))
    }

    fn cast_constant(&mut self, cast: Cast, val: Val, bits: u32, to: Ty) -> Option<Val> {
        match (cast, to) {
            (Cast::Bits, Ty::F32) => self.finite(to, f32::from_bits(bits)),
            (Cast::Bits, Ty::F16) => self.finite(to, f16_from_bits(bits as u16)?),
            (Cast::Bits | Cast::ZeroExtend, _) => Some(self.constant(to, bits)),
            (Cast::Truncate, _) => Some(self.constant(to, bits & 0xffff)),
            (Cast::FloatToUnsigned, _) => Some(self.int(self.as_float(val)? as u32)),
            (Cast::FloatToSigned, _) => Some(self.int(self.as_float(val)? as i32 as u32)),
            (Cast::UnsignedToFloat, _) => self.finite(to, bits as f32),
            (Cast::SignedToFloat, _) => self.finite(to, bits as i32 as f32),
            (Cast::NarrowFloat | Cast::WidenFloat, _) => self.finite(to, self.as_float(val)?),
        }
    }

    /// Undoes an earlier bitcast, or reads a constant buffer as floats in the first place.
    fn reinterpret(&mut self, val: Val, to: Ty) -> Option<Val> {
        let &[source] = self.program.operands(val) else { return None };
        match (self.program[val].op, self.ty(source), self.program.operands(source)) {
            (Op::Cast(Cast::Bits), ..) => Some(source),
            (Op::Extract(lane), Ty::RowI32, &[_, buffer, row]) => {
                let floats = self.call(Intrinsic::LOAD_ROW, to, Ty::RowF32, &[buffer, row]);
                Some(self.extract(floats, lane.into()))
            }
            _ => None,
        }
    }

    pub(super) fn fold_call(&mut self, intrinsic: Intrinsic, args: &[Val]) -> Option<Val> {
        use Intrinsic as I;
        let (first, last) = (args[0], args[args.len() - 1]);
        let (a, b) = (self.bits(first)?, self.bits(last)?);
        let (x, y) = (self.as_float(first), self.as_float(last));
        let float = match intrinsic {
            I::UMIN => return Some(self.int(a.min(b))),
            I::UMAX => return Some(self.int(a.max(b))),
            I::SMIN => return Some(self.int((a as i32).min(b as i32) as u32)),
            I::SMAX => return Some(self.int((a as i32).max(b as i32) as u32)),
            I::FMIN => x?.min(y?),
            I::FMAX => x?.max(y?),
            I::FMAD => x? * self.as_float(args[1])? + y?,
            I::ABS => x?.abs(),
            I::SATURATE => x?.clamp(0.0, 1.0),
            I::SQRT => libm::sqrtf(x?),
            I::RSQRT => libm::sqrtf(x?).recip(),
            I::FLOOR => libm::floorf(x?),
            I::CEIL => libm::ceilf(x?),
            I::TRUNC => libm::truncf(x?),
            I::ROUND => libm::roundevenf(x?),
            // In `f64`, as constant expressions are, so that the library holds each function once.
            I::EXP2 => libm::exp2(x?.into()) as f32,
            I::LOG2 => libm::log2(x?.into()) as f32,
            I::SIN => libm::sin(x?.into()) as f32,
            I::COS => libm::cos(x?.into()) as f32,
            _ => return None,
        };
        self.finite(self.ty(first), float)
    }
}

/// Where LLVM defines no result, this gives WGSL's.
fn evaluate(op: Binary, lhs: u32, rhs: u32) -> u32 {
    let (left, right) = (lhs as i32, rhs as i32);
    match op {
        Binary::Add => lhs.wrapping_add(rhs),
        Binary::Sub => lhs.wrapping_sub(rhs),
        Binary::Mul => lhs.wrapping_mul(rhs),
        Binary::UDiv => lhs.checked_div(rhs).unwrap_or(lhs),
        Binary::Div => left.checked_div(right).unwrap_or(left) as u32,
        Binary::URem => lhs.checked_rem(rhs).unwrap_or(0),
        Binary::SRem => left.checked_rem(right).unwrap_or(0) as u32,
        Binary::Shl => lhs.wrapping_shl(rhs),
        Binary::LShr => lhs.wrapping_shr(rhs),
        Binary::AShr => left.wrapping_shr(rhs) as u32,
        Binary::And => lhs & rhs,
        Binary::Or => lhs | rhs,
        Binary::Xor => lhs ^ rhs,
    }
}

/// The comparison that holds exactly when `predicate` does not. A NaN fails both `<` and `>=`.
fn opposite(predicate: Predicate) -> Option<Predicate> {
    use Predicate::*;
    let pairs = [(Eq, Ne), (FEq, FNe), (UGt, ULe), (UGe, ULt), (SGt, SLe), (SGe, SLt)];
    pairs
        .into_iter()
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .find(|&(a, _)| a == predicate)
        .map(|(_, b)| b)
}
