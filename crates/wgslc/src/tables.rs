//! Helpers for the vectors that all phases keep their data in.

use smallvec::SmallVec;

use crate::prelude::*;

/// A side table that is seldom long, and so mostly costs no allocation.
pub(crate) type Short<T> = SmallVec<T, 32>;

/// A table of `length` times `value`, with no room to spare.
#[inline]
pub(crate) fn filled<T: Clone, const N: usize>(value: T, length: usize) -> SmallVec<T, N> {
    let mut table = SmallVec::with_capacity(length);
    table.resize(length, value);
    table
}

/// A set of the numbers below a bound.
#[derive(Debug)]
pub(crate) struct BitSet(SmallVec<u64, 8>);

impl BitSet {
    pub fn below(bound: usize) -> BitSet {
        BitSet(filled(0, bound.div_ceil(64)))
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }
}

/// Gives back the room that a finished vector has left, if that is enough to be worth a call.
#[inline]
pub(crate) fn trim<T>(vector: &mut Vec<T>) {
    const WORTHWHILE_BYTES: usize = 8 << 10;
    if (vector.capacity() - vector.len()) * size_of::<T>() > WORTHWHILE_BYTES {
        vector.shrink_to_fit();
    }
}
