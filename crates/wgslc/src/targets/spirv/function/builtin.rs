//! The builtin functions that lowering leaves, other than those on textures.

use spirv::{
    Capability, GlslStd450Op as Glsl, GroupOperation, MemorySemantics, Op as Code,
    PackedVectorFormat, Scope,
};

use super::Writer;
use super::operator::ByNumber;
use crate::ir::List;
use crate::lang::{Builtin, Type};
use crate::targets::spirv::declare::{GLSL_STD, Words};
use crate::targets::spirv::section::Id;

/// How a builtin is written. Unless a variant says otherwise, its arguments are the operands.
#[derive(Clone, Copy)]
enum Spelling {
    Std(Glsl),
    Core(Code),
    /// A derivative of a chosen precision.
    Derivative(Code),
    PackedDot(Code),
    Mix,
    Select,
    ArrayLength,
    Atomic(Code),
    Barrier(MemorySemantics),
    Subgroup(Code, Capability),
    /// A reduction or scan over the subgroup.
    Fold(Code, GroupOperation),
    /// A read of the invocation with a constant id.
    Broadcast(Code, Capability),
    /// With the direction: horizontal, vertical or diagonal.
    QuadSwap(u32),
}

#[inline]
fn spelling(builtin: Builtin, ty: Type) -> Spelling {
    use Builtin as B;
    use Spelling::{Core, PackedDot, Std};
    match builtin {
        B::Abs => Std(Glsl::FAbs),
        B::Acos => Std(Glsl::Acos),
        B::Acosh => Std(Glsl::Acosh),
        B::Asin => Std(Glsl::Asin),
        B::Asinh => Std(Glsl::Asinh),
        B::Atan => Std(Glsl::Atan),
        B::Atan2 => Std(Glsl::Atan2),
        B::Atanh => Std(Glsl::Atanh),
        B::Ceil => Std(Glsl::Ceil),
        B::Clamp => Std(Glsl::NClamp),
        B::Cos => Std(Glsl::Cos),
        B::Cosh => Std(Glsl::Cosh),
        B::Cross => Std(Glsl::Cross),
        B::Degrees => Std(Glsl::Degrees),
        B::Determinant => Std(Glsl::Determinant),
        B::Distance => Std(Glsl::Distance),
        B::Exp => Std(Glsl::Exp),
        B::Exp2 => Std(Glsl::Exp2),
        B::FaceForward => Std(Glsl::FaceForward),
        B::FirstTrailingBit => Std(Glsl::FindILsb),
        B::Floor => Std(Glsl::Floor),
        B::Fma => Std(Glsl::Fma),
        B::Fract => Std(Glsl::Fract),
        B::Frexp => Std(Glsl::FrexpStruct),
        B::InverseSqrt => Std(Glsl::InverseSqrt),
        B::Ldexp => Std(Glsl::Ldexp),
        B::Length => Std(Glsl::Length),
        B::Log => Std(Glsl::Log),
        B::Log2 => Std(Glsl::Log2),
        B::Modf => Std(Glsl::ModfStruct),
        B::Normalize => Std(Glsl::Normalize),
        B::Pack2x16Float => Std(Glsl::PackHalf2x16),
        B::Pack2x16Snorm => Std(Glsl::PackSnorm2x16),
        B::Pack2x16Unorm => Std(Glsl::PackUnorm2x16),
        B::Pack4x8Snorm => Std(Glsl::PackSnorm4x8),
        B::Pack4x8Unorm => Std(Glsl::PackUnorm4x8),
        B::Pow => Std(Glsl::Pow),
        B::Radians => Std(Glsl::Radians),
        B::Reflect => Std(Glsl::Reflect),
        B::Refract => Std(Glsl::Refract),
        B::Round => Std(Glsl::RoundEven),
        B::Sin => Std(Glsl::Sin),
        B::Sinh => Std(Glsl::Sinh),
        B::Sqrt => Std(Glsl::Sqrt),
        B::Step => Std(Glsl::Step),
        B::Tan => Std(Glsl::Tan),
        B::Tanh => Std(Glsl::Tanh),
        B::Trunc => Std(Glsl::Trunc),
        B::Unpack2x16Float => Std(Glsl::UnpackHalf2x16),
        B::Unpack2x16Snorm => Std(Glsl::UnpackSnorm2x16),
        B::Unpack2x16Unorm => Std(Glsl::UnpackUnorm2x16),
        B::Unpack4x8Snorm => Std(Glsl::UnpackSnorm4x8),
        B::Unpack4x8Unorm => Std(Glsl::UnpackUnorm4x8),
        B::Max => Std(ByNumber(Glsl::NMax, Glsl::SMax, Glsl::UMax).pick(ty)),
        B::Min => Std(ByNumber(Glsl::NMin, Glsl::SMin, Glsl::UMin).pick(ty)),
        B::Sign => Std(if ty.is_float() { Glsl::FSign } else { Glsl::SSign }),
        B::FirstLeadingBit if ty.lane() == Type::I32 => Std(Glsl::FindSMsb),
        B::FirstLeadingBit => Std(Glsl::FindUMsb),
        B::All => Core(Code::All),
        B::Any => Core(Code::Any),
        B::CountOneBits => Core(Code::BitCount),
        B::Dot => Core(Code::Dot),
        B::ExtractBits if ty.lane() == Type::I32 => Core(Code::BitFieldSExtract),
        B::ExtractBits => Core(Code::BitFieldUExtract),
        B::InsertBits => Core(Code::BitFieldInsert),
        B::QuantizeToF16 => Core(Code::QuantizeToF16),
        B::ReverseBits => Core(Code::BitReverse),
        B::Transpose => Core(Code::Transpose),
        B::Dot4I8Packed => PackedDot(Code::SDot),
        B::Dot4U8Packed => PackedDot(Code::UDot),
        B::Mix => Spelling::Mix,
        B::Select => Spelling::Select,
        B::ArrayLength => Spelling::ArrayLength,
        _ => spelling_across_invocations(builtin, ty),
    }
}

/// The builtins whose result or effect involves other invocations.
fn spelling_across_invocations(builtin: Builtin, ty: Type) -> Spelling {
    use Builtin as B;
    use Code::*;
    use GroupOperation::{ExclusiveScan, InclusiveScan, Reduce};
    use Spelling::{Atomic, Barrier, Broadcast, Core, Derivative, Fold, QuadSwap, Subgroup};
    use spirv::Capability::{
        GroupNonUniform, GroupNonUniformBallot as Ballot, GroupNonUniformQuad as Quad,
        GroupNonUniformShuffle as Shuffle, GroupNonUniformShuffleRelative as ShuffleRelative,
        GroupNonUniformVote as Vote,
    };
    let add = if ty.is_float() { GroupNonUniformFAdd } else { GroupNonUniformIAdd };
    let mul = if ty.is_float() { GroupNonUniformFMul } else { GroupNonUniformIMul };
    let max = ByNumber(GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax).pick(ty);
    let min = ByNumber(GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin).pick(ty);
    match builtin {
        B::Dpdx => Core(DPdx),
        B::Dpdy => Core(DPdy),
        B::Fwidth => Core(Fwidth),
        B::DpdxCoarse => Derivative(DPdxCoarse),
        B::DpdxFine => Derivative(DPdxFine),
        B::DpdyCoarse => Derivative(DPdyCoarse),
        B::DpdyFine => Derivative(DPdyFine),
        B::FwidthCoarse => Derivative(FwidthCoarse),
        B::FwidthFine => Derivative(FwidthFine),

        B::AtomicLoad => Atomic(AtomicLoad),
        B::AtomicStore => Atomic(AtomicStore),
        B::AtomicAdd => Atomic(AtomicIAdd),
        B::AtomicSub => Atomic(AtomicISub),
        B::AtomicMax if ty == Type::I32 => Atomic(AtomicSMax),
        B::AtomicMin if ty == Type::I32 => Atomic(AtomicSMin),
        B::AtomicMax | B::AtomicStoreMax => Atomic(AtomicUMax),
        B::AtomicMin | B::AtomicStoreMin => Atomic(AtomicUMin),
        B::AtomicAnd => Atomic(AtomicAnd),
        B::AtomicOr => Atomic(AtomicOr),
        B::AtomicXor => Atomic(AtomicXor),
        B::AtomicExchange => Atomic(AtomicExchange),
        B::AtomicCompareExchangeWeak => Atomic(AtomicCompareExchange),
        B::StorageBarrier => Barrier(MemorySemantics::UNIFORM_MEMORY),
        B::TextureBarrier => Barrier(MemorySemantics::IMAGE_MEMORY),
        B::WorkgroupBarrier => Barrier(MemorySemantics::WORKGROUP_MEMORY),

        B::SubgroupAdd => Fold(add, Reduce),
        B::SubgroupExclusiveAdd => Fold(add, ExclusiveScan),
        B::SubgroupInclusiveAdd => Fold(add, InclusiveScan),
        B::SubgroupMul => Fold(mul, Reduce),
        B::SubgroupExclusiveMul => Fold(mul, ExclusiveScan),
        B::SubgroupInclusiveMul => Fold(mul, InclusiveScan),
        B::SubgroupMax => Fold(max, Reduce),
        B::SubgroupMin => Fold(min, Reduce),
        B::SubgroupAnd => Fold(GroupNonUniformBitwiseAnd, Reduce),
        B::SubgroupOr => Fold(GroupNonUniformBitwiseOr, Reduce),
        B::SubgroupXor => Fold(GroupNonUniformBitwiseXor, Reduce),
        B::SubgroupElect => Subgroup(GroupNonUniformElect, GroupNonUniform),
        B::SubgroupAll => Subgroup(GroupNonUniformAll, Vote),
        B::SubgroupAny => Subgroup(GroupNonUniformAny, Vote),
        B::SubgroupBallot => Subgroup(GroupNonUniformBallot, Ballot),
        B::SubgroupBroadcastFirst => Subgroup(GroupNonUniformBroadcastFirst, Ballot),
        B::SubgroupShuffle => Subgroup(GroupNonUniformShuffle, Shuffle),
        B::SubgroupShuffleXor => Subgroup(GroupNonUniformShuffleXor, Shuffle),
        B::SubgroupShuffleDown => Subgroup(GroupNonUniformShuffleDown, ShuffleRelative),
        B::SubgroupShuffleUp => Subgroup(GroupNonUniformShuffleUp, ShuffleRelative),
        B::SubgroupBroadcast => Broadcast(GroupNonUniformBroadcast, Ballot),
        B::QuadBroadcast => Broadcast(GroupNonUniformQuadBroadcast, Quad),
        B::QuadSwapX => QuadSwap(0),
        B::QuadSwapY => QuadSwap(1),
        B::QuadSwapDiagonal => QuadSwap(2),
        _ => unreachable!("lowering expands {builtin:?}"),
    }
}

impl Writer<'_> {
    pub fn builtin(&mut self, builtin: Builtin, list: List, ty: Type) -> Id {
        let args = &self.function[list];
        match spelling(builtin, ty) {
            Spelling::Std(op) => {
                let head = self.standard(op, ty);
                self.push_with_values(Code::ExtInst, head, list);
                head[1]
            }
            Spelling::Mix => {
                let args = [self.id(args[0]), self.id(args[1]), self.id_as_wide_as(args[2], ty)];
                let head = self.standard(Glsl::FMix, ty);
                self.code.push_list(Code::ExtInst, head, &args);
                head[1]
            }
            Spelling::Core(op) => self.apply(op, ty, list),
            Spelling::Derivative(op) => {
                self.declared.require(Capability::DerivativeControl);
                self.apply(op, ty, list)
            }
            Spelling::PackedDot(op) => {
                self.declared.require(Capability::DotProduct);
                self.declared.require(Capability::DotProductInput4x8BitPacked);
                let format = PackedVectorFormat::PackedVectorFormat4x8Bit as u32;
                let operands = [self.id(args[0]), self.id(args[1]), format];
                self.emit(op, ty, operands)
            }
            Spelling::Select => {
                let operands =
                    [self.id_as_wide_as(args[2], ty), self.id(args[1]), self.id(args[0])];
                self.emit(Code::Select, ty, operands)
            }
            Spelling::ArrayLength => self.array_length(args[0]),
            Spelling::Atomic(op) => self.atomic(op, list, ty),
            Spelling::Barrier(memory) => self.barrier(memory),
            Spelling::Subgroup(op, capability) => {
                let args = self.ids_of(list);
                self.subgroup(op, capability, ty, &args)
            }
            Spelling::Fold(op, operation) => {
                let operands = [operation as u32, self.id(args[0])];
                self.subgroup(op, Capability::GroupNonUniformArithmetic, ty, &operands)
            }
            Spelling::Broadcast(op, capability) => {
                // The id must be unsigned.
                let id = self.integer(args[1]).unwrap_or(0);
                let operands = [self.id(args[0]), self.declared.u32(id)];
                self.subgroup(op, capability, ty, &operands)
            }
            Spelling::QuadSwap(direction) => {
                let operands = [self.id(args[0]), self.declared.u32(direction)];
                let (op, capability) =
                    (Code::GroupNonUniformQuadSwap, Capability::GroupNonUniformQuad);
                self.subgroup(op, capability, ty, &operands)
            }
        }
    }

    /// The first operands of a `GLSL.std.450` instruction, of which the second is its result.
    fn standard(&mut self, op: Glsl, ty: Type) -> [u32; 4] {
        [self.declared.ty(ty), self.declared.new_id(), GLSL_STD, op as u32]
    }

    fn subgroup(&mut self, op: Code, capability: Capability, ty: Type, operands: &[u32]) -> Id {
        self.declared.require(capability);
        let mut operands = Words::from(operands);
        operands.insert(0, self.scope(Scope::Subgroup));
        self.emit_list(op, ty, &operands)
    }
}
