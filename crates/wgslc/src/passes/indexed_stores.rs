//! Rewrites the stores at computed indices that FXC cannot address.
//!
//! Leaves, in function and private variables: no computed index into a vector or matrix on the way
//! to a store, and none into an array that is within a struct variable.

use smallvec::SmallVec;

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::{AddressSpace, BinaryOp, Scalar};

pub(crate) const STORE_AT_FIXED_INDICES: Rewrite = Rewrite { on: &[Kind::STORE], with: rewrite };

fn rewrite(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Store(place, value) = inst.op else { return None };
    let mut steps = SmallVec::<[Inst; 8]>::new();
    let mut root = place;
    while let Some(parent) = b.function.parent_place(root) {
        steps.extend(b.function.inst(root).copied());
        root = parent;
    }
    let is_own = matches!(b.root(root).space, AddressSpace::Function | AddressSpace::Private);
    if !is_own || !steps.iter().any(|step| computed_index(step).is_some()) {
        return None;
    }
    steps.reverse();
    store_within(b, root, &steps, value);
    Some(Value::NONE)
}

fn computed_index(step: &Inst) -> Option<Value> {
    match step.op {
        Op::Element(_, index) if index.as_const().is_none() => Some(index),
        _ => None,
    }
}

/// Stores `value` at the part of `variable` that `steps` lead to.
fn store_within(b: &mut Builder, variable: Value, steps: &[Inst], value: Value) {
    let is_in_struct = b.module.types.is_struct(b.ty(variable));
    let mut place = variable;
    for (position, step) in steps.iter().enumerate() {
        let whole = b.ty(place);
        match computed_index(step) {
            Some(index) if whole.is_vector() => return store_lane(b, place, index, value),
            Some(index) if whole.is_matrix() => {
                return store_column(b, place, index, &steps[position + 1..], value);
            }
            Some(_) if is_in_struct => {
                let array = b.load(place);
                let copy = b.var("copy", array);
                store_within(b, copy, &steps[position..], value);
                let array = b.load(copy);
                return b.store(place, array);
            }
            _ => {}
        }
        place = match step.op {
            Op::Element(_, index) => b.element_in_range(place, index),
            Op::Member(_, index) => b.part_place(place, index),
            _ => unreachable!("only buffers have views"),
        };
    }
    b.store(place, value);
}

fn store_lane(b: &mut Builder, vector: Value, index: Value, value: Value) {
    let lanes = b.ty(vector).lanes();
    let index = b.reinterpret(index, Scalar::U32);
    let positions = b.u32_vector(&[0, 1, 2, 3][..lanes as usize]);
    let is_chosen = b.binary(BinaryOp::Eq, index, positions);
    let (old, new) = (b.load(vector), b.splat(value, lanes));
    let mixed = b.select(old, new, is_chosen);
    b.store(vector, mixed);
}

/// Rewrites every column. `steps` lead on to one component, or are none.
fn store_column(b: &mut Builder, matrix: Value, index: Value, steps: &[Inst], mut value: Value) {
    if !steps.is_empty() {
        let column = b.element_in_range(matrix, index);
        let column = b.load(column);
        let copy = b.var("column", column);
        store_within(b, copy, steps, value);
        value = b.load(copy);
    }
    for position in 0..b.ty(matrix).columns() {
        let column = b.part_place(matrix, position);
        let (old, is_chosen) = (b.load(column), b.binary_with(BinaryOp::Eq, index, position));
        let new = b.select(old, value, is_chosen);
        b.store(column, new);
    }
}
