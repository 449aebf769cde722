//! The builtin functions that no expansion has replaced, but for those on textures.

use smallvec::SmallVec;

use super::values::{by_type, join_halves};
use super::{Item, Scalarizer, lane_type};
use crate::ir::Value;
use crate::lang::{Builtin, Scalar, Type};
use crate::targets::dxil::ssa::{Binary, Intrinsic as I, Predicate, Ty, Val, Writer};

/// The bits of a barrier's mode.
const SYNC_GROUP: u32 = 1;
const FENCE_DEVICE: u32 = 2;
const FENCE_GROUP_SHARED: u32 = 8;

/// The operation that does to one component what `builtin` does to each.
fn unary(builtin: Builtin) -> Option<I> {
    use Builtin as B;
    Some(match builtin {
        B::Abs => I::ABS,
        B::Saturate => I::SATURATE,
        B::Cos => I::COS,
        B::Sin => I::SIN,
        B::Tan => I::TAN,
        B::Acos => I::ACOS,
        B::Asin => I::ASIN,
        B::Atan => I::ATAN,
        B::Cosh => I::COSH,
        B::Sinh => I::SINH,
        B::Tanh => I::TANH,
        B::Exp2 => I::EXP2,
        B::Fract => I::FRACT,
        B::Log2 => I::LOG2,
        B::Sqrt => I::SQRT,
        B::InverseSqrt => I::RSQRT,
        B::Round => I::ROUND,
        B::Floor => I::FLOOR,
        B::Ceil => I::CEIL,
        B::Trunc => I::TRUNC,
        B::ReverseBits => I::REVERSE_BITS,
        B::CountOneBits => I::COUNT_BITS,
        B::FirstTrailingBit => I::FIRST_BIT_LOW,
        B::Dpdx | B::DpdxCoarse => I::COARSE_DX,
        B::Dpdy | B::DpdyCoarse => I::COARSE_DY,
        B::DpdxFine => I::FINE_DX,
        B::DpdyFine => I::FINE_DY,
        B::SubgroupBroadcastFirst => I::READ_FIRST_LANE,
        _ => return None,
    })
}

/// The wave operation for `builtin`, and the constant that says what it does.
fn across_lanes(builtin: Builtin) -> Option<(I, u8)> {
    use Builtin as B;
    Some(match builtin {
        B::SubgroupAdd => (I::WAVE_REDUCE, 0),
        B::SubgroupMul => (I::WAVE_REDUCE, 1),
        B::SubgroupMin => (I::WAVE_REDUCE, 2),
        B::SubgroupMax => (I::WAVE_REDUCE, 3),
        B::SubgroupExclusiveAdd => (I::WAVE_PREFIX, 0),
        B::SubgroupExclusiveMul => (I::WAVE_PREFIX, 1),
        B::SubgroupAnd => (I::WAVE_REDUCE_BITS, 0),
        B::SubgroupOr => (I::WAVE_REDUCE_BITS, 1),
        B::SubgroupXor => (I::WAVE_REDUCE_BITS, 2),
        B::QuadSwapX => (I::QUAD_SWAP, 0),
        B::QuadSwapY => (I::QUAD_SWAP, 1),
        B::QuadSwapDiagonal => (I::QUAD_SWAP, 2),
        _ => return None,
    })
}

fn clamp(w: &mut Writer, [value, low, high]: [Val; 3]) -> Val {
    if (w.bits(low), w.as_float(high)) == (Some(0), Some(1.0)) {
        return w.math(I::SATURATE, &[value]);
    }
    let raised = w.math(I::FMAX, &[value, low]);
    w.math(I::FMIN, &[raised, high])
}

/// DXIL counts from the top, and WGSL from the bottom. Both give all ones for no such bit.
fn first_leading_bit(w: &mut Writer, find: I, value: Val) -> Val {
    let (from_top, top) = (w.math(find, &[value]), w.int(31));
    let from_bottom = w.binary(Binary::Sub, top, from_top);
    let is_absent = w.compare_with(Predicate::Eq, from_top, u32::MAX);
    w.select(is_absent, from_top, from_bottom)
}

impl Scalarizer<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, args: &[Value], ty: Type) -> Item {
        use Builtin as B;
        if let Some(intrinsic) = unary(builtin) {
            return self.per_lane(ty, [args[0]], |w, args| w.math(intrinsic, &args));
        }
        match (builtin, args) {
            (B::Min | B::Max, &[a, b]) => {
                let forms = if builtin == B::Min {
                    [I::FMIN, I::SMIN, I::UMIN]
                } else {
                    [I::FMAX, I::SMAX, I::UMAX]
                };
                self.per_lane(ty, [a, b], |w, args| w.math(by_type(ty, forms), &args))
            }
            (B::Clamp, &[value, low, high]) => self.per_lane(ty, [value, low, high], clamp),
            (B::Fma, &[a, b, c]) => self.per_lane(ty, [a, b, c], |w, args| w.math(I::FMAD, &args)),
            (B::Select, &[if_false, if_true, condition]) => {
                self.per_lane(ty, [condition, if_true, if_false], |w, [c, t, f]| w.select(c, t, f))
            }
            (B::FirstLeadingBit, &[value]) => {
                let find = if ty.has_scalar(Scalar::I32) {
                    I::FIRST_BIT_SIGNED_HIGH
                } else {
                    I::FIRST_BIT_HIGH
                };
                self.per_lane(ty, [value], |w, [value]| first_leading_bit(w, find, value))
            }
            (B::All | B::Any, &[value]) => {
                let op = if builtin == B::All { Binary::And } else { Binary::Or };
                let lanes = self.flatten(&[value]);
                let result = lanes[1..]
                    .iter()
                    .fold(lanes[0], |so_far, &lane| self.w.binary(op, so_far, lane));
                self.single(result)
            }
            (B::Dot, _) => {
                let lanes = self.flatten(args);
                let dot = self.w.math([I::DOT2, I::DOT3, I::DOT4][lanes.len() / 2 - 2], &lanes);
                self.single(dot)
            }
            (B::WorkgroupBarrier | B::StorageBarrier | B::TextureBarrier, _) => {
                let fence =
                    if builtin == B::WorkgroupBarrier { FENCE_GROUP_SHARED } else { FENCE_DEVICE };
                let mode = self.w.int(SYNC_GROUP | fence);
                self.w.call(I::BARRIER, Ty::Void, Ty::Void, &[mode]);
                Item::None
            }
            (B::BufferView, &[buffer, offset]) => {
                Item::Within(self.resource(buffer), self.scalar(offset))
            }
            (B::BufferLength, &[buffer]) => self.buffer_size(buffer),
            _ => (self.packing(builtin, args))
                .or_else(|| self.atomic(builtin, args, ty))
                .unwrap_or_else(|| self.subgroup(builtin, args, ty)),
        }
    }

    /// The scalars of all of `values`.
    pub(super) fn flatten(&mut self, values: &[Value]) -> SmallVec<Val, 20> {
        let mut scalars = SmallVec::new();
        for &value in values {
            let run = self.scalars(value);
            scalars.extend_from_slice_copy(self.run(run));
        }
        scalars
    }

    /// The first `count` fields of a struct.
    pub(super) fn fields(&mut self, whole: Val, count: u32) -> Item {
        self.collect(count, |s, field| s.w.extract(whole, field))
    }

    fn packing(&mut self, builtin: Builtin, args: &[Value]) -> Option<Item> {
        use Builtin as B;
        let with_first = |s: &mut Self, first: Val| {
            let mut scalars = s.flatten(args);
            scalars.insert(0, first);
            scalars
        };
        let word = match builtin {
            B::Pack2x16Float => {
                let floats = self.flatten(args);
                let halves = [0, 1].map(|lane| {
                    self.w.call(I::F32_TO_F16_BITS, Ty::Void, Ty::I32, &[floats[lane]])
                });
                join_halves(&mut self.w, halves)
            }
            B::Unpack2x16Float => {
                let word = self.scalar(args[0]);
                return Some(self.collect(2, |s, lane| {
                    let half = s.w.binary_with(Binary::LShr, word, 16 * lane);
                    s.w.call(I::F16_BITS_TO_F32, Ty::Void, Ty::F32, &[half])
                }));
            }
            B::Dot4I8Packed | B::Dot4U8Packed => {
                let args = with_first(self, self.zero);
                self.w.call(
                    if builtin == B::Dot4I8Packed { I::DOT4_I8 } else { I::DOT4_U8 },
                    Ty::I32,
                    Ty::I32,
                    &args,
                )
            }
            B::Pack4xI8 | B::Pack4xU8 | B::Pack4xI8Clamp => {
                let mode = self.w.byte(if builtin == B::Pack4xI8Clamp { 2 } else { 0 });
                let args = with_first(self, mode);
                self.w.call(I::PACK_BYTES, Ty::I32, Ty::I32, &args)
            }
            B::Unpack4xI8 | B::Unpack4xU8 => {
                let is_signed = self.w.byte((builtin == B::Unpack4xI8).into());
                let args = with_first(self, is_signed);
                let bytes = self.w.call(I::UNPACK_BYTES, Ty::I32, Ty::FourI32, &args);
                return Some(self.fields(bytes, 4));
            }
            _ => return None,
        };
        Some(self.single(word))
    }

    fn subgroup(&mut self, builtin: Builtin, args: &[Value], ty: Type) -> Item {
        use Builtin as B;
        if let Some((intrinsic, operation)) = across_lanes(builtin) {
            let (operation, is_unsigned) =
                (self.w.byte(operation), self.w.byte(ty.has_scalar(Scalar::U32).into()));
            let count = if matches!(intrinsic, I::WAVE_REDUCE | I::WAVE_PREFIX) { 3 } else { 2 };
            return self.per_lane(ty, [args[0]], |w, [value]| {
                w.math(intrinsic, &[value, operation, is_unsigned][..count])
            });
        }
        let mut vote = |intrinsic, result| {
            let args = self.flatten(args);
            self.w.call(intrinsic, Ty::Void, result, &args)
        };
        let result = match builtin {
            B::SubgroupElect => vote(I::IS_FIRST_LANE, Ty::I1),
            B::SubgroupAll => vote(I::WAVE_ALL, Ty::I1),
            B::SubgroupAny => vote(I::WAVE_ANY, Ty::I1),
            B::SubgroupBallot => {
                let ballot = vote(I::BALLOT, Ty::FourI32);
                return self.fields(ballot, 4);
            }
            _ => return self.shuffle(builtin, args, ty),
        };
        self.single(result)
    }

    fn shuffle(&mut self, builtin: Builtin, args: &[Value], ty: Type) -> Item {
        let (read, relative) = match builtin {
            Builtin::QuadBroadcast => (I::READ_QUAD_LANE, None),
            Builtin::SubgroupBroadcast | Builtin::SubgroupShuffle => (I::READ_LANE, None),
            Builtin::SubgroupShuffleXor => (I::READ_LANE, Some(Binary::Xor)),
            Builtin::SubgroupShuffleUp => (I::READ_LANE, Some(Binary::Sub)),
            Builtin::SubgroupShuffleDown => (I::READ_LANE, Some(Binary::Add)),
            _ => unreachable!("{builtin:?} is expanded"),
        };
        let mut lane = self.scalar(args[1]);
        if let Some(op) = relative {
            let own = self.w.call(I::LANE_INDEX, Ty::Void, Ty::I32, &[]);
            lane = self.w.binary(op, own, lane);
        }
        let scalar = lane_type(ty);
        self.per_lane(ty, [args[0]], |w, [value]| w.call(read, scalar, scalar, &[value, lane]))
    }
}
