//! Constant values, as ids that compare in one instruction.
//!
//! Zero values and small integers are encoded in the id itself. All others are interned in
//! [`Constants`], where a composite whose parts are all equal takes the room of one part.

use alloc::sync::Arc;
use core::num::NonZeroU32;

use hashbrown::HashTable;

use super::{Scalar, Type, Types};
use crate::hash::seeded;
use crate::prelude::*;

/// The value of a scalar constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Bool(bool),
    I32(i32),
    U32(u32),
    F32(f32),
    /// Held as the `f32` of equal value.
    F16(f32),
    AbstractInt(i64),
    AbstractFloat(f64),
}

impl Number {
    pub const fn scalar(self) -> Scalar {
        match self {
            Self::Bool(_) => Scalar::Bool,
            Self::I32(_) => Scalar::I32,
            Self::U32(_) => Scalar::U32,
            Self::F32(_) => Scalar::F32,
            Self::F16(_) => Scalar::F16,
            Self::AbstractInt(_) => Scalar::AbstractInt,
            Self::AbstractFloat(_) => Scalar::AbstractFloat,
        }
    }

    /// The value of an integer of any type.
    pub const fn as_integer(self) -> Option<i64> {
        match self {
            Self::I32(value) => Some(value as i64),
            Self::U32(value) => Some(value as i64),
            Self::AbstractInt(value) => Some(value),
            _ => None,
        }
    }

    /// The value of a float of any type.
    pub const fn as_float(self) -> Option<f64> {
        match self {
            Self::F32(value) | Self::F16(value) => Some(value as f64),
            Self::AbstractFloat(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    const fn to_bits(self) -> u64 {
        match self {
            Self::Bool(value) => value as u64,
            Self::I32(value) => value as u32 as u64,
            Self::U32(value) => value as u64,
            Self::F32(value) | Self::F16(value) => value.to_bits() as u64,
            Self::AbstractInt(value) => value as u64,
            Self::AbstractFloat(value) => value.to_bits(),
        }
    }

    #[inline]
    const fn from_bits(scalar: Scalar, bits: u64) -> Number {
        match scalar {
            Scalar::Bool => Self::Bool(bits != 0),
            Scalar::I32 => Self::I32(bits as i32),
            Scalar::U32 => Self::U32(bits as u32),
            Scalar::F32 => Self::F32(f32::from_bits(bits as u32)),
            Scalar::F16 => Self::F16(f32::from_bits(bits as u32)),
            Scalar::AbstractInt => Self::AbstractInt(bits as i64),
            Scalar::AbstractFloat => Self::AbstractFloat(f64::from_bits(bits)),
        }
    }
}

/// A constant of any constructible type. Constants of equal type and bits have equal ids.
///
/// Bit 30 marks a zero value, with its type below. Bit 29 marks a small scalar, with its
/// [`Scalar`] in bits 0-2 and its bits above them. Bit 31 is always set, as in the IR's
/// operands, so an `Option` of one takes no more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Const(NonZeroU32);

const MARK: u32 = 1 << 31;
const ZERO: u32 = 1 << 30;
const SMALL: u32 = 1 << 29;
const SMALL_LIMIT: u64 = 1 << 26;

impl Const {
    pub const FALSE: Const = Const::zero(Type::BOOL);
    pub const TRUE: Const = Const::small(Scalar::Bool, 1);

    pub const fn zero(ty: Type) -> Const {
        Const::from_bits(ZERO | ty.0)
    }

    const fn small(scalar: Scalar, bits: u64) -> Const {
        Const::from_bits(SMALL | (bits as u32) << 3 | scalar as u32)
    }

    /// Whether all bits are zero, which those of `-0.0` are not.
    pub const fn is_zero(self) -> bool {
        self.to_bits() & ZERO != 0
    }

    /// Without bit 31.
    pub const fn to_bits(self) -> u32 {
        self.0.get() & !MARK
    }

    pub const fn from_bits(bits: u32) -> Const {
        Const(NonZeroU32::new(bits | MARK).expect("a bit is set"))
    }
}

/// What a [`Const`] stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ConstKind<'a> {
    Scalar(Number),
    /// The zero value of a composite type.
    Zero,
    /// A composite whose parts all have this value, which is not zero.
    Splat(Const),
    /// A composite with parts that differ.
    Composite(&'a [Const]),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    ty: Type,
    /// The number of parts that are stored: none for a scalar, one for a splat.
    len: u32,
    /// The bits of a scalar, or where the parts start in [`Constants::parts`].
    payload: u64,
}

impl Entry {
    fn parts(self, pool: &[Const]) -> &[Const] {
        if self.len == 0 { &[] } else { &pool[self.payload as usize..][..self.len as usize] }
    }

    /// What tells one entry from another.
    fn key(self, pool: &[Const]) -> Key<'_> {
        (self.ty, if self.len == 0 { self.payload } else { 0 }, self.parts(pool))
    }
}

type Key<'a> = (Type, u64, &'a [Const]);

/// The table of constants that an id cannot hold.
///
/// The table of one compilation extends the checked shader's, which it shares and never copies.
#[derive(Debug, Default)]
pub(crate) struct Constants {
    base: Option<Arc<Constants>>,
    /// The id of `entries[0]`.
    first: u32,
    expected: u32,
    entries: Vec<Entry>,
    parts: Vec<Const>,
    /// Indices of `entries`.
    interned: HashTable<u32>,
}

impl Constants {
    /// An empty table that makes room for about this many constants when it gets its first.
    pub fn expecting(count: usize) -> Constants {
        Constants { expected: count as u32, ..Constants::default() }
    }

    #[cold]
    fn make_room(&mut self) {
        let count = (self.expected as usize).max(14);
        self.entries = Vec::with_capacity(count);
        self.parts = Vec::with_capacity(count);
        self.interned = HashTable::with_capacity(count);
    }

    /// A table that holds all of `base`, which must not itself extend another.
    pub fn extending(base: Arc<Constants>) -> Constants {
        debug_assert!(base.base.is_none());
        Constants { first: base.entries.len() as u32, base: Some(base), ..Constants::default() }
    }

    #[inline]
    fn entry(&self, constant: Const) -> (&Constants, Entry) {
        if constant.is_zero() {
            return (self, Entry { ty: Type(constant.to_bits() & !ZERO), len: 0, payload: 0 });
        }
        if constant.to_bits() & SMALL != 0 {
            let payload = u64::from((constant.to_bits() & !SMALL) >> 3);
            return (self, Entry { ty: Type(constant.to_bits() & 7), len: 0, payload });
        }
        let table = match &self.base {
            Some(base) if constant.to_bits() < self.first => base,
            _ => self,
        };
        (table, table.entries[(constant.to_bits() - table.first) as usize])
    }

    #[inline]
    pub fn ty(&self, constant: Const) -> Type {
        self.entry(constant).1.ty
    }

    #[inline]
    pub fn kind(&self, constant: Const) -> ConstKind<'_> {
        let (table, entry) = self.entry(constant);
        match (entry.parts(&table.parts), Scalar::from_code(entry.ty.0)) {
            (_, Some(scalar)) => ConstKind::Scalar(Number::from_bits(scalar, entry.payload)),
            ([], None) => ConstKind::Zero,
            (&[part], None) => ConstKind::Splat(part),
            (parts, None) => ConstKind::Composite(parts),
        }
    }

    /// The value of a scalar constant.
    #[inline]
    pub fn number(&self, constant: Const) -> Option<Number> {
        let (_, entry) = self.entry(constant);
        Scalar::from_code(entry.ty.0).map(|scalar| Number::from_bits(scalar, entry.payload))
    }

    /// The value of a scalar integer constant of any type.
    #[inline]
    pub fn integer(&self, constant: Const) -> Option<i64> {
        self.number(constant)?.as_integer()
    }

    /// The component, column, element or member at `index`. Every part of a scalar is the scalar.
    #[inline]
    pub fn part(&self, types: &Types, constant: Const, index: u32) -> Const {
        match self.kind(constant) {
            ConstKind::Scalar(_) => constant,
            ConstKind::Zero => Const::zero(types.part(self.ty(constant), index)),
            ConstKind::Splat(part) => part,
            ConstKind::Composite(parts) => parts[index as usize],
        }
    }

    /// The components of a scalar or vector constant.
    pub fn lanes(&self, constant: Const) -> impl Iterator<Item = Number> + '_ {
        let (ty, kind) = (self.ty(constant), self.kind(constant));
        (0..ty.lanes() as usize).filter_map(move |lane| match kind {
            ConstKind::Scalar(number) => Some(number),
            ConstKind::Zero => self.number(Const::zero(ty.lane())),
            ConstKind::Splat(part) => self.number(part),
            ConstKind::Composite(parts) => self.number(parts[lane]),
        })
    }

    #[inline]
    pub fn scalar(&mut self, number: Number) -> Const {
        let scalar = number.scalar();
        match number.to_bits() {
            0 => Const::zero(Type::of(scalar)),
            bits @ ..SMALL_LIMIT => Const::small(scalar, bits),
            bits => self.intern((Type::of(scalar), bits, &[])),
        }
    }

    /// A composite whose parts all equal `part`; if `ty` is a scalar, `part` itself.
    pub fn splat(&mut self, ty: Type, part: Const) -> Const {
        if ty.is_scalar() {
            part
        } else if part.is_zero() {
            Const::zero(ty)
        } else {
            self.intern((ty, 0, &[part]))
        }
    }

    /// A composite, from one constant for each component, column, element or member.
    pub fn composite(&mut self, ty: Type, parts: &[Const]) -> Const {
        if parts.iter().all(|part| part.is_zero()) {
            Const::zero(ty)
        } else if parts.iter().all(|&part| part == parts[0]) {
            self.splat(ty, parts[0])
        } else {
            self.intern((ty, 0, parts))
        }
    }

    fn find(&self, hash: u64, key: Key) -> Option<Const> {
        let index = self
            .interned
            .find(hash, |&index| self.entries[index as usize].key(&self.parts) == key)?;
        Some(Const::from_bits(self.first + index))
    }

    fn intern(&mut self, key @ (ty, bits, parts): Key) -> Const {
        let hash = seeded(key);
        let inherited = self.base.as_ref().and_then(|base| base.find(hash, key));
        if let Some(constant) = inherited.or_else(|| self.find(hash, key)) {
            return constant;
        }
        if self.entries.is_empty() {
            self.make_room();
        }
        let index = self.entries.len() as u32;
        let payload = if parts.is_empty() { bits } else { self.parts.len() as u64 };
        self.entries.push(Entry { ty, len: parts.len() as u32, payload });
        self.parts.extend_from_slice(parts);
        let Constants { interned, entries, parts, .. } = self;
        let rehash = |&index: &u32| seeded(entries[index as usize].key(parts));
        interned.insert_unique(hash, index, rehash);
        Const::from_bits(self.first + index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_back_on_both_sides_of_the_small_limit() {
        let mut constants = Constants::default();
        let limit = SMALL_LIMIT as u32;
        for number in
            [Number::U32(limit - 1), Number::U32(limit), Number::I32(-1), Number::F16(0.5)]
        {
            let constant = constants.scalar(number);
            assert_eq!(constants.number(constant), Some(number));
        }
    }

    #[test]
    fn negative_zero_is_not_the_zero_value() {
        assert!(!Constants::default().scalar(Number::F32(-0.0)).is_zero());
    }

    #[test]
    fn an_extending_table_reuses_the_ids_of_its_base() {
        let ty = Type::vector(Scalar::F32, 2);
        let mut base = Constants::default();
        let half = base.scalar(Number::F32(0.5));
        let halves = base.splat(ty, half);
        let mut extended = Constants::extending(Arc::new(base));
        assert_eq!(extended.composite(ty, &[half, half]), halves);
        let mixed = extended.composite(ty, &[half, Const::zero(Type::F32)]);
        assert!(extended.lanes(mixed).eq([Number::F32(0.5), Number::F32(0.0)]));
    }
}
