//! The values of builtins that reinterpret, pack and unpack bits.

use super::{FoldError, Folded, Folder, Real};
use crate::lang::{Const, Number, Scalar, Spelled, Type, f16_from_bits, f16_to_bits};

/// One component's share of a packed value, from the lowest bits up.
#[derive(Clone, Copy)]
struct Field {
    bits: u32,
    width: u32,
}

impl Field {
    fn of(packed: u128, width: u32, lane: u32) -> Field {
        Field { bits: (packed >> (lane * width)) as u32 & mask(width), width }
    }

    fn signed(self) -> i32 {
        let spare = 32 - self.width;
        (self.bits << spare) as i32 >> spare
    }
}

const fn mask(width: u32) -> u32 {
    u32::MAX >> (32 - width)
}

impl Folder<'_> {
    /// Joins the low `width` bits that `encode` gives for each component of `value`.
    fn join(
        &self,
        value: Const,
        width: u32,
        encode: impl Fn(Number) -> Folded<u32>,
    ) -> Folded<u128> {
        let mut lanes = (0..).zip(self.constants.lanes(value));
        lanes.try_fold(0, |packed, (lane, number)| {
            Ok(packed | u128::from(encode(number)? & mask(width)) << (lane * width))
        })
    }

    /// Packs a vector into a `u32`. `encode` is told the width of a field.
    fn pack(&mut self, value: Const, encode: impl Fn(Number, u32) -> Folded<u32>) -> Folded {
        let width = 32 / self.constants.ty(value).lanes();
        let packed = self.join(value, width, |number| encode(number, width))?;
        Ok(self.constants.scalar(Number::U32(packed as u32)))
    }

    fn unpack(
        &mut self,
        value: Const,
        ty: Type,
        decode: impl Fn(Field) -> Folded<Number>,
    ) -> Folded {
        let packed = self.lane(value, 0).word().into();
        self.vector(ty, |_, lane| decode(Field::of(packed, 32 / ty.lanes(), lane)))
    }
}

fn bits_of(number: Number) -> u32 {
    match number {
        Number::F32(value) => value.to_bits(),
        Number::F16(value) => f16_to_bits(value).into(),
        _ => number.word(),
    }
}

fn from_bits(scalar: Scalar, bits: u32) -> Folded<Number> {
    let number = match scalar {
        Scalar::F32 => {
            Some(f32::from_bits(bits)).filter(|value| value.is_finite()).map(Number::F32)
        }
        Scalar::F16 => f16_from_bits(bits as u16).map(Number::F16),
        Scalar::I32 => Some(Number::I32(bits as i32)),
        _ => Some(Number::U32(bits)),
    };
    number.ok_or_else(|| {
        FoldError::new(format_args!("the bits {bits:#x} are not a finite `{}`", scalar.name()))
    })
}

pub fn bitcast(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let from = folder.lane(args[0], 0).scalar();
    let to = ty.scalar().expect("the result is a scalar or a vector");
    let packed = folder.join(args[0], 8 * from.size(), |number| Ok(bits_of(number)))?;
    folder.vector(ty, |_, lane| from_bits(to, Field::of(packed, 8 * to.size(), lane).bits))
}

/// `number`, held between `low` and one, in steps of `1 / steps`.
fn quantize(number: Number, low: f64, steps: u32) -> u32 {
    libm::floor(0.5 + f64::from(steps) * Real::of(number).value.clamp(low, 1.0)) as i32 as u32
}

pub fn pack_snorm(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    folder.pack(args[0], |number, width| Ok(quantize(number, -1.0, mask(width - 1))))
}

pub fn pack_unorm(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    folder.pack(args[0], |number, width| Ok(quantize(number, 0.0, mask(width))))
}

pub fn pack_halves(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    folder.pack(args[0], |number, _| number.convert(Scalar::F16).map(bits_of))
}

pub fn pack_bytes(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    folder.pack(args[0], |number, _| Ok(number.word()))
}

pub fn pack_clamped_bytes(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    folder.pack(args[0], |number, _| match number {
        Number::I32(value) => Ok(value.clamp(-128, 127) as u32),
        _ => Ok(number.word().min(255)),
    })
}

pub fn unpack_snorm(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    folder.unpack(args[0], ty, |field| {
        Ok(Number::F32((field.signed() as f32 / mask(field.width - 1) as f32).max(-1.0)))
    })
}

pub fn unpack_unorm(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    folder
        .unpack(args[0], ty, |field| Ok(Number::F32(field.bits as f32 / mask(field.width) as f32)))
}

pub fn unpack_halves(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    folder.unpack(args[0], ty, |field| from_bits(Scalar::F16, field.bits)?.convert(Scalar::F32))
}

pub fn unpack_bytes(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let is_signed = ty.has_scalar(Scalar::I32);
    folder.unpack(args[0], ty, |field| {
        Ok(if is_signed { Number::I32(field.signed()) } else { Number::U32(field.bits) })
    })
}

pub fn dot4(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let a = unpack_bytes(folder, &args[..1], ty.with_lanes(4))?;
    let b = unpack_bytes(folder, &args[1..], ty.with_lanes(4))?;
    super::geometry::dot(folder, &[a, b], ty)
}
