//! Passes each computed index into a table of integers through a float.
//!
//! Where a loop has a constant length, DXC works out what its last pass reads from a table, and
//! takes the element at four times the index. It follows no value that has been a float.

use crate::ir::{Builder, Function, Inst, Kind, Module, Op, Rewrite, Value};
use crate::lang::{AddressSpace, Scalar};

/// How far a value is followed back before it is taken to come from a table.
const MOST_STEPS: usize = 32;
/// An `f32` holds every index into an array of this length.
const LONGEST_TABLE: u32 = 1 << f32::MANTISSA_DIGITS;

pub(crate) fn hide_table_indices(module: &mut Module) {
    const INDEXING: &[Kind] = &[Kind::INDEX, Kind::ELEMENT, Kind::PROVED_ELEMENT];
    let has_index = |it: &Function| it.insts.iter().any(|inst| indexes_table(module, it, inst));
    if module.kinds().has(Kind::LOOP) && module.functions.iter().any(has_index) {
        module.rewrite(&[&Rewrite { on: INDEXING, with: hide }]);
    }
}

fn hide(b: &mut Builder, mut inst: Inst) -> Option<Value> {
    let is_wanted = indexes_table(b.module, &b.function, &inst);
    let (Op::Index(_, index) | Op::Element(_, index), true) = (&mut inst.op, is_wanted) else {
        return None;
    };
    let float = b.convert(*index, Scalar::F32);
    *index = b.convert(float, Scalar::U32);
    Some(b.push(inst))
}

#[inline]
fn indexes_table(module: &Module, function: &Function, inst: &Inst) -> bool {
    let (Op::Index(whole, index) | Op::Element(whole, index)) = inst.op else { return false };
    let (types, mut leaf) = (&module.types, inst.ty);
    while types.is_array(leaf) {
        leaf = types.part(leaf, 0);
    }
    index.as_const().is_none()
        && !leaf.is_float()
        && may_be_in_table(module, function, whole)
        && types.part_count(module.type_of(function, whole)) <= Some(LONGEST_TABLE)
}

/// Whether a value or place may be a part of a constant array or struct, or of a copy of one.
fn may_be_in_table(module: &Module, function: &Function, mut part: Value) -> bool {
    for _ in 0..MOST_STEPS {
        let is_aggregate = module.type_of(function, part).is_interned();
        part = match function.op(part) {
            Some(Op::Member(whole, _) | Op::Element(whole, _)) => whole,
            Some(Op::Extract(whole, _) | Op::Index(whole, _)) => whole,
            Some(Op::Load(source) | Op::Var(source)) => source,
            Some(Op::Param | Op::PointerParam(..) | Op::Call(..)) => return is_aggregate,
            Some(_) => return false,
            None => return is_aggregate && starts_as_table(module, part),
        };
    }
    true
}

fn starts_as_table(module: &Module, value: Value) -> bool {
    let global = value.as_global().map(|id| &module[id]);
    let private = global.filter(|global| global.space == AddressSpace::Private);
    value.as_const().or(private.and_then(|it| it.initializer)).is_some_and(|it| !it.is_zero())
}
