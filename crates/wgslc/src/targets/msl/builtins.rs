//! The builtin functions that are left after expansion, but for those on textures.

use super::Printer;
use crate::error::Error;
use crate::ir::{Inst, Value};
use crate::lang::{Builtin, Scalar, Spelled, Type};
use crate::targets::text::{Name, Operand};

const RELAXED: &str = ", memory_order_relaxed";

pub(super) fn call(p: &mut Printer, inst: &Inst, builtin: Builtin, args: &[Value]) {
    use Builtin::*;
    match builtin {
        Mix => call_with_splats(p, "mix", inst.ty, args),
        // The fast form overflows to NaN long before its argument does.
        Tanh if inst.ty.has_scalar(Scalar::F32) => p.put(("precise::tanh(", args, ")")),
        WorkgroupBarrier => p.put("threadgroup_barrier(mem_flags::mem_threadgroup)"),
        StorageBarrier => p.put("threadgroup_barrier(mem_flags::mem_device)"),
        TextureBarrier => p.put("threadgroup_barrier(mem_flags::mem_texture)"),
        SubgroupBallot => {
            p.put(("uint4(as_type<uint2>(simd_vote::vote_t(simd_ballot(", args, "))), 0u, 0u)"));
        }
        QuadSwapX => p.put(("quad_shuffle_xor(", args, ", 1u)")),
        QuadSwapY => p.put(("quad_shuffle_xor(", args, ", 2u)")),
        QuadSwapDiagonal => p.put(("quad_shuffle_xor(", args, ", 3u)")),
        ArrayLength => missing_size(p, inst, args[0]),
        _ if let Some(name) = atomic_name(builtin) => {
            p.put(("atomic_", name, "_explicit(&", Operand::base(args[0])));
            match args.get(1) {
                Some(&pair) if p.ty(pair).is_vector() => p.put((", as_type<ulong>(", pair, ")")),
                operand => p.put(operand.map(|&operand| (", ", operand))),
            }
            p.put((RELAXED, ")"));
        }
        _ => p.put((name(builtin), "(", args, ")")),
    }
}

/// Calls a function that takes no scalar beside a vector.
pub(super) fn call_with_splats(p: &mut Printer, name: &str, ty: Type, args: &[Value]) {
    p.put((name, "("));
    p.separated(
        args,
        |p, &arg| if p.ty(arg) == ty { p.put(arg) } else { p.put((ty, "(", arg, ")")) },
    );
    p.put(")");
}

/// Metal's function overwrites the value that it is told to expect with the one that it finds.
pub(super) fn compare_exchange(p: &mut Printer, result: Name, ty: Type, args: &[Value]) {
    let members = p.module.types.members(ty);
    let [old, exchanged] = [0, 1].map(|index| (result, ".", p.member_name(members[index].name)));
    p.line((ty, " ", result, " = {", args[1], ", false};"));
    let operands = ("&", Operand::base(args[0]), ", &", old, ", ", args[2]);
    p.line((
        exchanged,
        " = atomic_compare_exchange_weak_explicit(",
        operands,
        RELAXED,
        RELAXED,
        ");",
    ));
}

/// The size table serves every length but those of buffers that the options leave out of it.
#[cold]
fn missing_size(p: &mut Printer, inst: &Inst, array: Value) {
    let buffer = p.function.root_place(array).as_global().and_then(|id| p.module[id].binding);
    let message = format!(
        "this needs the size of the buffer at {}, which \
         `array_length_from_constants.bindpoint_to_size_index` does not list",
        buffer.unwrap_or_default()
    );
    p.dialect.error.get_or_insert(Error::pipeline(inst.span, message));
}

fn atomic_name(builtin: Builtin) -> Option<&'static str> {
    use Builtin::*;
    Some(match builtin {
        AtomicLoad => "load",
        AtomicStore => "store",
        AtomicExchange => "exchange",
        AtomicAdd => "fetch_add",
        AtomicSub => "fetch_sub",
        AtomicMin => "fetch_min",
        AtomicMax => "fetch_max",
        AtomicAnd => "fetch_and",
        AtomicOr => "fetch_or",
        AtomicXor => "fetch_xor",
        AtomicStoreMin => "min",
        AtomicStoreMax => "max",
        _ => return None,
    })
}

/// The function that takes the same arguments.
fn name(builtin: Builtin) -> &'static str {
    use Builtin::*;
    match builtin {
        CountLeadingZeros => "clz",
        CountOneBits => "popcount",
        CountTrailingZeros => "ctz",
        Dpdx | DpdxCoarse | DpdxFine => "dfdx",
        Dpdy | DpdyCoarse | DpdyFine => "dfdy",
        ExtractBits => "extract_bits",
        FaceForward => "faceforward",
        FwidthCoarse => "fwidth",
        InsertBits => "insert_bits",
        InverseSqrt => "rsqrt",
        Pow => "powr",
        ReverseBits => "reverse_bits",
        Round => "rint",
        Pack2x16Snorm => "pack_float_to_snorm2x16",
        Pack2x16Unorm => "pack_float_to_unorm2x16",
        Pack4x8Snorm => "pack_float_to_snorm4x8",
        Pack4x8Unorm => "pack_float_to_unorm4x8",
        Unpack2x16Snorm => "unpack_snorm2x16_to_float",
        Unpack2x16Unorm => "unpack_unorm2x16_to_float",
        Unpack4x8Snorm => "unpack_snorm4x8_to_float",
        Unpack4x8Unorm => "unpack_unorm4x8_to_float",
        QuadBroadcast => "quad_broadcast",
        SubgroupAdd => "simd_sum",
        SubgroupAll => "simd_all",
        SubgroupAnd => "simd_and",
        SubgroupAny => "simd_any",
        SubgroupBroadcast => "simd_broadcast",
        SubgroupBroadcastFirst => "simd_broadcast_first",
        SubgroupElect => "simd_is_first",
        SubgroupExclusiveAdd => "simd_prefix_exclusive_sum",
        SubgroupExclusiveMul => "simd_prefix_exclusive_product",
        SubgroupInclusiveAdd => "simd_prefix_inclusive_sum",
        SubgroupInclusiveMul => "simd_prefix_inclusive_product",
        SubgroupMax => "simd_max",
        SubgroupMin => "simd_min",
        SubgroupMul => "simd_product",
        SubgroupOr => "simd_or",
        SubgroupShuffle => "simd_shuffle",
        SubgroupShuffleDown => "simd_shuffle_down",
        SubgroupShuffleUp => "simd_shuffle_up",
        SubgroupShuffleXor => "simd_shuffle_xor",
        SubgroupXor => "simd_xor",
        _ => builtin.name(),
    }
}
