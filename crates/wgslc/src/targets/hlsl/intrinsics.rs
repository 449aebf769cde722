//! The builtin functions that lowering leaves, other than atomics and those on textures.

use super::expressions::Typed;
use super::{Printer, atomics};
use crate::ir::Value;
use crate::lang::{Builtin, Spelled, Type};
use crate::targets::text::{Form, Operand, Precedence};

#[inline]
pub(super) fn form(builtin: Builtin) -> Form {
    use Builtin::*;
    match builtin {
        Pack2x16Float | Unpack2x16Float => Form::EXPRESSION.repeating_operands(),
        AtomicCompareExchangeWeak | AtomicStoreMin | AtomicStoreMax => {
            Form::STATEMENT.repeating_operands()
        }
        _ if atomics::operation(builtin).is_some() => Form::STATEMENT,
        _ => Form::EXPRESSION,
    }
}

/// The intrinsic that takes the same arguments and means the same.
fn intrinsic_name(builtin: Builtin) -> &'static str {
    use Builtin::*;
    match builtin {
        Abs | Acos | All | Any | Asin | Atan | Atan2 | Ceil | Clamp | Cos | Cosh | Cross
        | Determinant | Distance | Dot | Exp | Exp2 | Floor | Fwidth | Length | Log | Log2
        | Max | Min | Normalize | Pow | Reflect | Refract | Round | Saturate | Sin | Sinh
        | Sqrt | Step | Tan | Tanh | Transpose | Trunc => builtin.name(),
        CountOneBits => "countbits",
        Dpdx => "ddx",
        DpdxCoarse => "ddx_coarse",
        DpdxFine => "ddx_fine",
        Dpdy => "ddy",
        DpdyCoarse => "ddy_coarse",
        DpdyFine => "ddy_fine",
        FaceForward => "faceforward",
        FirstLeadingBit => "firstbithigh",
        FirstTrailingBit => "firstbitlow",
        Fma => "mad",
        Fract => "frac",
        FwidthCoarse => "fwidth",
        InverseSqrt => "rsqrt",
        Mix => "lerp",
        QuadBroadcast => "QuadReadLaneAt",
        QuadSwapDiagonal => "QuadReadAcrossDiagonal",
        QuadSwapX => "QuadReadAcrossX",
        QuadSwapY => "QuadReadAcrossY",
        ReverseBits => "reversebits",
        StorageBarrier | TextureBarrier => "DeviceMemoryBarrierWithGroupSync",
        SubgroupAdd => "WaveActiveSum",
        SubgroupAll => "WaveActiveAllTrue",
        SubgroupAnd => "WaveActiveBitAnd",
        SubgroupAny => "WaveActiveAnyTrue",
        SubgroupBallot => "WaveActiveBallot",
        SubgroupBroadcast | SubgroupShuffle => "WaveReadLaneAt",
        SubgroupBroadcastFirst => "WaveReadLaneFirst",
        SubgroupElect => "WaveIsFirstLane",
        SubgroupExclusiveAdd => "WavePrefixSum",
        SubgroupExclusiveMul => "WavePrefixProduct",
        SubgroupMax => "WaveActiveMax",
        SubgroupMin => "WaveActiveMin",
        SubgroupMul => "WaveActiveProduct",
        SubgroupOr => "WaveActiveBitOr",
        SubgroupXor => "WaveActiveBitXor",
        WorkgroupBarrier => "GroupMemoryBarrierWithGroupSync",
        _ => unreachable!("`{}` has been expanded", builtin.name()),
    }
}

impl Printer<'_> {
    pub(super) fn intrinsic(
        &mut self,
        builtin: Builtin,
        args: &[Value],
        ty: Type,
        context: Precedence,
    ) {
        use Builtin::*;
        match builtin {
            BufferLength => self.buffer_size(args[0]),
            Select => self.select(args[2], args[1], args[0], context),
            // HLSL's gives integers.
            Sign => self.put((ty, "(sign(", args, "))")),
            Pack2x16Float => self.join_halves("f32tof16(", args[0], ")", context),
            Unpack2x16Float => {
                let word = Operand::base(args[0]);
                self.put(("f16tof32(uint2(", word, " & 0xffffu, ", word, " >> 16u))"));
            }
            Dot4I8Packed => self.put(("dot4add_i8packed(", args, ", int(0))")),
            Dot4U8Packed => self.put(("dot4add_u8packed(", args, ", 0u)")),
            Pack4xI8 => self.put(("uint(pack_s8(", args, "))")),
            Pack4xU8 => self.put(("uint(pack_u8(", args, "))")),
            Pack4xI8Clamp => self.put(("uint(pack_clamp_s8(", args, "))")),
            Unpack4xI8 => self.put(("unpack_s8s32(int8_t4_packed(", args, "))")),
            Unpack4xU8 => self.put(("unpack_u8u32(uint8_t4_packed(", args, "))")),
            SubgroupShuffleXor => self.relative_shuffle(args, " ^ "),
            SubgroupShuffleUp => self.relative_shuffle(args, " - "),
            SubgroupShuffleDown => self.relative_shuffle(args, " + "),
            _ => {
                self.put((intrinsic_name(builtin), "("));
                self.separated(args, |p, &arg| p.put(Typed(arg)));
                self.put(")");
            }
        }
    }

    fn select(&mut self, condition: Value, if_true: Value, if_false: Value, context: Precedence) {
        let (if_true, if_false) = (Typed(if_true), Typed(if_false));
        if self.dialect.is_2021 {
            return self.put(("select(", condition, ", ", if_true, ", ", if_false, ")"));
        }
        self.bracketed(Precedence::Conditional, context, |p| {
            p.put((Operand(condition, Precedence::Comparison), " ? ", if_true, " : ", if_false));
        });
    }

    fn relative_shuffle(&mut self, args: &[Value], operator: &str) {
        let lane = ("WaveGetLaneIndex()", operator, Operand(args[1], Precedence::Prefix));
        self.put(("WaveReadLaneAt(", Typed(args[0]), ", ", lane, ")"));
    }
}
