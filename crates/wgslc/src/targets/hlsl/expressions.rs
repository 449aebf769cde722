//! The operators, conversions and constructors that HLSL does not spell as C does.

use super::{Hlsl, Printer, buffers};
use crate::ir::{Inst, Op, Value};
use crate::lang::{BinaryOp, Scalar, Type};
use crate::targets::text::{Dialect, Operand, Precedence, Put};

/// A value that must carry its type. DXC gives a bare integer literal the type that its context
/// suggests, and 64 bits where there is none.
#[derive(Clone, Copy)]
pub(super) struct Typed(pub Value);

impl Put<Hlsl> for Typed {
    fn put(self, p: &mut Printer) {
        if p.is_bare_integer(self.0) { p.put(("int(", self.0, ")")) } else { p.put(self.0) }
    }
}

impl Printer<'_> {
    #[inline]
    pub(super) fn expression(&mut self, inst: &Inst, context: Precedence) {
        let function = self.function;
        match inst.op {
            Op::Load(place) if let Some(view) = buffers::view(function, place) => {
                self.load(view, inst.ty);
            }
            Op::Store(place, value) if let Some(view) = buffers::view(function, place) => {
                self.store(view, value);
            }
            Op::Binary(op, left, right) => self.binary(op, left, right, context),
            // DXC cannot index a cast.
            Op::Index(array, index)
                if let Some(constant) = array.as_const()
                    && self.ty(array).scalar().is_none() =>
            {
                let name = self.constant_name(constant);
                self.put((name, "[", index, "]"));
            }
            Op::Splat(lane) => self.splat(inst.ty, lane, context),
            Op::Construct(parts) if inst.ty.scalar().is_none() => {
                self.put(("{", &function[parts], "}"));
            }
            Op::Bitcast(value) => self.bitcast(value, inst.ty, context),
            Op::Builtin(builtin, args) => {
                self.intrinsic(builtin, &function[args], inst.ty, context)
            }
            Op::Texture(builtin, args) => self.texture_access(builtin, function.texture_call(args)),
            Op::Input(port) => self.input(port),
            Op::Output(port, value) => self.output(port, value),
            _ => self.common_expression(inst, context),
        }
    }

    fn is_bare_integer(&self, value: Value) -> bool {
        value.as_const().is_some_and(|constant| self.module.constants.ty(constant) == Type::I32)
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value, context: Precedence) {
        if op == BinaryOp::Mul && !Hlsl::is_infix(op, self.ty(left), self.ty(right)) {
            // Rows and columns are exchanged, and so the factors are too.
            self.put(("mul(", right, ", ", left, ")"));
        } else if (op.is_shift() || right.as_const().is_some()) && self.is_bare_integer(left) {
            self.bracketed(Precedence::Conditional, context, |p| {
                p.put((Typed(left), " ", op, " ", Operand(right, Precedence::Prefix)));
            });
        } else {
            self.infix(op, left, right, context);
        }
    }

    /// Writes `(ty)operand`, which puts a scalar in every component of any type.
    pub(super) fn cast(&mut self, ty: Type, operand: impl Put<Hlsl>, context: Precedence) {
        self.bracketed(Precedence::Prefix, context, |p| p.put(("(", ty, ")", operand)));
    }

    pub(super) fn splat(&mut self, ty: Type, lane: Value, context: Precedence) {
        self.cast(ty, Operand::base(lane), context);
    }

    fn bitcast(&mut self, value: Value, to: Type, context: Precedence) {
        let base = Operand::base(value);
        if to.has_scalar(Scalar::F16) {
            self.put(("asfloat16(uint16_t2(", base, " & 0xffffu, ", base, " >> 16u))"));
        } else if self.ty(value).has_scalar(Scalar::F16) {
            self.join_halves("uint(asuint16(", value, "))", context);
        } else {
            self.put((reinterpreter(to), "(", Typed(value), ")"));
        }
    }

    /// Writes the word whose halves come from the lanes of `pair`, each between `open` and `close`.
    pub(super) fn join_halves(
        &mut self,
        open: &str,
        pair: Value,
        close: &str,
        context: Precedence,
    ) {
        let pair = Operand::base(pair);
        self.bracketed(Precedence::Conditional, context, |p| {
            p.put((open, pair, ".x", close, " | (", open, pair, ".y", close, " << 16u)"));
        });
    }
}

/// The intrinsic that reads 32-bit lanes as those of `ty`.
pub(super) fn reinterpreter(ty: Type) -> &'static str {
    match ty.lane() {
        Type::I32 => "asint",
        Type::U32 => "asuint",
        _ => "asfloat",
    }
}
