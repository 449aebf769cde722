//! Rewrites the stores at computed indices that FXC cannot address.
//!
//! Leaves, in function and private variables: no computed index into a vector or matrix on the way
//! to a store or a written argument, and none into an array that is within a struct variable.

use smallvec::SmallVec;

use crate::ir::{Builder, FunctionId, Global, Inst, Kind, List, Op, Rewrite, Value};
use crate::lang::{AddressSpace, BinaryOp, Scalar};
use crate::prelude::*;

pub(crate) const STORE_AT_FIXED_INDICES: Rewrite =
    Rewrite { on: &[Kind::STORE, Kind::OWN_STORE, Kind::CALL], with: rewrite };

/// The way to a place from its variable.
struct Path {
    variable: Value,
    steps: SmallVec<Inst, 8>,
}

/// Leaves no store to a computed component of a bool vector, which Intel's Metal drivers get wrong.
pub(crate) const SELECT_IN_BOOL_VECTORS: Rewrite =
    Rewrite { on: &[Kind::STORE, Kind::OWN_STORE], with: select_in_bool_vector };

fn select_in_bool_vector(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Store(place, value) = inst.op else { return None };
    let (vector, index) =
        (b.function.parent_place(place)?, computed_index(b.function.inst(place)?)?);
    (b.ty(vector).is_vector() && b.ty(vector).has_scalar(Scalar::Bool)).then(|| {
        store_lane(b, vector, index, value);
        Value::NONE
    })
}

fn rewrite(b: &mut Builder, inst: Inst) -> Option<Value> {
    match inst.op {
        Op::Store(place, value) => {
            let Path { variable, steps } = unaddressable(b, place)?;
            store_within(b, variable, &steps, value);
            Some(Value::NONE)
        }
        Op::Call(callee, args) => call_with_copies(b, callee, args),
        _ => None,
    }
}

/// The path of a place, if FXC cannot store to it.
fn unaddressable(b: &Builder, place: Value) -> Option<Path> {
    let mut path = Path { variable: place, steps: SmallVec::new() };
    let (mut has_computed_index, mut has_computed_lane) = (false, false);
    while let Some(parent) = b.function.parent_place(path.variable) {
        let step = *b.function.inst(path.variable)?;
        if computed_index(&step).is_some() {
            has_computed_index = true;
            has_computed_lane |= b.ty(parent).scalar().is_some();
        }
        path.steps.push(step);
        path.variable = parent;
    }
    path.steps.reverse();
    let is_in_struct = has_computed_index && b.module.types.is_struct(b.ty(path.variable));
    let is_own = b.root(path.variable).space.is_per_invocation();
    (is_own && (has_computed_lane || is_in_struct)).then_some(path)
}

/// An `inout` argument is stored to when the callee returns, so the callee gets a copy.
fn call_with_copies(b: &mut Builder, callee: FunctionId, args: List) -> Option<Value> {
    let mut args = b.operands(args);
    let mut copies = Vec::new();
    for (position, arg) in args.iter_mut().enumerate() {
        if b.module[callee].insts[position].op.is_writable_pointer()
            && let Some(path) = unaddressable(b, *arg)
        {
            *arg = copy_in_same_space(b, *arg);
            copies.push((*arg, path));
        }
    }
    let result = (!copies.is_empty()).then(|| b.call(callee, &args))?;
    for (copy, Path { variable, steps }) in copies {
        let value = b.load(copy);
        store_within(b, variable, &steps, value);
    }
    Some(result)
}

fn copy_in_same_space(b: &mut Builder, place: Value) -> Value {
    let value = b.load(place);
    if b.root(place).space == AddressSpace::Function {
        return b.var("argument", value);
    }
    let copy = Global::new(b.module.names.generate("argument"), AddressSpace::Private, b.ty(place));
    let copy = b.module.add_global(copy).into();
    b.store(copy, value);
    copy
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
