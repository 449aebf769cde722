//! Constants.

use spirv::Op;

use super::{Declarations, Form, Words};
use crate::lang::{Const, ConstKind, Number, Scalar, Type, f16_to_bits};
use crate::tables::filled;
use crate::targets::spirv::limits::WORDS;
use crate::targets::spirv::section::Id;

impl Declarations<'_> {
    #[inline]
    pub fn constant(&mut self, constant: Const) -> Id {
        match self.constants.get(&constant) {
            Some(&id) => id,
            None => self.declare_constant(constant),
        }
    }

    /// A `u32` that the IR may not have: an index, a count or a scope.
    #[inline]
    pub fn u32(&mut self, value: u32) -> Id {
        match self.small_numbers.get(value as usize) {
            Some(&id) if id != 0 => id,
            _ => self.declare_u32(value),
        }
    }

    pub fn zero_in(&mut self, ty: Type, form: Form) -> Id {
        let ty = self.type_in(ty, form);
        self.intern(Op::ConstantNull, &[ty])
    }

    /// A scalar or vector with 1 in each lane.
    pub fn one(&mut self, ty: Type) -> Id {
        let bits = match ty.scalar() {
            Some(Scalar::F32) => 1_f32.to_bits(),
            Some(Scalar::F16) => f16_to_bits(1.0).into(),
            _ => 1,
        };
        let lane_type = self.ty(ty.lane());
        let lane = self.intern(Op::Constant, &[lane_type, bits]);
        if ty.is_scalar() {
            return lane;
        }
        let operands = [self.ty(ty), lane, lane, lane, lane];
        self.intern(Op::ConstantComposite, &operands[..=ty.lanes() as usize])
    }

    #[cold]
    fn declare_u32(&mut self, value: u32) -> Id {
        let ty = self.ty(Type::U32);
        if value as usize >= self.small_numbers.len() {
            return self.intern(Op::Constant, &[ty, value]);
        }
        let id = self.define_value(Op::Constant, ty, &[value]);
        self.small_numbers[value as usize] = id;
        id
    }

    #[cold]
    fn declare_constant(&mut self, constant: Const) -> Id {
        let module = self.module;
        let ty = module.constants.ty(constant);
        let type_id = self.ty(ty);
        let id = match module.constants.kind(constant) {
            ConstKind::Scalar(number) => self.declare_number(type_id, number),
            ConstKind::Zero => self.define_value(Op::ConstantNull, type_id, &[]),
            ConstKind::Splat(part) => {
                // More than fits is enough to have the module refused.
                let count = (module.types.part_count(ty).unwrap_or(0) as usize).min(WORDS.most);
                let parts: Words = filled(self.constant(part), count);
                self.define_value(Op::ConstantComposite, type_id, &parts)
            }
            ConstKind::Composite(parts) => {
                let parts: Words = parts.iter().map(|&part| self.constant(part)).collect();
                self.define_value(Op::ConstantComposite, type_id, &parts)
            }
        };
        self.constants.insert(constant, id);
        id
    }

    fn declare_number(&mut self, ty: Id, number: Number) -> Id {
        let bits = match number {
            Number::Bool(true) => return self.define_value(Op::ConstantTrue, ty, &[]),
            Number::Bool(false) => return self.define_value(Op::ConstantFalse, ty, &[]),
            Number::U32(value) if (value as usize) < self.small_numbers.len() => {
                return self.u32(value);
            }
            Number::U32(value) => value,
            Number::I32(value) => value.cast_unsigned(),
            Number::F32(value) => value.to_bits(),
            Number::F16(value) => f16_to_bits(value).into(),
            Number::AbstractInt(_) | Number::AbstractFloat(_) => {
                unreachable!("the IR has no abstract numbers")
            }
        };
        self.define_value(Op::Constant, ty, &[bits])
    }
}
