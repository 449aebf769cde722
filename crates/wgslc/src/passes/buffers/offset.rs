//! Byte offsets, kept as sums so that what is known of them at compile time stays known.

use smallvec::SmallVec;

use crate::ir::{Builder, Op, Value};
use crate::lang::{BinaryOp, Scalar, Type};

/// `bytes` plus each index times its stride.
#[derive(Clone, Default)]
pub(super) struct Offset {
    terms: SmallVec<(Value, u32), 2>,
    bytes: u32,
}

impl Offset {
    /// Where `place` is within its root.
    pub fn of_place(b: &Builder, mut place: Value) -> Offset {
        let mut offset = Offset::default();
        while let (Some(op), Some(parent)) = (b.op(place), b.function.parent_place(place)) {
            offset.step(b, b.ty(parent), op);
            place = parent;
        }
        offset.terms.reverse();
        offset
    }

    /// Follows `op`, a `Member` or an `Element` of a place that holds `whole`.
    pub fn step(&mut self, b: &Builder, whole: Type, op: Op) {
        let types = &b.module.types;
        match op {
            Op::Member(_, index) => *self = self.plus(types.part_offset(whole, index)),
            Op::Element(_, index) => self.add(b, index, types.stride(whole)),
            _ => unreachable!("not a step into a place"),
        }
    }

    /// Adds `index`, an `i32` or a `u32`, times `stride`.
    pub fn add(&mut self, b: &Builder, index: Value, stride: u32) {
        match b.integer(index) {
            Some(index) => self.bytes = self.bytes.wrapping_add(stride.wrapping_mul(index as u32)),
            None => self.terms.push((index, stride)),
        }
    }

    pub fn with(&self, b: &Builder, index: Value, stride: u32) -> Offset {
        let mut sum = self.clone();
        sum.add(b, index, stride);
        sum
    }

    pub fn plus(&self, bytes: u32) -> Offset {
        Offset { terms: self.terms.clone(), bytes: self.bytes.wrapping_add(bytes) }
    }

    /// The largest power of two, up to `most`, that is known to divide the offset.
    pub fn alignment(&self, most: u32) -> u32 {
        let bits = self.terms.iter().fold(self.bytes | most, |bits, (_, stride)| bits | stride);
        1 << bits.trailing_zeros()
    }

    /// The offset divided by `unit`, a power of two, and rounded down.
    pub fn in_units(&self, b: &mut Builder, unit: u32) -> Value {
        let exact = self.terms.iter().fold(unit, |bits, (_, stride)| bits | stride);
        let exact = 1 << exact.trailing_zeros();
        let mut sum = None;
        for &(index, stride) in &self.terms {
            let mut term = b.reinterpret(index, Scalar::U32);
            if stride != exact {
                term = b.binary_with(BinaryOp::Mul, term, stride / exact);
            }
            sum = Some(sum.map_or(term, |sum| b.binary(BinaryOp::Add, sum, term)));
        }
        let sum = match (sum, self.bytes / exact) {
            (Some(sum), 0) => sum,
            (Some(sum), constant) => b.binary_with(BinaryOp::Add, sum, constant),
            (None, constant) => b.u32(constant),
        };
        // Shifts and masks, because FXC has miscompiled the same with `/` and `%`.
        match (unit / exact).ilog2() {
            0 => sum,
            shift => b.binary_with(BinaryOp::Shr, sum, shift),
        }
    }

    /// Which `unit` of an enclosing block of `block` bytes the offset falls in.
    pub fn within(&self, b: &mut Builder, block: u32, unit: u32) -> Value {
        if self.terms.iter().all(|(_, stride)| stride % block == 0) {
            return b.u32(self.bytes % block / unit);
        }
        let units = self.in_units(b, unit);
        b.binary_with(BinaryOp::And, units, block / unit - 1)
    }
}
