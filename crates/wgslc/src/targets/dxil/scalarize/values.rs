//! Constants, operators, conversions and composites.

use super::survey::Usage;
use super::{Item, Run, Scalarizer, lane_type};
use crate::ir::Value;
use crate::lang::{BinaryOp, Const, Number, Scalar, Type, UnaryOp, f16_to_bits};
use crate::targets::dxil::ssa::{Binary, Cast, Intrinsic, Predicate, Ty, Val, Writer};

pub(super) fn bits_of(number: Number) -> u32 {
    match number {
        Number::Bool(value) => value.into(),
        Number::I32(value) => value as u32,
        Number::U32(value) => value,
        Number::F32(value) => value.to_bits(),
        Number::F16(value) => f16_to_bits(value).into(),
        Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("the IR is concrete"),
    }
}

/// Of three forms of an operation, the one for the components of `ty`.
pub(super) fn by_type<T>(ty: Type, [float, signed, unsigned]: [T; 3]) -> T {
    match ty.scalar() {
        Some(Scalar::F32 | Scalar::F16) => float,
        Some(Scalar::I32) => signed,
        _ => unsigned,
    }
}

/// Converts one component of a `from` to the type `to`.
pub(super) fn convert(w: &mut Writer, value: Val, from: Type, to: Type) -> Val {
    let cast = match (w.ty(value), lane_type(to)) {
        (_, Ty::I1) => {
            return w.compare_with(
                by_type(from, [Predicate::FNe, Predicate::Ne, Predicate::Ne]),
                value,
                0,
            );
        }
        (Ty::F32, Ty::F16) => Cast::NarrowFloat,
        (Ty::F16, Ty::F32) => Cast::WidenFloat,
        (Ty::F16 | Ty::F32, _) if to.has_scalar(Scalar::I32) => Cast::FloatToSigned,
        (Ty::F16 | Ty::F32, _) => Cast::FloatToUnsigned,
        (_, Ty::I32) => Cast::ZeroExtend,
        _ if from.has_scalar(Scalar::I32) => Cast::SignedToFloat,
        _ => Cast::UnsignedToFloat,
    };
    w.cast(cast, value, lane_type(to))
}

/// Two values of 16 bits, each held in an `i32`, as one word.
pub(super) fn join_halves(w: &mut Writer, [low, high]: [Val; 2]) -> Val {
    let high = w.binary_with(Binary::Shl, high, 16);
    w.binary(Binary::Or, low, high)
}

impl Scalarizer<'_> {
    pub(super) fn push_constant(&mut self, constant: Const) {
        let (types, constants) = (&self.module.types, &self.module.constants);
        let ty = constants.ty(constant);
        if let Some(number) = constants.number(constant) {
            let scalar = self.w.constant(lane_type(ty), bits_of(number));
            return self.pool.push(scalar);
        }
        for index in 0..types.part_count(ty).unwrap_or(0) {
            self.push_constant(constants.part(types, constant, index));
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value) -> Item {
        let ty = self.ty(operand);
        self.per_lane(ty, [operand], |w, [lane]| match op {
            UnaryOp::Not => w.not(lane),
            UnaryOp::Complement => w.binary_with(Binary::Xor, lane, u32::MAX),
            UnaryOp::Negate => {
                let zero = if ty.is_float() { w.float(lane_type(ty), -0.0) } else { w.int(0) };
                w.binary(Binary::Sub, zero, lane)
            }
        })
    }

    pub(super) fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value, ty: Type) -> Item {
        use {Binary as B, Predicate as P};
        let (left, right) = (self.ty(lhs), self.ty(rhs));
        let compare = |s: &mut Self, forms| {
            let predicate = by_type(left, forms);
            s.per_lane(ty, [lhs, rhs], |w, [lhs, rhs]| w.compare(predicate, lhs, rhs))
        };
        let op = match op {
            BinaryOp::Mul
                if (left.is_matrix() || right.is_matrix())
                    && !left.is_scalar()
                    && !right.is_scalar() =>
            {
                return self.matrix_product(lhs, rhs, ty);
            }
            BinaryOp::Add => B::Add,
            BinaryOp::Sub => B::Sub,
            BinaryOp::Mul => B::Mul,
            BinaryOp::Div => by_type(ty, [B::Div, B::Div, B::UDiv]),
            BinaryOp::Rem => by_type(ty, [B::SRem, B::SRem, B::URem]),
            BinaryOp::And => B::And,
            BinaryOp::Or => B::Or,
            BinaryOp::Xor => B::Xor,
            BinaryOp::Shl => B::Shl,
            BinaryOp::Shr => by_type(ty, [B::AShr, B::AShr, B::LShr]),
            BinaryOp::Eq => return compare(self, [P::FEq, P::Eq, P::Eq]),
            BinaryOp::Ne => return compare(self, [P::FNe, P::Ne, P::Ne]),
            BinaryOp::Lt => return compare(self, [P::FLt, P::SLt, P::ULt]),
            BinaryOp::Le => return compare(self, [P::FLe, P::SLe, P::ULe]),
            BinaryOp::Gt => return compare(self, [P::FGt, P::SGt, P::UGt]),
            BinaryOp::Ge => return compare(self, [P::FGe, P::SGe, P::UGe]),
        };
        self.per_lane(ty, [lhs, rhs], |w, [lhs, rhs]| w.binary(op, lhs, rhs))
    }

    /// A vector on the left is a matrix of one row, and on the right one of one column.
    fn matrix_product(&mut self, lhs: Value, rhs: Value, ty: Type) -> Item {
        let terms = self.ty(rhs).lanes();
        let (lhs, rhs) = (self.scalars(lhs), self.scalars(rhs));
        let rows = lhs.count / terms;
        self.collect(ty.lanes() * ty.columns(), |s, cell| {
            let (column, row) = (cell / rows, cell % rows);
            let factors = |s: &Self, term| {
                [s.lane(lhs, term * rows + row), s.lane(rhs, column * terms + term)]
            };
            let [a, b] = factors(s, 0);
            let first = s.w.binary(Binary::Mul, a, b);
            (1..terms).fold(first, |sum, term| {
                let [a, b] = factors(s, term);
                s.w.math(Intrinsic::FMAD, &[a, b, sum])
            })
        })
    }

    pub(super) fn convert(&mut self, value: Value, to: Type) -> Item {
        let from = self.ty(value);
        self.per_lane(to, [value], |w, [lane]| convert(w, lane, from, to))
    }

    pub(super) fn bitcast(&mut self, value: Value, to: Type) -> Item {
        let (scalars, to_lane) = (self.scalars(value), lane_type(to));
        self.collect(to.lanes(), |s, lane| {
            let bits = if scalars.count > to.lanes() {
                let halves = [0, 1].map(|half| {
                    let bits = s.w.cast(Cast::Bits, s.lane(scalars, 2 * lane + half), Ty::I16);
                    s.w.cast(Cast::ZeroExtend, bits, Ty::I32)
                });
                join_halves(&mut s.w, halves)
            } else if scalars.count < to.lanes() {
                let word = s.w.cast(Cast::Bits, s.lane(scalars, lane / 2), Ty::I32);
                let half = s.w.binary_with(Binary::LShr, word, 16 * (lane % 2));
                s.w.cast(Cast::Truncate, half, Ty::I16)
            } else {
                s.lane(scalars, lane)
            };
            s.w.cast(Cast::Bits, bits, to_lane)
        })
    }

    pub(super) fn construct(&mut self, ty: Type, parts: &[Value]) -> Item {
        if !self.shapes.is_large(ty) {
            return Item::Scalars(
                self.gather(|s| parts.iter().for_each(|&part| s.push_scalars(s.item(part)))),
            );
        }
        let whole = self.declare_local(ty, Item::None, Usage::INDEXED);
        for (index, &part) in (0..).zip(parts) {
            let place = self.part_place(whole, index);
            self.store(place, self.item(part));
        }
        Item::Place(whole)
    }

    pub(super) fn extract(&mut self, whole: Value, index: u32) -> Item {
        let (ty, types) = (self.ty(whole), &self.module.types);
        match self.item(whole) {
            Item::Const(constant) => {
                Item::Const(self.module.constants.part(types, constant, index))
            }
            Item::Place(place) => {
                let part = self.part_place(place, index);
                self.part_of_held(part)
            }
            item => {
                let start = self.scalars_of(item).start + self.shapes.before(ty, index).scalars;
                Item::Scalars(Run { start, count: self.shapes.of(types.part(ty, index)).scalars })
            }
        }
    }

    /// A part of a value that is held in a variable. A large one can stay where it is.
    fn part_of_held(&mut self, part: super::Place) -> Item {
        if self.shapes.is_large(part.ty) { Item::Place(part) } else { self.load(part) }
    }

    pub(super) fn index(&mut self, whole: Value, index: Value, ty: Type) -> Item {
        let (whole_type, index) = (self.ty(whole), self.scalar(index));
        let held = match self.item(whole) {
            Item::Place(place) => Some(place),
            Item::Const(constant) if !whole_type.is_vector() => Some(self.constant_place(constant)),
            _ => None,
        };
        if let Some(place) = held {
            let part = self.element_place(place, index);
            return self.part_of_held(part);
        }
        let (whole, count) = (self.scalars(whole), self.shapes.of(ty).scalars);
        self.collect(count, |s, offset| {
            (1..whole.count / count).fold(s.lane(whole, offset), |chosen, candidate| {
                let is_it = s.w.compare_with(Predicate::Eq, index, candidate);
                s.w.select(is_it, s.lane(whole, candidate * count + offset), chosen)
            })
        })
    }
}
