//! Writes twice each assignment of a struct or array to a private variable.
//!
//! Where a copy is the only write to a `static` variable, DXC reads the source instead, even if
//! the copy has not run. If the source is that variable, it never ends.

use crate::ir::{Builder, Function, Global, Inst, Kind, Module, Op, Rewrite, Value};
use crate::lang::AddressSpace;

pub(crate) fn repeat_private_copies(module: &mut Module) {
    let is_aggregate = |it: &Global| it.space == AddressSpace::Private && it.ty.is_interned();
    let has_copy = |it: &Function| it.insts.iter().any(|inst| is_copy(module, it, inst));
    if module.globals.iter().any(is_aggregate) && module.functions.iter().any(has_copy) {
        module.rewrite(&[&Rewrite { on: &[Kind::OWN_STORE], with: repeat }]);
    }
}

fn is_copy(module: &Module, function: &Function, inst: &Inst) -> bool {
    matches!(inst.op, Op::Store(place, value)
        if module.type_of(function, value).is_interned()
            && module.root(function, place).space == AddressSpace::Private)
}

fn repeat(b: &mut Builder, inst: Inst) -> Option<Value> {
    if is_copy(b.module, &b.function, &inst) {
        b.push(inst);
    }
    None
}
