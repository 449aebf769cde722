//! DXIL's operations: calls of `dx.op.<class>[.<overload>]` with the opcode as the first argument.

use super::Effect;

/// One operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Intrinsic {
    pub class: Class,
    pub opcode: u8,
    pub effect: Effect,
}

/// What a declaration promises besides `nounwind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attribute {
    None,
    ReadNone,
    ReadOnly,
    NoDuplicate,
}

macro_rules! intrinsics {
    ($($class:ident $name:literal $attribute:ident $effect:ident { $($op:ident = $code:literal),* })*) => {
        /// The operations that share a declaration.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Class { $($class,)* }

        impl Class {
            pub const fn name(self) -> &'static str {
                match self { $(Class::$class => $name,)* }
            }

            pub const fn attribute(self) -> Attribute {
                match self { $(Class::$class => Attribute::$attribute,)* }
            }
        }

        impl Intrinsic {
            $($(pub const $op: Intrinsic =
                Intrinsic { class: Class::$class, opcode: $code, effect: Effect::$effect };)*)*
        }
    };
}

intrinsics! {
    LoadInput "loadInput" ReadNone Pure { LOAD_INPUT = 4 }
    StoreOutput "storeOutput" None Writes { STORE_OUTPUT = 5 }
    Unary "unary" ReadNone Pure {
        ABS = 6, SATURATE = 7, COS = 12, SIN = 13, TAN = 14, ACOS = 15, ASIN = 16, ATAN = 17,
        COSH = 18, SINH = 19, TANH = 20, EXP2 = 21, FRACT = 22, LOG2 = 23, SQRT = 24, RSQRT = 25,
        ROUND = 26, FLOOR = 27, CEIL = 28, TRUNC = 29, REVERSE_BITS = 30, COARSE_DX = 83,
        COARSE_DY = 84, FINE_DX = 85, FINE_DY = 86
    }
    UnaryBits "unaryBits" ReadNone Pure {
        COUNT_BITS = 31, FIRST_BIT_LOW = 32, FIRST_BIT_HIGH = 33,
        FIRST_BIT_SIGNED_HIGH = 34
    }
    Binary "binary" ReadNone Pure {
        FMAX = 35, FMIN = 36, SMAX = 37, SMIN = 38, UMAX = 39, UMIN = 40
    }
    Tertiary "tertiary" ReadNone Pure { FMAD = 46 }
    Dot2 "dot2" ReadNone Pure { DOT2 = 54 }
    Dot3 "dot3" ReadNone Pure { DOT3 = 55 }
    Dot4 "dot4" ReadNone Pure { DOT4 = 56 }
    CreateHandle "createHandle" ReadOnly Pure { CREATE_HANDLE = 57 }
    CbufferLoadLegacy "cbufferLoadLegacy" ReadOnly Pure { LOAD_ROW = 59 }
    Sample "sample" ReadOnly Costly { SAMPLE = 60 }
    SampleBias "sampleBias" ReadOnly Costly { SAMPLE_BIAS = 61 }
    SampleLevel "sampleLevel" ReadOnly Costly { SAMPLE_LEVEL = 62 }
    SampleGrad "sampleGrad" ReadOnly Costly { SAMPLE_GRAD = 63 }
    SampleCmp "sampleCmp" ReadOnly Costly { SAMPLE_COMPARE = 64 }
    SampleCmpLevelZero "sampleCmpLevelZero" ReadOnly Costly { SAMPLE_COMPARE_LEVEL_ZERO = 65 }
    TextureLoad "textureLoad" ReadOnly Reads { TEXTURE_LOAD = 66 }
    TextureStore "textureStore" None Writes { TEXTURE_STORE = 67 }
    BufferLoad "bufferLoad" ReadOnly Reads { BUFFER_LOAD = 68 }
    BufferStore "bufferStore" None Writes { BUFFER_STORE = 69 }
    GetDimensions "getDimensions" ReadOnly Pure { DIMENSIONS = 72 }
    TextureGather "textureGather" ReadOnly Costly { GATHER = 73 }
    TextureGatherCmp "textureGatherCmp" ReadOnly Costly { GATHER_COMPARE = 74 }
    AtomicBinOp "atomicBinOp" None Writes { ATOMIC = 78 }
    AtomicCompareExchange "atomicCompareExchange" None Writes { COMPARE_EXCHANGE = 79 }
    Barrier "barrier" NoDuplicate Writes { BARRIER = 80 }
    Discard "discard" None Writes { DISCARD = 82 }
    SampleIndex "sampleIndex" ReadNone Pure { SAMPLE_INDEX = 90 }
    Coverage "coverage" ReadNone Pure { COVERAGE = 91 }
    ThreadId "threadId" ReadNone Pure { THREAD_ID = 93 }
    GroupId "groupId" ReadNone Pure { GROUP_ID = 94 }
    ThreadIdInGroup "threadIdInGroup" ReadNone Pure { THREAD_ID_IN_GROUP = 95 }
    FlattenedThreadIdInGroup "flattenedThreadIdInGroup" ReadNone Pure { THREAD_INDEX_IN_GROUP = 96 }
    WaveIsFirstLane "waveIsFirstLane" None Collective { IS_FIRST_LANE = 110 }
    WaveGetLaneIndex "waveGetLaneIndex" ReadOnly Pure { LANE_INDEX = 111 }
    WaveGetLaneCount "waveGetLaneCount" ReadNone Pure { LANE_COUNT = 112 }
    WaveAnyTrue "waveAnyTrue" None Collective { WAVE_ANY = 113 }
    WaveAllTrue "waveAllTrue" None Collective { WAVE_ALL = 114 }
    WaveActiveBallot "waveActiveBallot" None Collective { BALLOT = 116 }
    WaveReadLaneAt "waveReadLaneAt" None Collective { READ_LANE = 117 }
    WaveReadLaneFirst "waveReadLaneFirst" None Collective { READ_FIRST_LANE = 118 }
    WaveActiveOp "waveActiveOp" None Collective { WAVE_REDUCE = 119 }
    WaveActiveBit "waveActiveBit" None Collective { WAVE_REDUCE_BITS = 120 }
    WavePrefixOp "wavePrefixOp" None Collective { WAVE_PREFIX = 121 }
    QuadReadLaneAt "quadReadLaneAt" None Collective { READ_QUAD_LANE = 122 }
    QuadOp "quadOp" None Collective { QUAD_SWAP = 123 }
    LegacyF32ToF16 "legacyF32ToF16" ReadNone Pure { F32_TO_F16_BITS = 130 }
    LegacyF16ToF32 "legacyF16ToF32" ReadNone Pure { F16_BITS_TO_F32 = 131 }
    RawBufferLoad "rawBufferLoad" ReadOnly Reads { RAW_LOAD = 139 }
    RawBufferStore "rawBufferStore" None Writes { RAW_STORE = 140 }
    Dot4AddPacked "dot4AddPacked" ReadNone Pure { DOT4_I8 = 163, DOT4_U8 = 164 }
    AnnotateHandle "annotateHandle" ReadNone Pure { ANNOTATE_HANDLE = 216 }
    CreateHandleFromBinding "createHandleFromBinding" ReadNone Pure { HANDLE_FROM_BINDING = 217 }
    Unpack4x8 "unpack4x8" ReadNone Pure { UNPACK_BYTES = 219 }
    Pack4x8 "pack4x8" ReadNone Pure { PACK_BYTES = 220 }
}

impl Intrinsic {
    /// The same load, from a resource that nothing writes.
    pub const fn of_read_only(self) -> Intrinsic {
        Intrinsic { effect: Effect::Costly, ..self }
    }
}

impl Class {
    pub fn needs_waves(self) -> bool {
        self.name().starts_with("wave") || self.name().starts_with("quad")
    }
}
