//! Keeps all 32 bits in ES, where an operation has only the precision of its operands.
//!
//! Variables are `highp`. A literal has no precision, and some built-in functions and inputs have a
//! low one, so these go through a variable.

use smallvec::SmallVec;

use super::Printer;
use crate::ir::{Kind, Module, Op, Rewrite, Value};
use crate::lang::{Builtin, BuiltinValue, Io, Scalar};
use crate::targets::text::Form;

/// A bit field has the precision of its words. If they are literals, Mesa computes in 16 bits.
pub(super) const KEEP_BIT_FIELDS_PRECISE: Rewrite = Rewrite {
    on: &[Kind::builtin(Builtin::ExtractBits), Kind::builtin(Builtin::InsertBits)],
    with: |b, inst| {
        let Op::Builtin(builtin, args) = inst.op else { return None };
        let mut args = SmallVec::<Value, 4>::from(&b.function[args]);
        args[0].as_const()?;
        let word = b.var("word", args[0]);
        args[0] = b.load(word);
        Some(b.builtin(builtin, inst.ty, &args))
    },
};

/// The form of an instruction whose result is `lowp` or `mediump`.
#[inline]
pub(super) fn form(module: &Module, op: Op) -> Option<Form> {
    use BuiltinValue::{NumSubgroups, SampleIndex, SubgroupId, SubgroupInvocationId, SubgroupSize};
    match op {
        Op::Builtin(Builtin::FirstLeadingBit | Builtin::FirstTrailingBit, _) => {
            Some(Form::STATEMENT)
        }
        Op::Builtin(Builtin::CountOneBits | Builtin::Unpack2x16Float, _) => Some(Form::INITIALIZER),
        Op::Input(port) => match module.entry.port(port).io {
            Io::Builtin {
                value: SampleIndex | SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups,
                ..
            } => Some(Form::INITIALIZER),
            _ => None,
        },
        _ => None,
    }
}

impl Printer<'_, '_> {
    /// The position of a bit may be -1, so it is widened before it becomes unsigned.
    pub(super) fn declare_bit_position(&mut self, result: Value, function: &str, word: Value) {
        let (ty, name) = (self.ty(result), self.name_of(result));
        let signed = ty.with_scalar(Scalar::I32);
        if ty == signed {
            return self.line((ty, " ", name, " = ", function, "(", word, ");"));
        }
        let position = self.temporary();
        self.line((signed, " ", position, " = ", function, "(", word, ");"));
        self.line((ty, " ", name, " = ", ty, "(", position, ");"));
    }
}
