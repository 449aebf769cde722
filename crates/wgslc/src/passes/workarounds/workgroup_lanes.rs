//! Reads a workgroup vector or matrix whole, before it is indexed by a computed value.
//!
//! Where such a variable is only ever set to a constant, DXC drops the store and gives the variable
//! an initialiser, which workgroup memory cannot have. It folds the loads at fixed indices to that
//! constant, but the others then read whatever the memory held.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::AddressSpace;

pub(crate) const INDEX_COPIES_OF_WORKGROUP_LANES: Rewrite =
    Rewrite { on: &[Kind::LOAD], with: rewrite };

fn rewrite(b: &mut Builder, inst: Inst) -> Option<Value> {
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
