//! Keeps computed indices away from the vectors and matrices of memory that invocations share.
//!
//! Where a workgroup variable is only ever set to a constant, or is a vector with a computed index, DXC
//! drops the store of a constant and gives the variable an initialiser, which workgroup memory
//! cannot have. Loads then read whatever the memory held.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::{AddressSpace, BinaryOp, Scalar};

pub(crate) const INDEX_COPIES_OF_WORKGROUP_LANES: Rewrite =
    Rewrite { on: &[Kind::LOAD, Kind::INDEX], with: read_from_copy };

pub(crate) const STORE_FIXED_WORKGROUP_LANES: Rewrite =
    Rewrite { on: &[Kind::STORE], with: |b, inst| store_fixed_lane(b, inst, loses_zeroing) };

/// Mesa's GLSL compiler can drop a store to a computed lane that follows one to the whole vector.
pub(crate) const STORE_FIXED_SHARED_LANES: Rewrite =
    Rewrite { on: &[Kind::STORE], with: |b, inst| store_fixed_lane(b, inst, |_, _| true) };

/// What is in an array or a matrix keeps its stores.
fn loses_zeroing(b: &Builder, vector: Value) -> bool {
    let mut root = vector;
    while let Some(Op::Member(parent, _)) = b.op(root) {
        root = parent;
    }
    root.as_global().is_some_and(|id| b.module[id].space == AddressSpace::Workgroup)
}

/// Stores to each lane under a condition, which leaves the others to other invocations.
fn store_fixed_lane(
    b: &mut Builder,
    inst: Inst,
    is_affected: fn(&Builder, Value) -> bool,
) -> Option<Value> {
    let Op::Store(place, value) = inst.op else { return None };
    let (vector, index) = lane_or_column(b, place)?;
    if index.as_const().is_some() || !b.ty(vector).is_vector() || !is_affected(b, vector) {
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

fn read_from_copy(b: &mut Builder, inst: Inst) -> Option<Value> {
    match inst.op {
        Op::Load(place) => load_from_copy(b, place),
        Op::Index(whole, index) => index_copy(b, whole, index),
        _ => None,
    }
}

/// A loaded value may be written as the variable itself.
fn index_copy(b: &mut Builder, whole: Value, index: Value) -> Option<Value> {
    b.ty(whole).scalar()?;
    let mut source = whole;
    while let Op::Extract(parent, _) | Op::Index(parent, _) | Op::Swizzle(parent, _) =
        b.op(source)?
    {
        source = parent;
    }
    if !matches!(b.op(source)?, Op::Load(place) if b.root(place).space == AddressSpace::Workgroup) {
        return None;
    }
    let copy = b.var("copy", whole);
    let place = b.element_in_range(copy, index);
    Some(b.load(place))
}

fn load_from_copy(b: &mut Builder, place: Value) -> Option<Value> {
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
