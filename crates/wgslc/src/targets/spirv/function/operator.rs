//! Operators, conversions, and the parts of composite values.

use spirv::Op as Code;

use super::Writer;
use crate::ir::{Swizzle, Value};
use crate::lang::{BinaryOp, Const, Scalar, Type, UnaryOp};
use crate::targets::spirv::section::Id;

/// One `T` for floats, one for signed integers and one for unsigned ones.
#[derive(Clone, Copy)]
pub(super) struct ByNumber<T>(pub T, pub T, pub T);

impl<T> ByNumber<T> {
    #[inline]
    pub fn pick(self, ty: Type) -> T {
        match ty.lane() {
            Type::I32 => self.1,
            Type::U32 => self.2,
            _ => self.0,
        }
    }
}

#[inline]
fn binary_code(op: BinaryOp, operands: Type) -> Code {
    use Code::*;
    if operands.has_scalar(Scalar::Bool) {
        return match op {
            BinaryOp::And => LogicalAnd,
            BinaryOp::Or => LogicalOr,
            BinaryOp::Eq => LogicalEqual,
            _ => LogicalNotEqual,
        };
    }
    let codes = match op {
        BinaryOp::Add => ByNumber(FAdd, IAdd, IAdd),
        BinaryOp::Sub => ByNumber(FSub, ISub, ISub),
        BinaryOp::Mul => ByNumber(FMul, IMul, IMul),
        BinaryOp::Div => ByNumber(FDiv, SDiv, UDiv),
        BinaryOp::Rem => ByNumber(FRem, SRem, UMod),
        BinaryOp::And => return BitwiseAnd,
        BinaryOp::Or => return BitwiseOr,
        BinaryOp::Xor => return BitwiseXor,
        BinaryOp::Shl => return ShiftLeftLogical,
        BinaryOp::Shr if operands.has_scalar(Scalar::I32) => return ShiftRightArithmetic,
        BinaryOp::Shr => return ShiftRightLogical,
        BinaryOp::Eq => ByNumber(FOrdEqual, IEqual, IEqual),
        BinaryOp::Ne => ByNumber(FUnordNotEqual, INotEqual, INotEqual),
        BinaryOp::Lt => ByNumber(FOrdLessThan, SLessThan, ULessThan),
        BinaryOp::Le => ByNumber(FOrdLessThanEqual, SLessThanEqual, ULessThanEqual),
        BinaryOp::Gt => ByNumber(FOrdGreaterThan, SGreaterThan, UGreaterThan),
        BinaryOp::Ge => ByNumber(FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual),
    };
    codes.pick(operands)
}

impl Writer<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: Value, ty: Type) -> Id {
        let code = match op {
            UnaryOp::Negate if ty.is_float() => Code::FNegate,
            UnaryOp::Negate => Code::SNegate,
            UnaryOp::Not => Code::LogicalNot,
            UnaryOp::Complement => Code::Not,
        };
        self.apply_to(code, ty, operand)
    }

    #[inline]
    pub fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value, ty: Type) -> Id {
        if ty.is_scalar() || op.is_comparison() {
            let code = binary_code(op, if op.is_comparison() { self.type_of(lhs) } else { ty });
            let operands = [self.id(lhs), self.id(rhs)];
            return self.emit(code, ty, operands);
        }
        let (code, operands) = if op == BinaryOp::Mul {
            let (left, right) = (self.type_of(lhs), self.type_of(rhs));
            let (first, second) = if left.is_scalar() { (rhs, lhs) } else { (lhs, rhs) };
            (product_code(left, right, ty), [self.id(first), self.id(second)])
        } else {
            (binary_code(op, ty), [self.id_as_wide_as(lhs, ty), self.id_as_wide_as(rhs, ty)])
        };
        self.emit(code, ty, operands)
    }

    /// The id of `value`, splat if it is a scalar that meets the vector `other`.
    #[inline]
    pub fn id_as_wide_as(&mut self, value: Value, other: Type) -> Id {
        let ty = self.type_of(value);
        if ty.lanes() == other.lanes() {
            self.id(value)
        } else {
            self.splat(value, ty.with_lanes(other.lanes()))
        }
    }

    pub fn convert(&mut self, value: Value, to: Type) -> Id {
        let (from, value) = (self.type_of(value), self.id(value));
        if from.has_scalar(Scalar::Bool) {
            let operands = [value, self.declared.one(to), self.declared.constant(Const::zero(to))];
            return self.emit(Code::Select, to, operands);
        }
        if to.has_scalar(Scalar::Bool) {
            let zero = self.declared.constant(Const::zero(from));
            return self.emit(binary_code(BinaryOp::Ne, from), to, [value, zero]);
        }
        let code = if to.is_float() {
            ByNumber(Code::FConvert, Code::ConvertSToF, Code::ConvertUToF).pick(from)
        } else if from.is_float() {
            ByNumber(Code::FConvert, Code::ConvertFToS, Code::ConvertFToU).pick(to)
        } else {
            Code::Bitcast
        };
        self.emit(code, to, [value])
    }

    pub fn splat(&mut self, lane: Value, ty: Type) -> Id {
        let lanes = [self.id(lane); 4];
        self.emit_list(Code::CompositeConstruct, ty, &lanes[..ty.lanes() as usize])
    }

    #[inline]
    pub fn extract(&mut self, whole: Value, index: u32, ty: Type) -> Id {
        let whole = self.id(whole);
        self.emit(Code::CompositeExtract, ty, [whole, index])
    }

    pub fn swizzle(&mut self, vector: Value, swizzle: Swizzle, ty: Type) -> Id {
        let vector = self.id(vector);
        let [x, y, z, w] = [0, 1, 2, 3].map(|lane| swizzle.component(lane));
        let operands = [vector, vector, x, y, z, w];
        self.emit_list(Code::VectorShuffle, ty, &operands[..2 + ty.lanes() as usize])
    }
}

/// The instruction for a product that is a vector or matrix. A scalar goes second.
fn product_code(left: Type, right: Type, result: Type) -> Code {
    match (left.is_matrix(), right.is_matrix()) {
        _ if left.is_scalar() || right.is_scalar() => {
            if result.is_matrix() {
                Code::MatrixTimesScalar
            } else {
                Code::VectorTimesScalar
            }
        }
        (true, true) => Code::MatrixTimesMatrix,
        (true, false) => Code::MatrixTimesVector,
        (false, true) => Code::VectorTimesMatrix,
        (false, false) => binary_code(BinaryOp::Mul, result),
    }
}
