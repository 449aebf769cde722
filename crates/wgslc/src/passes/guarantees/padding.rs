//! Keeps a store from writing the padding of a storage buffer (WGSL, "Memory Locations").
//!
//! A value with padding is stored piece by piece: in line if the pieces are few, and otherwise by
//! one function for each type, so that the code grows with the types and not with their size.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::{AddressSpace, Contents, Type, Types};

const MOST_INLINE_PIECES: u32 = 16;

/// Leaves no store to a storage buffer of a type with padding.
///
/// The functions that it adds take a pointer: a target that cannot pass one specialises afterwards.
pub(crate) const PRESERVE_PADDING: Rewrite = Rewrite { on: &[Kind::STORE], with: preserve_padding };

fn preserve_padding(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Store(place, value) = inst.op else { return None };
    let is_padded = b.module.types.contains(b.ty(value), Contents::PADDING);
    (is_padded && b.root(place).space == AddressSpace::Storage).then(|| {
        store(b, place, value);
        Value::NONE
    })
}

fn store(b: &mut Builder, place: Value, value: Value) {
    let ty = b.ty(value);
    if !b.module.types.contains(ty, Contents::PADDING) {
        b.store(place, value);
    } else if spend_pieces(&b.module.types, ty, MOST_INLINE_PIECES).is_some() {
        store_each_part(b, place, value);
    } else {
        let (key, args) = (("store_pieces", ty, 0), [("target", place), ("value", value)]);
        b.call_helper(key, Type::VOID, args, |b, [place, value]| {
            if b.module.types.is_array(ty) {
                store_in_loop(b, place, value);
            } else {
                store_each_part(b, place, value);
            }
            Value::NONE
        });
    }
}

/// What is left of `budget` after one for each store that `ty` takes, if it suffices.
fn spend_pieces(types: &Types, ty: Type, budget: u32) -> Option<u32> {
    if !types.contains(ty, Contents::PADDING) {
        return budget.checked_sub(1);
    }
    (0..types.part_count(ty)?)
        .try_fold(budget, |budget, index| spend_pieces(types, types.part(ty, index), budget))
}

fn store_each_part(b: &mut Builder, place: Value, value: Value) {
    for index in 0..b.module.types.part_count(b.ty(value)).unwrap_or(0) {
        let (place, part) = (b.part_place(place, index), b.extract(value, index));
        store(b, place, part);
    }
}

fn store_in_loop(b: &mut Builder, place: Value, array: Value) {
    let ty = b.ty(array);
    let (count, element) = (b.module.types.part_count(ty).unwrap_or(0), b.module.types.part(ty, 0));
    let (start, end) = (b.u32(0), b.u32(count));
    b.for_range(start, end, 1, |b, index| {
        let place = b.element_in_range(place, index);
        let part = b.add_proved(Op::Index(array, index), element);
        store(b, place, part);
    });
}
