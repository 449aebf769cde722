//! Operators, conversions and constructors.

use super::Printer;
use crate::ir::{Inst, Op, Value};
use crate::lang::{BinaryOp, Scalar, Type, UnaryOp};
use crate::targets::text::Precedence;

impl Printer<'_, '_> {
    #[inline]
    pub(super) fn expression(&mut self, inst: &Inst, context: Precedence) {
        match inst.op {
            Op::Input(port) => self.input(port),
            Op::Unary(UnaryOp::Not, operand) if inst.ty.is_vector() => {
                self.put(("not(", operand, ")"))
            }
            Op::Binary(op, left, right) if op.is_comparison() && inst.ty.is_vector() => {
                self.put((vector_comparison(op), "(", left, ", ", right, ")"));
            }
            Op::Construct(parts) => {
                let parts = &self.function[parts];
                self.construct(inst.ty, parts.len(), |p, index| p.put(parts[index]));
            }
            Op::Bitcast(value) => self.bitcast(value, inst.ty),
            Op::Builtin(builtin, args) => {
                self.builtin(builtin, &self.function[args], inst.ty, context)
            }
            Op::Texture(builtin, args) => {
                self.texture_call(builtin, self.function.texture_call(args), inst.ty)
            }
            _ => self.common_expression(inst, context),
        }
    }

    fn bitcast(&mut self, value: Value, to: Type) {
        let function = match (self.ty(value).scalar(), to.scalar()) {
            (Some(Scalar::F32), Some(Scalar::I32)) => "floatBitsToInt",
            (Some(Scalar::F32), _) => "floatBitsToUint",
            (Some(Scalar::I32), Some(Scalar::F32)) => "intBitsToFloat",
            (_, Some(Scalar::F32)) => "uintBitsToFloat",
            _ => return self.put((to, "(", value, ")")),
        };
        self.put((function, "(", value, ")"));
    }
}

fn vector_comparison(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Eq => "equal",
        BinaryOp::Ne => "notEqual",
        BinaryOp::Lt => "lessThan",
        BinaryOp::Le => "lessThanEqual",
        BinaryOp::Gt => "greaterThan",
        _ => "greaterThanEqual",
    }
}
