//! Keeps computed indices away from the vectors and matrices of workgroup memory.
//!
//! Where such a variable is only ever set to a constant, or is a vector with a computed index, DXC
//! drops the store of a constant and gives the variable an initialiser, which workgroup memory
//! cannot have. Loads then read whatever the memory held.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::{AddressSpace, BinaryOp, Scalar};

pub(crate) const INDEX_COPIES_OF_WORKGROUP_LANES: Rewrite =
    Rewrite { on: &[Kind::LOAD], with: load_from_copy };

/// Stores to each lane under a condition, which leaves the others to other invocations.
pub(crate) const STORE_FIXED_WORKGROUP_LANES: Rewrite =
    Rewrite { on: &[Kind::STORE], with: store_fixed_lane };

fn store_fixed_lane(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Store(place, value) = inst.op else { return None };
    let (vector, index) = lane_or_column(b, place)?;
    if index.as_const().is_some() || !b.ty(vector).is_vector() {
        return None;
    }
    // What is in an array or a matrix keeps its stores.
    let mut root = vector;
    while let Some(Op::Member(parent, _)) = b.op(root) {
        root = parent;
    }
    if b.module[root.as_global()?].space != AddressSpace::Workgroup {
        return None;
    }
    let index = b.reinterpret(index, Scalar::U32);
    for lane in 0..b.ty(vector).lanes() {
        let is_chosen = b.binary_with(BinaryOp::Eq, index, lane);
        b.if_then(is_chosen, |b| {
            let place = b.part_place(vector, lane);
            b.store(place, value);
        });
    }
    Some(Value::NONE)
}

fn load_from_copy(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Load(place) = inst.op else { return None };
    let (parent, index) = lane_or_column(b, place)?;
    let (whole, column) = match lane_or_column(b, parent) {
        Some((matrix, column)) => (matrix, Some(column)),
        None => (parent, None),
    };
    let indices = column.into_iter().chain([index]);
    if indices.clone().all(|index| index.as_const().is_some())
        || b.root(whole).space != AddressSpace::Workgroup
    {
        return None;
    }
    let value = b.load(whole);
    let copy = b.var("copy", value);
    let place = indices.fold(copy, |place, index| b.element_in_range(place, index));
    Some(b.load(place))
}

/// The vector or matrix that `place` is part of, and at which index.
fn lane_or_column(b: &Builder, place: Value) -> Option<(Value, Value)> {
    let Op::Element(whole, index) = b.op(place)? else { return None };
    b.ty(whole).scalar().map(|_| (whole, index))
}
