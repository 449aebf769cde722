//! Atomics, which are statements: the old value comes back through a parameter.

use super::expressions::Typed;
use super::{Printer, buffers};
use crate::ir::Value;
use crate::lang::{Builtin, Symbol};
use crate::targets::text::Operand;

/// What follows `Interlocked` in the name of an atomic.
pub(super) const fn operation(builtin: Builtin) -> Option<&'static str> {
    Some(match builtin {
        Builtin::AtomicAdd => "Add",
        Builtin::AtomicMax => "Max",
        Builtin::AtomicMin => "Min",
        Builtin::AtomicAnd => "And",
        Builtin::AtomicOr => "Or",
        Builtin::AtomicXor => "Xor",
        Builtin::AtomicExchange => "Exchange",
        Builtin::AtomicCompareExchangeWeak => "CompareExchange",
        Builtin::AtomicStoreMin => "Min64",
        Builtin::AtomicStoreMax => "Max64",
        _ => return None,
    })
}

impl Printer<'_> {
    pub(super) fn atomic(&mut self, result: Value, builtin: Builtin, args: &[Value]) {
        let (place, operand) = (args[0], Typed(args[1]));
        let has_result = self.has_uses(result)
            || matches!(builtin, Builtin::AtomicExchange | Builtin::AtomicCompareExchangeWeak);
        let name = has_result.then(|| self.name_of(result));
        if let Some(name) = name {
            self.line((self.ty(result), " ", name, ";"));
        }
        self.indent();
        let function = ("Interlocked", operation(builtin), "(");
        match buffers::view(self.function, place) {
            Some(view) => self.put((view.buffer, ".", function, view.offset, ", ")),
            None => self.put((function, place, ", ")),
        }
        match builtin {
            Builtin::AtomicCompareExchangeWeak => {
                let old_value = (name, ".", self.member_name(Symbol::OLD_VALUE));
                let exchanged = (name, ".", self.member_name(Symbol::EXCHANGED));
                self.put((operand, ", ", Typed(args[2]), ", ", old_value, ");\n"));
                self.line((exchanged, " = ", old_value, " == ", Operand::base(args[1]), ";"));
            }
            Builtin::AtomicStoreMin | Builtin::AtomicStoreMax => {
                let words = Operand::base(args[1]);
                self.put(("(uint64_t(", words, ".y) << 32u) | ", words, ".x);\n"));
            }
            _ => self.put((operand, name.map(|name| (", ", name)), ");\n")),
        }
    }
}
