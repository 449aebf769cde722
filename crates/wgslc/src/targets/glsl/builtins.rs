//! The builtins that lowering leaves, but for those on textures.

use super::{Feature, Printer};
use crate::ir::Value;
use crate::lang::{Builtin, Scalar, Spelled, Symbol, Type};
use crate::targets::text::{Form, Operand, Precedence};

pub(super) fn form(builtin: Builtin) -> Form {
    match builtin {
        Builtin::AtomicCompareExchangeWeak => Form::STATEMENT.repeating_operands(),
        Builtin::WorkgroupBarrier | Builtin::StorageBarrier | Builtin::TextureBarrier => {
            Form::STATEMENT
        }
        _ => Form::EXPRESSION,
    }
}

/// The name of a function that takes the builtin's own arguments, and what it needs.
fn function(builtin: Builtin) -> (&'static str, Option<Feature>) {
    use Builtin::*;
    let feature = match builtin {
        Pack2x16Float | Unpack2x16Float => Some(Feature::HalfPacking),
        AtomicStoreMin | AtomicStoreMax => Some(Feature::WideAtomics),
        SubgroupElect => Some(Feature::Subgroups),
        SubgroupAll | SubgroupAny => Some(Feature::SubgroupVote),
        SubgroupBallot | SubgroupBroadcast | SubgroupBroadcastFirst => {
            Some(Feature::SubgroupBallot)
        }
        SubgroupShuffle | SubgroupShuffleXor => Some(Feature::SubgroupShuffle),
        SubgroupShuffleUp | SubgroupShuffleDown => Some(Feature::SubgroupRelative),
        QuadBroadcast | QuadSwapX | QuadSwapY | QuadSwapDiagonal => Some(Feature::Quads),
        SubgroupAdd | SubgroupMul | SubgroupMin | SubgroupMax | SubgroupAnd | SubgroupOr
        | SubgroupXor | SubgroupExclusiveAdd | SubgroupExclusiveMul | SubgroupInclusiveAdd
        | SubgroupInclusiveMul => Some(Feature::SubgroupArithmetic),
        _ => None,
    };
    let name = match builtin {
        Atan2 => "atan",
        FaceForward => "faceforward",
        InverseSqrt => "inversesqrt",
        Round => "roundEven",
        CountOneBits => "bitCount",
        FirstLeadingBit => "findMSB",
        FirstTrailingBit => "findLSB",
        ReverseBits => "bitfieldReverse",
        Dpdx | DpdxCoarse | DpdxFine => "dFdx",
        Dpdy | DpdyCoarse | DpdyFine => "dFdy",
        FwidthCoarse | FwidthFine => "fwidth",
        Pack4x8Snorm => "packSnorm4x8",
        Pack4x8Unorm => "packUnorm4x8",
        Pack2x16Snorm => "packSnorm2x16",
        Pack2x16Unorm => "packUnorm2x16",
        Pack2x16Float => "packHalf2x16",
        Unpack4x8Snorm => "unpackSnorm4x8",
        Unpack4x8Unorm => "unpackUnorm4x8",
        Unpack2x16Snorm => "unpackSnorm2x16",
        Unpack2x16Unorm => "unpackUnorm2x16",
        Unpack2x16Float => "unpackHalf2x16",
        QuadBroadcast => "subgroupQuadBroadcast",
        QuadSwapX => "subgroupQuadSwapHorizontal",
        QuadSwapY => "subgroupQuadSwapVertical",
        QuadSwapDiagonal => "subgroupQuadSwapDiagonal",
        _ => builtin.name(),
    };
    (name, feature)
}

impl Printer<'_, '_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        args: &[Value],
        result: Type,
        context: Precedence,
    ) {
        match (builtin, args) {
            (Builtin::Select, &[if_false, if_true, condition]) => {
                self.select(if_false, if_true, condition, context)
            }
            (Builtin::ArrayLength, &[array]) => {
                self.put(("uint(", Operand::base(array), ".length())"))
            }
            // These give an `int` whatever they are given.
            (Builtin::CountOneBits | Builtin::FirstLeadingBit | Builtin::FirstTrailingBit, _) => {
                self.put((result, "(", function(builtin).0, "(", args, "))"))
            }
            (Builtin::ExtractBits | Builtin::InsertBits, &[ref words @ .., offset, count]) => {
                let name = if builtin == Builtin::ExtractBits {
                    "bitfieldExtract("
                } else {
                    "bitfieldInsert("
                };
                self.put((name, words, ", int(", offset, "), int(", count, "))"));
            }
            _ => self.call(builtin, args, result),
        }
    }

    fn call(&mut self, builtin: Builtin, args: &[Value], result: Type) {
        let (name, feature) = function(builtin);
        if let Some(feature) = feature {
            self.require(feature);
            self.dialect.needs.require_if(result.has_scalar(Scalar::F16), Feature::SubgroupHalves);
        }
        let precision = self.derivative_precision(builtin);
        self.put((name, precision, "("));
        match (builtin, args) {
            (Builtin::SubgroupBroadcast | Builtin::QuadBroadcast, &[value, lane]) => {
                self.put((value, ", "));
                self.converted(lane, Scalar::U32);
            }
            _ => self.put(args),
        }
        self.put(")");
    }

    /// ES has one derivative, which WGSL allows for all three: `dpdxFine` differs from
    /// `dpdxCoarse` only within the accuracy that it leaves to the implementation.
    fn derivative_precision(&mut self, builtin: Builtin) -> Option<&'static str> {
        let precision = match builtin {
            Builtin::DpdxFine | Builtin::DpdyFine | Builtin::FwidthFine => "Fine",
            Builtin::DpdxCoarse | Builtin::DpdyCoarse | Builtin::FwidthCoarse => "Coarse",
            _ => return None,
        };
        self.has(Feature::DerivativeControl).then_some(precision)
    }

    fn select(&mut self, if_false: Value, if_true: Value, condition: Value, context: Precedence) {
        let (ty, is_whole) = (self.ty(if_true), self.ty(condition).is_scalar());
        if self.dialect.mixes(ty) {
            self.put(("mix(", if_false, ", ", if_true, ", "));
            if is_whole && ty.is_vector() {
                return self.put((ty.with_scalar(Scalar::Bool), "(", condition, "))"));
            }
            self.put((condition, ")"));
        } else if is_whole {
            let [if_false, if_true, condition] =
                [if_false, if_true, condition].map(|it| Operand(it, Precedence::Logical));
            self.bracketed(Precedence::Conditional, context, |p| {
                p.put((condition, " ? ", if_true, " : ", if_false))
            });
        } else {
            self.construct(ty, ty.lanes() as usize, |p, lane| {
                for (vector, after) in [(condition, " ? "), (if_true, " : "), (if_false, "")] {
                    p.part(vector, lane as u32);
                    p.put(after);
                }
            });
        }
    }

    pub(super) fn builtin_statement(&mut self, result: Value, builtin: Builtin, args: &[Value]) {
        if let &[word] = args {
            return self.declare_bit_position(result, function(builtin).0, word);
        }
        if let &[_, expected, _] = args {
            let name = self.name_of(result);
            let old_value = (name, ".", self.member_name(Symbol::OLD_VALUE));
            let exchanged = (name, ".", self.member_name(Symbol::EXCHANGED));
            self.line((self.ty(result), " ", name, ";"));
            self.line((old_value, " = atomicCompSwap(", args, ");"));
            return self.line((exchanged, " = ", old_value, " == ", Operand::base(expected), ";"));
        }
        self.line(match builtin {
            Builtin::StorageBarrier => "memoryBarrierBuffer();",
            Builtin::TextureBarrier => "memoryBarrierImage();",
            _ => "memoryBarrierShared();",
        });
        self.line("barrier();");
    }
}
