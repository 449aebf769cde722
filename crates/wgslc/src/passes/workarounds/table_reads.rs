//! Passes each integer that is read from a table at a computed index through `max(x, x)`.
//!
//! Where a loop of constant length sums such integers, DXC works out the sum itself, and gets an
//! undefined value. It does not try through that call.

use crate::ir::{Builder, Function, Inst, Kind, Module, Op, Rewrite, Value};
use crate::lang::{AddressSpace, Builtin, Scalar};

/// How far a value is followed back before it is taken to come from a table.
const MOST_STEPS: usize = 32;

pub(crate) fn hide_table_reads(module: &mut Module) {
    let has_read = |it: &Function| it.insts.iter().any(|inst| reads_table(module, it, inst));
    if module.kinds().has(Kind::LOOP) && module.functions.iter().any(has_read) {
        module
            .rewrite(&[&Rewrite { on: &[Kind::OWN_LOAD, Kind::INDEX, Kind::EXTRACT], with: hide }]);
    }
}

fn hide(b: &mut Builder, inst: Inst) -> Option<Value> {
    reads_table(b.module, &b.function, &inst).then(|| {
        let read = b.push(inst);
        b.math(Builtin::Max, &[read, read])
    })
}

#[inline]
fn reads_table(module: &Module, function: &Function, inst: &Inst) -> bool {
    matches!(inst.op, Op::Load(_) | Op::Index(..) | Op::Extract(..))
        && matches!(inst.ty.scalar(), Some(Scalar::I32 | Scalar::U32))
        && is_within_element(module, function, inst.op)
}

/// Whether `op` gives an element at a computed index, or a part of one, of what may be a table.
fn is_within_element(module: &Module, function: &Function, mut op: Op) -> bool {
    let mut is_computed = false;
    for _ in 0..MOST_STEPS {
        let whole = match op {
            Op::Load(whole) | Op::Member(whole, _) | Op::Extract(whole, _) => whole,
            Op::Element(whole, index) | Op::Index(whole, index) => {
                is_computed |= index.as_const().is_none()
                    && module.types.is_array(module.type_of(function, whole));
                whole
            }
            Op::Var(initializer)
                if is_computed || module.type_of(function, initializer).is_interned() =>
            {
                initializer
            }
            Op::Param | Op::PointerParam(..) | Op::Call(..) => return is_computed,
            _ => return false,
        };
        match function.op(whole) {
            Some(outer) => op = outer,
            None => return is_computed && starts_as_table(module, whole),
        }
    }
    true
}

fn starts_as_table(module: &Module, value: Value) -> bool {
    let global = value.as_global().map(|id| &module[id]);
    let private = global.filter(|global| global.space == AddressSpace::Private);
    value.as_const().or(private.and_then(|it| it.initializer)).is_some_and(|it| !it.is_zero())
}
