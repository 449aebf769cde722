//! The names that some version of GLSL, or an extension that a compiler knows, has a meaning for.

use crate::lang::WordSet;

pub(super) fn is_reserved(name: &str) -> bool {
    WORDS.contains(name.as_bytes()) || is_vector_or_matrix(name) || is_opaque_type(name)
}

fn is_vector_or_matrix(name: &str) -> bool {
    const COMPONENTS: [&[u8]; 18] = [
        b"", b"b", b"d", b"f", b"h", b"i", b"u", b"f16", b"f32", b"f64", b"i8", b"i16", b"i32",
        b"i64", b"u8", b"u16", b"u32", b"u64",
    ];
    match name.as_bytes() {
        [prefix @ .., b'v', b'e', b'c', b'2'..=b'4']
        | [prefix @ .., b'm', b'a', b't', b'2'..=b'4']
        | [prefix @ .., b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'] => {
            COMPONENTS.contains(&prefix)
        }
        _ => false,
    }
}

/// `sampler2D`, `uimage2DArray` and the like.
fn is_opaque_type(name: &str) -> bool {
    const SHAPES: [&str; 12] = [
        "1D",
        "2D",
        "3D",
        "Cube",
        "Buffer",
        "1DArray",
        "2DArray",
        "CubeArray",
        "2DRect",
        "3DRect",
        "2DMS",
        "2DMSArray",
    ];
    let has_shape = |name: &str| {
        let shape =
            ["sampler", "image", "texture"].iter().find_map(|class| name.strip_prefix(class));
        shape.is_some_and(|shape| SHAPES.contains(&shape.strip_suffix("Shadow").unwrap_or(shape)))
    };
    has_shape(name)
        || ["i", "u", "f16", "i64", "u64"]
            .iter()
            .any(|prefix| name.strip_prefix(prefix).is_some_and(has_shape))
}

/// Keywords, and then functions, which ES does not let a shader redeclare.
static WORDS: WordSet = WordSet::new(
    "
    active asm atomic_uint attribute bool break buffer case cast centroid class coherent common
    const continue default demote devicecoherent discard do double else enum extern external
    false filter fixed flat float for goto half highp if in inline inout input int interface
    invariant layout long lowp main mediump namespace noinline nonprivate nonuniformEXT
    noperspective out output packed partition patch perprimitiveEXT pervertexEXT precise
    precision public queuefamilycoherent readonly resource restrict return sample
    shadercallcoherent shared short sizeof smooth static struct subgroupcoherent subroutine
    superp switch template terminateInvocation this true typedef uint uniform union unsigned
    using varying void volatile while workgroupcoherent writeonly defined float16_t float32_t
    float64_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t sampler
    samplerShadow samplerExternalOES subpassInput subpassInputMS isubpassInput isubpassInputMS
    usubpassInput usubpassInputMS yuvCscStandardEXT VULKAN

    abs acos acosh all allInvocations allInvocationsEqual any anyInvocation asin asinh atan
    atanh atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterAdd atomicCounterAnd
    atomicCounterCompSwap atomicCounterDecrement atomicCounterExchange atomicCounterIncrement
    atomicCounterMax atomicCounterMin atomicCounterOr atomicCounterSubtract atomicCounterXor
    atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore atomicXor barrier
    bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp controlBarrier cos cosh
    cross dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine degrees determinant distance dot
    EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive equal exp exp2 faceforward
    findLSB findMSB floatBitsToInt floatBitsToUint floor fma fract frexp ftransform fwidth
    fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier imageAtomicAdd
    imageAtomicAnd imageAtomicCompSwap imageAtomicExchange imageAtomicMax imageAtomicMin
    imageAtomicOr imageAtomicXor imageLoad imageSamples imageSize imageStore imulExtended
    intBitsToFloat interpolateAtCentroid interpolateAtOffset interpolateAtSample inverse
    inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 matrixCompMult max max3
    memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage
    memoryBarrierShared mid3 min min3 mix mod modf noise1 noise2 noise3 noise4 normalize not
    notEqual outerProduct pack16 pack32 pack64 packDouble2x32 packFloat2x16 packHalf2x16
    packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 pow radians reflect refract round
    roundEven shadow1D shadow2D shadow2DProj sign sin sinh smoothstep sqrt step subgroupAdd
    subgroupAll subgroupAllEqual subgroupAnd subgroupAny subgroupBallot subgroupBarrier
    subgroupBroadcast subgroupBroadcastFirst subgroupElect subgroupExclusiveAdd
    subgroupExclusiveMul subgroupInclusiveAdd subgroupInclusiveMul subgroupMax subgroupMin
    subgroupMul subgroupOr subgroupQuadBroadcast subgroupQuadSwapDiagonal
    subgroupQuadSwapHorizontal subgroupQuadSwapVertical subgroupShuffle subgroupShuffleDown
    subgroupShuffleUp subgroupShuffleXor subgroupXor tan tanh texelFetch texelFetchOffset
    texture texture1DLod texture2DLod texture2DProj texture2DProjLod texture3DLod textureCubeLod
    textureGather textureGatherOffset textureGatherOffsets textureGrad textureGradOffset
    textureLod textureLodOffset textureOffset textureProj textureProjGrad textureProjGradOffset
    textureProjLod textureProjLodOffset textureProjOffset textureQueryLevels textureQueryLod
    textureSamples textureSize transpose trunc uaddCarry uintBitsToFloat umulExtended unpack16
    unpack32 unpack8 unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackSnorm2x16
    unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 usubBorrow
    ",
);
