//! Holds each composite workgroup variable as flat arrays, one for each scalar or atomic type in it.
//!
//! Needs: no pointer parameters in the workgroup address space, and indices already clamped.
//! Leaves: the old variables unused. The new ones have no padding, so they take no more room.

use core::cell::RefCell;

use crate::hash::FxHashMap;
use crate::prelude::*;

use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::{AddressSpace, ArrayCount, BinaryOp, Scalar, Type, Types};

/// As much as Direct3D has. It bounds the scalars that one access of a struct is taken apart into.
const MOST_BYTES: u32 = 32_768;

#[derive(Default)]
pub(crate) struct FlatWorkgroup {
    /// The array for each variable and type of leaf.
    arrays: RefCell<FxHashMap<(GlobalId, Type), GlobalId>>,
    /// For a struct and a type of leaf, how many lie before each member, and then in all.
    leaves_before: RefCell<FxHashMap<(Type, Type), Vec<u32>>>,
}

impl FlatWorkgroup {
    pub fn new(module: &Module) -> Result<FlatWorkgroup, Error> {
        match module.entry.workgroup_storage_size {
            ..=MOST_BYTES => Ok(FlatWorkgroup::default()),
            size => Err(Error::limit(
                Span::NONE,
                format!("workgroup memory of {size} bytes is past the limit of {MOST_BYTES}"),
            )),
        }
    }

    /// How many of `leaf` a value of type `whole` holds.
    fn leaves_in(&self, types: &Types, whole: Type, leaf: Type) -> u32 {
        match (types.part_count(whole), types.element(whole)) {
            (Some(count), Some(element)) => count * self.leaves_in(types, element, leaf),
            (Some(members), None) => self.leaves_before(types, whole, leaf, members),
            (None, _) => u32::from(whole == leaf),
        }
    }

    fn leaves_before(&self, types: &Types, whole: Type, leaf: Type, member: u32) -> u32 {
        if !self.leaves_before.borrow().contains_key(&(whole, leaf)) {
            let mut sums = vec![0];
            for (index, member) in types.members(whole).iter().enumerate() {
                sums.push(sums[index] + self.leaves_in(types, member.ty, leaf));
            }
            self.leaves_before.borrow_mut().insert((whole, leaf), sums);
        }
        self.leaves_before.borrow()[&(whole, leaf)][member as usize]
    }

    /// The new place of a scalar or atomic.
    fn flat_place(&self, b: &mut Builder, mut place: Value) -> Value {
        let leaf = b.ty(place);
        let mut position = b.u32(0);
        while let (Some(op), Some(parent)) = (b.op(place), b.function.parent_place(place)) {
            let types = &b.module.types;
            let term = match op {
                Op::Member(_, index) => b.u32(self.leaves_before(types, b.ty(parent), leaf, index)),
                Op::Element(_, index) => {
                    let stride = self.leaves_in(types, b.ty(place), leaf);
                    let index = b.reinterpret(index, Scalar::U32);
                    b.binary_with(BinaryOp::Mul, index, stride)
                }
                _ => unreachable!("only buffers have views"),
            };
            position = b.binary(BinaryOp::Add, term, position);
            place = parent;
        }
        let variable = place.as_global().expect("workgroup places are never passed");
        let array = *self.arrays.borrow_mut().entry((variable, leaf)).or_insert_with(|| {
            let global = b.module[variable];
            let count = self.leaves_in(&b.module.types, global.ty, leaf);
            let ty = b.module.types.array(leaf, ArrayCount::Fixed(count));
            b.module.add_global(Global { ty, ..global })
        });
        b.element_in_range(array.into(), position)
    }

    fn load(&self, b: &mut Builder, place: Value) -> Value {
        let ty = b.ty(place);
        match b.module.types.part_count(ty) {
            None => {
                let place = self.flat_place(b, place);
                b.load(place)
            }
            Some(count) if b.module.types.is_array(ty) => {
                let array = b.add(Op::Var(Value::NONE), ty);
                for_each_element(b, count, [place, array], |b, [from, to]| {
                    let element = self.load(b, from);
                    b.store(to, element);
                });
                b.load(array)
            }
            Some(_) => b.construct_with(ty, |b, index| {
                let part = b.part_place(place, index);
                self.load(b, part)
            }),
        }
    }

    fn store(&self, b: &mut Builder, place: Value, value: Value) {
        let ty = b.ty(place);
        match b.module.types.part_count(ty) {
            None => {
                let place = self.flat_place(b, place);
                b.store(place, value);
            }
            Some(count) if b.module.types.is_array(ty) => {
                let array = b.var("elements", value);
                for_each_element(b, count, [array, place], |b, [from, to]| {
                    let element = b.load(from);
                    self.store(b, to, element);
                });
            }
            Some(count) => (0..count).for_each(|index| {
                let (place, part) = (b.part_place(place, index), b.extract(value, index));
                self.store(b, place, part);
            }),
        }
    }
}

/// Runs `body` on the elements of two arrays, pair by pair.
fn for_each_element(
    b: &mut Builder,
    count: u32,
    arrays: [Value; 2],
    body: impl FnOnce(&mut Builder, [Value; 2]),
) {
    let (start, end) = (b.u32(0), b.u32(count));
    b.for_range(start, end, 1, |b, index| {
        let elements = arrays.map(|array| b.element_in_range(array, index));
        body(b, elements);
    });
}

impl Rule for FlatWorkgroup {
    fn kinds(&self) -> &[Kind] {
        Kind::ACCESSES
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let place = b.function.accessed(inst.op)?;
        let root = b.root(place);
        if root.space != AddressSpace::Workgroup
            || b.module.types.part_count(b.ty(root.place)).is_none()
        {
            return None;
        }
        Some(match inst.op {
            Op::Store(_, value) => {
                self.store(b, place, value);
                Value::NONE
            }
            Op::Builtin(atomic, args) => {
                let mut args = b.operands(args);
                args[0] = self.flat_place(b, place);
                b.builtin(atomic, inst.ty, &args)
            }
            _ => self.load(b, place),
        })
    }
}
