//! Loads and stores of any type, as accesses of scalars and vectors at offsets.
//!
//! Padding is neither read nor written. Structs and arrays move through one helper function for
//! each type and buffer, so the code grows with the number of types and not with their size.

use super::offset::Offset;
use crate::ir::{Builder, GlobalId, Inst, Op, Value};
use crate::lang::{ArrayCount, BinaryOp, Builtin, Contents, Scalar, Type, Types};

/// Larger arrays are copied by a loop.
const MOST_UNROLLED_BYTES: u32 = 256;

/// What a flat buffer is made of. The discriminant is its size in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    /// A `buffer`, in which a `bufferView` reaches any scalar, vector or atomic.
    Byte = 1,
    /// An array of `f16`.
    Half = 2,
    /// An array of `u32`. An `f16` in it can only be read.
    Word = 4,
    /// An array of `vec4<u32>`, which can only be read.
    Vector = 16,
}

impl Unit {
    fn ty(self) -> Type {
        match self {
            Unit::Half => Type::F16,
            Unit::Vector => Type::vector(Scalar::U32, 4),
            Unit::Byte | Unit::Word => Type::U32,
        }
    }

    /// The flat type that holds `whole`.
    pub fn holding(self, types: &mut Types, whole: Type) -> Type {
        if self == Unit::Byte {
            return types.buffer(ArrayCount::Runtime);
        }
        let count = match types.contains(whole, Contents::RUNTIME_SIZE) {
            true => ArrayCount::Runtime,
            false => ArrayCount::Fixed(types.layout(whole).size.div_ceil(self as u32)),
        };
        types.array(self.ty(), count)
    }
}

/// A global that is, or is about to become, a flat buffer.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub global: GlobalId,
    pub unit: Unit,
    /// Whether accesses have been kept in bounds already.
    pub is_guarded: bool,
}

impl Memory {
    pub fn load(self, b: &mut Builder, at: &Offset, ty: Type) -> Value {
        if ty.is_scalar_or_vector() {
            return self.load_lanes(b, at, ty);
        }
        if ty.is_matrix() {
            return self.load_parts(b, at, ty);
        }
        let (scale, scaled, variant) = self.argument(b, at);
        b.call_helper(("load", ty, variant), ty, [("offset", scaled)], |b, [scaled]| {
            let at = Offset::default().with(b, scaled, scale);
            self.load_parts(b, &at, ty)
        })
    }

    pub fn store(self, b: &mut Builder, at: &Offset, value: Value) {
        let ty = b.ty(value);
        if ty.is_scalar_or_vector() {
            return self.store_lanes(b, at, value);
        }
        if ty.is_matrix() {
            return self.store_parts(b, at, value);
        }
        let (scale, scaled, variant) = self.argument(b, at);
        let args = [("offset", scaled), ("value", value)];
        b.call_helper(("store", ty, variant), Type::VOID, args, |b, [scaled, value]| {
            let at = Offset::default().with(b, scaled, scale);
            self.store_parts(b, &at, value);
            Value::NONE
        });
    }

    /// Passes an offset in the largest units that keep it exact, so that the helper knows how it is
    /// aligned. Gives the unit, the argument, and what tells this helper from others.
    fn argument(self, b: &mut Builder, at: &Offset) -> (u32, Value, u64) {
        let scale = at.alignment(self.unit as u32);
        (scale, at.in_units(b, scale), u64::from(self.global.0) << 32 | u64::from(scale))
    }

    fn load_parts(self, b: &mut Builder, at: &Offset, ty: Type) -> Value {
        let Some((count, stride)) = long_array(b, ty) else {
            return b.construct_with(ty, |b, index| {
                let types = &b.module.types;
                self.load(b, &at.plus(types.part_offset(ty, index)), types.part(ty, index))
            });
        };
        let array = b.add(Op::Var(Value::NONE), ty);
        b.for_range(b.zero(Type::U32), count, 1, |b, index| {
            let place = b.element_in_range(array, index);
            let element = self.load(b, &at.with(b, index, stride), b.ty(place));
            b.store(place, element);
        });
        b.load(array)
    }

    fn store_parts(self, b: &mut Builder, at: &Offset, value: Value) {
        let ty = b.ty(value);
        let Some((count, stride)) = long_array(b, ty) else {
            for index in 0..b.module.types.part_count(ty).unwrap_or(0) {
                let part = b.extract(value, index);
                self.store(b, &at.plus(b.module.types.part_offset(ty, index)), part);
            }
            return;
        };
        let array = b.var("elements", value);
        b.for_range(b.zero(Type::U32), count, 1, |b, index| {
            let place = b.element_in_range(array, index);
            let element = b.load(place);
            self.store(b, &at.with(b, index, stride), element);
        });
    }

    /// The place of the unit that `at` falls in; for bytes, of the `ty` that starts there.
    pub fn place(self, b: &mut Builder, at: &Offset, ty: Type) -> Value {
        let buffer = Value::from(self.global);
        let index = at.in_units(b, self.unit as u32);
        match self.unit {
            Unit::Byte => b.builtin(Builtin::BufferView, ty, &[buffer, index]),
            unit if self.is_guarded => {
                // Folding would clamp a constant index to the type that the global still has.
                let mut element = Inst::new(Op::Element(buffer, index), unit.ty(), b.span);
                element.proved = true;
                b.push_verbatim(element)
            }
            unit => b.add(Op::Element(buffer, index), unit.ty()),
        }
    }

    fn load_lanes(self, b: &mut Builder, at: &Offset, ty: Type) -> Value {
        let load_unit = |b: &mut Builder, at: &Offset| {
            let place = self.place(b, at, ty);
            b.load(place)
        };
        let is_half = ty.has_scalar(Scalar::F16);
        match self.unit {
            Unit::Byte => load_unit(b, at),
            Unit::Half if !is_half => b.construct_with(ty, |b, lane| {
                let halves = self.load_lanes(b, &at.plus(4 * lane), Type::vector(Scalar::F16, 2));
                b.bitcast(halves, ty.lane())
            }),
            Unit::Word | Unit::Vector if is_half => self.load_halves_of_words(b, at, ty.lanes()),
            Unit::Half | Unit::Word => {
                let units = b.construct_with(self.unit.ty().with_lanes(ty.lanes()), |b, lane| {
                    load_unit(b, &at.plus(self.unit as u32 * lane))
                });
                b.bitcast(units, ty)
            }
            Unit::Vector => {
                let row = load_unit(b, at);
                let words = pick_words(b, row, at, ty.lanes());
                b.bitcast(words, ty)
            }
        }
    }

    fn load_halves_of_words(self, b: &mut Builder, at: &Offset, lanes: u32) -> Value {
        let count = lanes.div_ceil(2);
        let words = self.load_lanes(b, at, Type::vector(Scalar::U32, count));
        let halves = b.bitcast(words, Type::vector(Scalar::F16, 2 * count));
        if lanes > 1 {
            return b.truncate(halves, lanes);
        }
        let half = at.within(b, 4, 2);
        b.add_proved(Op::Index(halves, half), Type::F16)
    }

    fn store_lanes(self, b: &mut Builder, at: &Offset, value: Value) {
        let ty = b.ty(value);
        if self.unit == Unit::Byte || ty == self.unit.ty() {
            let place = self.place(b, at, ty);
            return b.store(place, value);
        }
        if ty.is_vector() {
            return self.store_parts(b, at, value);
        }
        let units = b.bitcast(value, self.unit.ty().with_lanes(4 / self.unit as u32));
        self.store_lanes(b, at, units);
    }
}

/// The count and stride of an array that is too large to copy without a loop.
fn long_array(b: &mut Builder, ty: Type) -> Option<(Value, u32)> {
    let types = &b.module.types;
    let is_long = types.is_array(ty) && types.layout(ty).size > MOST_UNROLLED_BYTES;
    let (count, stride) = (types.part_count(ty).filter(|_| is_long)?, types.stride(ty));
    Some((b.u32(count), stride))
}

/// The `count` words at `at` within `row`. Alignment keeps them from straddling two rows.
fn pick_words(b: &mut Builder, row: Value, at: &Offset, count: u32) -> Value {
    match count {
        1 => {
            let word = at.within(b, 16, 4);
            b.add_proved(Op::Index(row, word), Type::U32)
        }
        2 => {
            let pair = at.within(b, 16, 8);
            if let Some(pair) = b.integer(pair) {
                return b.swizzle(row, &[2 * pair as u32, 2 * pair as u32 + 1]);
            }
            let is_high = b.binary_with(BinaryOp::Eq, pair, 1);
            let (low, high) = (b.swizzle(row, &[0, 1]), b.swizzle(row, &[2, 3]));
            b.select(low, high, is_high)
        }
        _ => b.truncate(row, count),
    }
}
