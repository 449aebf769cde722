//! The table of builtin functions (WGSL, "Built-in Functions").
//!
//! A row gives the name, the overloads in the notation of [`super::overload`], and after `=>` the
//! properties: those of the function's family, then its own.

use super::overload::Pattern::*;
use super::overload::{Class, Kind, Overload, Parameter, Pattern, Shapes, Template, Textures};
use super::{Agreement, Collective, Effect, Row};
use crate::lang::Dimension::{self, Cube, CubeArray, D1, D2, D2Array, D3};
use crate::lang::Stage::{Compute, Fragment, Vertex};
use crate::lang::conversion::Scalars;
use crate::lang::fold::Fold::{self, Bits, Float, Floats, Lanes, Whole};
use crate::lang::fold::{geometry, numeric, packing, rules};
use crate::lang::{Extension, Scalar, Spelled, Type, spelled_enum};

macro_rules! builtins {
    (@or $default:expr) => { $default };
    (@or $default:expr, $given:expr) => { $given };
    ($($variant:ident = $name:literal {
        $(fn $([$template:ident])? $(<T: $class:ident>)? ($($parameter:ident: $pattern:ident),*)
            $(-> $result:ident)?;)+
    } => $properties:expr,)*) => {
        spelled_enum! {
            /// A builtin function. Value constructors are not among them.
            #[repr(u8)]
            pub(crate) enum Builtin { $($variant = $name,)* }
        }

        pub(super) static ROWS: [Row; Builtin::ALL.len()] = [$(Row {
            overloads: &[$(Overload {
                class: builtins!(@or Class::Nothing $(, $class)?),
                template: builtins!(@or None $(, Some(Template::$template))?),
                parameters: &[$(Parameter { name: stringify!($parameter), pattern: $pattern }),*],
                result: builtins!(@or Is(Type::VOID) $(, $result)?),
            }),+],
            ..$properties
        }),*];
    };
}

const BOOL: Pattern = Is(Type::BOOL);
const I32: Pattern = Is(Type::I32);
const U32: Pattern = Is(Type::U32);
const F32: Pattern = Is(Type::F32);
const VEC2U: Pattern = Is(Type::vector(Scalar::U32, 2));
const VEC2F: Pattern = Is(Type::vector(Scalar::F32, 2));
const VEC4I: Pattern = Is(Type::vector(Scalar::I32, 4));
const VEC4U: Pattern = Is(Type::vector(Scalar::U32, 4));
const VEC4F: Pattern = Is(Type::vector(Scalar::F32, 4));
const SAMPLER: Pattern = Is(Type::SAMPLER);
const COMPARISON: Pattern = Is(Type::SAMPLER_COMPARISON);

const fn scalar_or_vector(scalars: Scalars) -> Class {
    Class::Numbers(scalars, Shapes::ScalarOrVector)
}

const ANY: Class = Class::Any;
const ANY_LANES: Class = scalar_or_vector(Scalars::ALL);
const ANY_VECTOR: Class = Class::Numbers(Scalars::ALL, Shapes::Vector);
const LOGICAL: Class = scalar_or_vector(Scalars::of(&[Scalar::Bool]));
const NUMERIC: Class = scalar_or_vector(Scalars::NUMERIC);
const NUMERIC_VECTOR: Class = Class::Numbers(Scalars::NUMERIC, Shapes::Vector);
const CONCRETE: Class = scalar_or_vector(Scalars::NUMERIC.concrete());
const SIGNED: Class = scalar_or_vector(Scalars::SIGNED);
const INTEGRAL: Class = scalar_or_vector(Scalars::INTEGER.concrete());
const INTEGER: Class = Class::Numbers(Scalars::INTEGER.concrete(), Shapes::Scalar);
const FLOAT: Class = scalar_or_vector(Scalars::FLOAT);
const FLOAT32: Class = scalar_or_vector(Scalars::of(&[Scalar::F32]));
const FLOAT_VECTOR: Class = Class::Numbers(Scalars::FLOAT, Shapes::Vector);
const FLOAT_VEC3: Class = Class::Numbers(Scalars::FLOAT, Shapes::Vector3);
const MATRIX: Class = Class::Numbers(Scalars::FLOAT, Shapes::Matrix);
const SQUARE: Class = Class::Numbers(Scalars::FLOAT, Shapes::SquareMatrix);

/// The textures of some kinds, each in the given dimensions.
macro_rules! textures {
    ($($kind:ident: $dimensions:expr),+) => {
        Class::Textures(&[$(Textures(Kind::$kind, $dimensions)),+])
    };
}

const ALL: &[Dimension] = Dimension::ALL;
const NO_CUBE: &[Dimension] = &[D1, D2, D2Array, D3];
const FLAT_OR_CUBE: &[Dimension] = &[D2, D2Array, Cube, CubeArray];
const ARRAYS: &[Dimension] = &[D2Array, CubeArray];

const TEXTURE: Class = textures!(
    Sampled: ALL, Depth: ALL, Multisampled: ALL, DepthMultisampled: ALL, Storage: ALL, External: ALL
);
const MIPMAPPED: Class = textures!(Sampled: ALL, Depth: ALL);
const MIPMAPPED_GRID: Class = textures!(Sampled: NO_CUBE, Depth: NO_CUBE);
const ARRAYED: Class = textures!(Sampled: ARRAYS, Depth: ARRAYS, Storage: ARRAYS);
const MULTISAMPLED: Class = textures!(Multisampled: ALL, DepthMultisampled: ALL);
const SINGLE_LEVEL: Class = textures!(ReadableStorage: ALL, External: ALL);
const WRITABLE: Class = textures!(WritableStorage: ALL);
const GATHERED: Class = textures!(Sampled: FLAT_OR_CUBE);
const DEPTH: Class = textures!(Depth: ALL);
const COLOR: Class = textures!(Filterable: ALL);
const COLOR_OR_DEPTH: Class = textures!(Filterable: ALL, Depth: ALL);
const COLOR_BUT_1D: Class = textures!(Filterable: FLAT_OR_CUBE, Filterable: &[D3]);
const IMAGE: Class = textures!(Filterable: &[D2], External: ALL);

const PURE: Row = Row {
    overloads: &[],
    must_use: true,
    effect: Effect::Pure,
    stages: &[Vertex, Fragment, Compute],
    collective: None,
    agreement: Agreement::Always,
    uniform_parameter: None,
    needs: None,
    rule: None,
    fold: None,
};
const LOAD: Row = Row { effect: Effect::Reads, ..PURE };
const STORE: Row = Row { effect: Effect::Writes, must_use: false, ..PURE };
const ATOMIC: Row = Row { stages: &[Fragment, Compute], agreement: Agreement::Never, ..STORE };
const BARRIER: Row = Row { stages: &[Compute], collective: Some(Collective::Barrier), ..STORE };
const DERIVATIVE: Row = Row {
    effect: Effect::Collective,
    stages: &[Fragment],
    collective: Some(Collective::Derivative),
    agreement: Agreement::Never,
    ..PURE
};
const SUBGROUP: Row = Row {
    stages: &[Fragment, Compute],
    collective: Some(Collective::Subgroup),
    needs: Some(Extension::Subgroups),
    ..DERIVATIVE
};
const REDUCTION: Row = Row { agreement: Agreement::WithinSubgroup, ..SUBGROUP };
const SHUFFLE_BY: Row = SUBGROUP.checks(rules::shuffle).uniform_parameter(1);
const SAMPLE: Row = PURE.checks(rules::texture_constants);
const SAMPLE_WITH_DERIVATIVES: Row = DERIVATIVE.checks(rules::texture_constants);

const fn folds(fold: Fold) -> Row {
    PURE.folds(fold)
}

const fn packed(fold: Fold) -> Row {
    folds(fold).needs(Extension::Packed4x8IntegerDotProduct)
}

builtins! {
    // Bit reinterpretation, logic and arrays.
    Bitcast = "bitcast" { fn[Bits](e: SameSize) -> Named; } => folds(Whole(packing::bitcast)),
    All = "all" { fn<T: LOGICAL>(e: T) -> BOOL; } => folds(Whole(numeric::all)),
    Any = "any" { fn<T: LOGICAL>(e: T) -> BOOL; } => folds(Whole(numeric::any)),
    Select = "select" {
        fn<T: ANY_LANES>(f: T, t: T, cond: BOOL) -> T;
        fn<T: ANY_VECTOR>(f: T, t: T, cond: Mask) -> T;
    } => folds(Lanes(numeric::select)),
    ArrayLength = "arrayLength" { fn(p: ArrayPointer) -> U32; } => PURE,

    // Numbers, one component at a time.
    Abs = "abs" { fn<T: NUMERIC>(e: T) -> T; } => folds(Lanes(numeric::abs)),
    Acos = "acos" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::acos)),
    Acosh = "acosh" { fn<T: FLOAT>(x: T) -> T; } => folds(Float(numeric::acosh)),
    Asin = "asin" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::asin)),
    Asinh = "asinh" { fn<T: FLOAT>(y: T) -> T; } => folds(Float(libm::asinh)),
    Atan = "atan" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::atan)),
    Atanh = "atanh" { fn<T: FLOAT>(t: T) -> T; } => folds(Float(libm::atanh)),
    Atan2 = "atan2" { fn<T: FLOAT>(y: T, x: T) -> T; } => folds(Floats(numeric::atan2)),
    Ceil = "ceil" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::ceil)),
    Clamp = "clamp" { fn<T: NUMERIC>(e: T, low: T, high: T) -> T; }
        => folds(Lanes(numeric::clamp)).checks(rules::low_not_above_high),
    Cos = "cos" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::cos)),
    Cosh = "cosh" { fn<T: FLOAT>(a: T) -> T; } => folds(Float(libm::cosh)),
    Degrees = "degrees" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(f64::to_degrees)),
    Exp = "exp" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::exp)),
    Exp2 = "exp2" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::exp2)),
    Floor = "floor" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::floor)),
    Fma = "fma" { fn<T: FLOAT>(e1: T, e2: T, e3: T) -> T; } => folds(Floats(numeric::fma)),
    Fract = "fract" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(|e| e - libm::floor(e))),
    Frexp = "frexp" { fn<T: FLOAT>(e: T) -> FrexpResult; } => folds(Whole(numeric::frexp)),
    InverseSqrt = "inverseSqrt" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(|e| 1.0 / libm::sqrt(e))),
    Ldexp = "ldexp" { fn<T: FLOAT>(e1: T, e2: Exponent) -> T; }
        => folds(Floats(numeric::ldexp)).checks(rules::exponent_in_range),
    Log = "log" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::log)),
    Log2 = "log2" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::log2)),
    Max = "max" { fn<T: NUMERIC>(e1: T, e2: T) -> T; } => folds(Lanes(numeric::max)),
    Min = "min" { fn<T: NUMERIC>(e1: T, e2: T) -> T; } => folds(Lanes(numeric::min)),
    Mix = "mix" {
        fn<T: FLOAT>(e1: T, e2: T, e3: T) -> T;
        fn<T: FLOAT_VECTOR>(e1: T, e2: T, e3: Lane) -> T;
    } => folds(Floats(numeric::mix)),
    Modf = "modf" { fn<T: FLOAT>(e: T) -> ModfResult; } => folds(Whole(numeric::modf)),
    Pow = "pow" { fn<T: FLOAT>(e1: T, e2: T) -> T; } => folds(Floats(numeric::pow)),
    QuantizeToF16 = "quantizeToF16" { fn<T: FLOAT32>(e: T) -> T; }
        => folds(Lanes(numeric::quantize_to_f16)),
    Radians = "radians" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(f64::to_radians)),
    Round = "round" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::roundeven)),
    Saturate = "saturate" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(|e| e.clamp(0.0, 1.0))),
    Sign = "sign" { fn<T: SIGNED>(e: T) -> T; } => folds(Lanes(numeric::sign)),
    Sin = "sin" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::sin)),
    Sinh = "sinh" { fn<T: FLOAT>(a: T) -> T; } => folds(Float(libm::sinh)),
    Smoothstep = "smoothstep" { fn<T: FLOAT>(edge0: T, edge1: T, x: T) -> T; }
        => folds(Floats(numeric::smoothstep)).checks(rules::edges_differ),
    Sqrt = "sqrt" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::sqrt)),
    Step = "step" { fn<T: FLOAT>(edge: T, x: T) -> T; } => folds(Floats(numeric::step)),
    Tan = "tan" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::tan)),
    Tanh = "tanh" { fn<T: FLOAT>(a: T) -> T; } => folds(Float(libm::tanh)),
    Trunc = "trunc" { fn<T: FLOAT>(e: T) -> T; } => folds(Float(libm::trunc)),

    // Bits.
    CountLeadingZeros = "countLeadingZeros" { fn<T: INTEGRAL>(e: T) -> T; }
        => folds(Bits(u32::leading_zeros)),
    CountOneBits = "countOneBits" { fn<T: INTEGRAL>(e: T) -> T; } => folds(Bits(u32::count_ones)),
    CountTrailingZeros = "countTrailingZeros" { fn<T: INTEGRAL>(e: T) -> T; }
        => folds(Bits(u32::trailing_zeros)),
    ExtractBits = "extractBits" { fn<T: INTEGRAL>(e: T, offset: U32, count: U32) -> T; }
        => folds(Lanes(numeric::extract_bits)).checks(rules::field_fits),
    FirstLeadingBit = "firstLeadingBit" { fn<T: INTEGRAL>(e: T) -> T; }
        => folds(Lanes(numeric::first_leading_bit)),
    FirstTrailingBit = "firstTrailingBit" { fn<T: INTEGRAL>(e: T) -> T; }
        => folds(Bits(|e| if e == 0 { u32::MAX } else { e.trailing_zeros() })),
    InsertBits = "insertBits" { fn<T: INTEGRAL>(e: T, newbits: T, offset: U32, count: U32) -> T; }
        => folds(Lanes(numeric::insert_bits)).checks(rules::field_fits),
    ReverseBits = "reverseBits" { fn<T: INTEGRAL>(e: T) -> T; } => folds(Bits(u32::reverse_bits)),

    // Geometry and matrices.
    Cross = "cross" { fn<T: FLOAT_VEC3>(a: T, b: T) -> T; } => folds(Whole(geometry::cross)),
    Determinant = "determinant" { fn<T: SQUARE>(e: T) -> Lane; }
        => folds(Whole(geometry::determinant)),
    Distance = "distance" { fn<T: FLOAT>(e1: T, e2: T) -> Lane; }
        => folds(Whole(geometry::distance)),
    Dot = "dot" { fn<T: NUMERIC_VECTOR>(e1: T, e2: T) -> Lane; } => folds(Whole(geometry::dot)),
    FaceForward = "faceForward" { fn<T: FLOAT_VECTOR>(e1: T, e2: T, e3: T) -> T; }
        => folds(Whole(geometry::face_forward)),
    Length = "length" { fn<T: FLOAT>(e: T) -> Lane; } => folds(Whole(geometry::length)),
    Normalize = "normalize" { fn<T: FLOAT_VECTOR>(e: T) -> T; }
        => folds(Whole(geometry::normalize)),
    Reflect = "reflect" { fn<T: FLOAT_VECTOR>(e1: T, e2: T) -> T; }
        => folds(Whole(geometry::reflect)),
    Refract = "refract" { fn<T: FLOAT_VECTOR>(e1: T, e2: T, e3: Lane) -> T; }
        => folds(Whole(geometry::refract)),
    Transpose = "transpose" { fn<T: MATRIX>(e: T) -> Transposed; }
        => folds(Whole(geometry::transpose)),

    // Packed data.
    Dot4I8Packed = "dot4I8Packed" { fn(e1: U32, e2: U32) -> I32; } => packed(Whole(packing::dot4)),
    Dot4U8Packed = "dot4U8Packed" { fn(e1: U32, e2: U32) -> U32; } => packed(Whole(packing::dot4)),
    Pack4x8Snorm = "pack4x8snorm" { fn(e: VEC4F) -> U32; } => folds(Whole(packing::pack_snorm)),
    Pack4x8Unorm = "pack4x8unorm" { fn(e: VEC4F) -> U32; } => folds(Whole(packing::pack_unorm)),
    Pack4xI8 = "pack4xI8" { fn(e: VEC4I) -> U32; } => packed(Whole(packing::pack_bytes)),
    Pack4xU8 = "pack4xU8" { fn(e: VEC4U) -> U32; } => packed(Whole(packing::pack_bytes)),
    Pack4xI8Clamp = "pack4xI8Clamp" { fn(e: VEC4I) -> U32; }
        => packed(Whole(packing::pack_clamped_bytes)),
    Pack4xU8Clamp = "pack4xU8Clamp" { fn(e: VEC4U) -> U32; }
        => packed(Whole(packing::pack_clamped_bytes)),
    Pack2x16Snorm = "pack2x16snorm" { fn(e: VEC2F) -> U32; } => folds(Whole(packing::pack_snorm)),
    Pack2x16Unorm = "pack2x16unorm" { fn(e: VEC2F) -> U32; } => folds(Whole(packing::pack_unorm)),
    Pack2x16Float = "pack2x16float" { fn(e: VEC2F) -> U32; } => folds(Whole(packing::pack_halves)),
    Unpack4x8Snorm = "unpack4x8snorm" { fn(e: U32) -> VEC4F; }
        => folds(Whole(packing::unpack_snorm)),
    Unpack4x8Unorm = "unpack4x8unorm" { fn(e: U32) -> VEC4F; }
        => folds(Whole(packing::unpack_unorm)),
    Unpack4xI8 = "unpack4xI8" { fn(e: U32) -> VEC4I; } => packed(Whole(packing::unpack_bytes)),
    Unpack4xU8 = "unpack4xU8" { fn(e: U32) -> VEC4U; } => packed(Whole(packing::unpack_bytes)),
    Unpack2x16Snorm = "unpack2x16snorm" { fn(e: U32) -> VEC2F; }
        => folds(Whole(packing::unpack_snorm)),
    Unpack2x16Unorm = "unpack2x16unorm" { fn(e: U32) -> VEC2F; }
        => folds(Whole(packing::unpack_unorm)),
    Unpack2x16Float = "unpack2x16float" { fn(e: U32) -> VEC2F; }
        => folds(Whole(packing::unpack_halves)),

    // Derivatives.
    Dpdx = "dpdx" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    DpdxCoarse = "dpdxCoarse" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    DpdxFine = "dpdxFine" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    Dpdy = "dpdy" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    DpdyCoarse = "dpdyCoarse" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    DpdyFine = "dpdyFine" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    Fwidth = "fwidth" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    FwidthCoarse = "fwidthCoarse" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,
    FwidthFine = "fwidthFine" { fn<T: FLOAT32>(e: T) -> T; } => DERIVATIVE,

    // Textures.
    TextureDimensions = "textureDimensions" {
        fn<T: TEXTURE>(t: T) -> Extent;
        fn<T: MIPMAPPED>(t: T, level: Index) -> Extent;
    } => PURE,
    TextureGather = "textureGather" {
        fn<T: GATHERED>(
            component: Index, t: T, s: SAMPLER, coords: Position, array_index: Layer, offset: Offset
        ) -> Channels;
        fn<T: DEPTH>(t: T, s: SAMPLER, coords: Position, array_index: Layer, offset: Offset)
            -> Channels;
    } => SAMPLE,
    TextureGatherCompare = "textureGatherCompare" {
        fn<T: DEPTH>(
            t: T, s: COMPARISON, coords: Position, array_index: Layer, depth_ref: F32,
            offset: Offset
        ) -> Channels;
    } => SAMPLE,
    TextureLoad = "textureLoad" {
        fn<T: MIPMAPPED_GRID>(t: T, coords: Address, array_index: Layer, level: Index) -> Texel;
        fn<T: MULTISAMPLED>(t: T, coords: Address, sample_index: Index) -> Texel;
        fn<T: SINGLE_LEVEL>(t: T, coords: Address, array_index: Layer) -> Texel;
    } => LOAD,
    TextureNumLayers = "textureNumLayers" { fn<T: ARRAYED>(t: T) -> U32; } => PURE,
    TextureNumLevels = "textureNumLevels" { fn<T: MIPMAPPED>(t: T) -> U32; } => PURE,
    TextureNumSamples = "textureNumSamples" { fn<T: MULTISAMPLED>(t: T) -> U32; } => PURE,
    TextureSample = "textureSample" {
        fn<T: COLOR_OR_DEPTH>(
            t: T, s: SAMPLER, coords: Position, array_index: Layer, offset: Offset
        ) -> Texel;
    } => SAMPLE_WITH_DERIVATIVES,
    TextureSampleBias = "textureSampleBias" {
        fn<T: COLOR_BUT_1D>(
            t: T, s: SAMPLER, coords: Position, array_index: Layer, bias: F32, offset: Offset
        ) -> Texel;
    } => SAMPLE_WITH_DERIVATIVES,
    TextureSampleCompare = "textureSampleCompare" {
        fn<T: DEPTH>(
            t: T, s: COMPARISON, coords: Position, array_index: Layer, depth_ref: F32,
            offset: Offset
        ) -> Texel;
    } => SAMPLE_WITH_DERIVATIVES,
    TextureSampleCompareLevel = "textureSampleCompareLevel" {
        fn<T: DEPTH>(
            t: T, s: COMPARISON, coords: Position, array_index: Layer, depth_ref: F32,
            offset: Offset
        ) -> Texel;
    } => SAMPLE,
    TextureSampleGrad = "textureSampleGrad" {
        fn<T: COLOR_BUT_1D>(
            t: T, s: SAMPLER, coords: Position, array_index: Layer, ddx: Position, ddy: Position,
            offset: Offset
        ) -> Texel;
    } => SAMPLE,
    TextureSampleLevel = "textureSampleLevel" {
        fn<T: COLOR>(
            t: T, s: SAMPLER, coords: Position, array_index: Layer, level: F32, offset: Offset
        ) -> Texel;
        fn<T: DEPTH>(
            t: T, s: SAMPLER, coords: Position, array_index: Layer, level: Index, offset: Offset
        ) -> Texel;
    } => SAMPLE,
    TextureSampleBaseClampToEdge = "textureSampleBaseClampToEdge" {
        fn<T: IMAGE>(t: T, s: SAMPLER, coords: Position) -> Texel;
    } => PURE,
    TextureStore = "textureStore" {
        fn<T: WRITABLE>(t: T, coords: Address, array_index: Layer, value: Channels);
    } => STORE,

    // Atomics.
    AtomicLoad = "atomicLoad" { fn<T: INTEGER>(p: AtomicPointer) -> T; } => ATOMIC,
    AtomicStore = "atomicStore" { fn<T: INTEGER>(p: AtomicPointer, v: T); } => ATOMIC,
    AtomicAdd = "atomicAdd" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicSub = "atomicSub" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicMax = "atomicMax" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicMin = "atomicMin" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicAnd = "atomicAnd" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicOr = "atomicOr" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicXor = "atomicXor" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicExchange = "atomicExchange" { fn<T: INTEGER>(p: AtomicPointer, v: T) -> T; } => ATOMIC,
    AtomicCompareExchangeWeak = "atomicCompareExchangeWeak" {
        fn<T: INTEGER>(p: AtomicPointer, cmp: T, v: T) -> ExchangeResult;
    } => ATOMIC,
    AtomicStoreMin = "atomicStoreMin" { fn(p: WideAtomicPointer, v: VEC2U); }
        => ATOMIC.needs(Extension::AtomicVec2uMinMax),
    AtomicStoreMax = "atomicStoreMax" { fn(p: WideAtomicPointer, v: VEC2U); }
        => ATOMIC.needs(Extension::AtomicVec2uMinMax),

    // Synchronization.
    StorageBarrier = "storageBarrier" { fn(); } => BARRIER,
    TextureBarrier = "textureBarrier" { fn(); }
        => BARRIER.needs(Extension::ReadonlyAndReadwriteStorageTextures),
    WorkgroupBarrier = "workgroupBarrier" { fn(); } => BARRIER,
    WorkgroupUniformLoad = "workgroupUniformLoad" { fn<T: ANY>(p: WorkgroupPointer) -> T; }
        => BARRIER.must_use().uniform_parameter(0),

    // Subgroups and quads.
    SubgroupAdd = "subgroupAdd" { fn<T: CONCRETE>(e: T) -> T; } => REDUCTION,
    SubgroupExclusiveAdd = "subgroupExclusiveAdd" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,
    SubgroupInclusiveAdd = "subgroupInclusiveAdd" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,
    SubgroupAll = "subgroupAll" { fn(e: BOOL) -> BOOL; } => REDUCTION,
    SubgroupAnd = "subgroupAnd" { fn<T: INTEGRAL>(e: T) -> T; } => REDUCTION,
    SubgroupAny = "subgroupAny" { fn(e: BOOL) -> BOOL; } => REDUCTION,
    SubgroupBallot = "subgroupBallot" { fn(pred: BOOL) -> VEC4U; } => REDUCTION,
    SubgroupBroadcast = "subgroupBroadcast" { fn<T: CONCRETE>(e: T, id: Index) -> T; }
        => REDUCTION.checks(rules::subgroup_id),
    SubgroupBroadcastFirst = "subgroupBroadcastFirst" { fn<T: CONCRETE>(e: T) -> T; } => REDUCTION,
    SubgroupElect = "subgroupElect" { fn() -> BOOL; } => SUBGROUP,
    SubgroupMax = "subgroupMax" { fn<T: CONCRETE>(e: T) -> T; } => REDUCTION,
    SubgroupMin = "subgroupMin" { fn<T: CONCRETE>(e: T) -> T; } => REDUCTION,
    SubgroupMul = "subgroupMul" { fn<T: CONCRETE>(e: T) -> T; } => REDUCTION,
    SubgroupExclusiveMul = "subgroupExclusiveMul" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,
    SubgroupInclusiveMul = "subgroupInclusiveMul" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,
    SubgroupOr = "subgroupOr" { fn<T: INTEGRAL>(e: T) -> T; } => REDUCTION,
    SubgroupShuffle = "subgroupShuffle" { fn<T: CONCRETE>(e: T, id: Index) -> T; }
        => SUBGROUP.checks(rules::shuffle),
    SubgroupShuffleDown = "subgroupShuffleDown" { fn<T: CONCRETE>(e: T, delta: U32) -> T; }
        => SHUFFLE_BY,
    SubgroupShuffleUp = "subgroupShuffleUp" { fn<T: CONCRETE>(e: T, delta: U32) -> T; }
        => SHUFFLE_BY,
    SubgroupShuffleXor = "subgroupShuffleXor" { fn<T: CONCRETE>(e: T, mask: U32) -> T; }
        => SHUFFLE_BY,
    SubgroupXor = "subgroupXor" { fn<T: INTEGRAL>(e: T) -> T; } => REDUCTION,
    QuadBroadcast = "quadBroadcast" { fn<T: CONCRETE>(e: T, id: Index) -> T; }
        => SUBGROUP.checks(rules::quad_id),
    QuadSwapDiagonal = "quadSwapDiagonal" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,
    QuadSwapX = "quadSwapX" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,
    QuadSwapY = "quadSwapY" { fn<T: CONCRETE>(e: T) -> T; } => SUBGROUP,

    // Buffer views.
    BufferView = "bufferView" { fn[View]<T: ANY>(p: BufferPointer, offset: Index) -> ViewPointer; }
        => PURE.needs(Extension::BufferView).checks(rules::view_fits),
    BufferArrayView = "bufferArrayView" {
        fn[ArrayView]<T: ANY>(p: BufferPointer, offset: Index, size: Index) -> ViewPointer;
    } => PURE.needs(Extension::BufferView).checks(rules::view_fits),
    BufferLength = "bufferLength" { fn(p: BufferPointer) -> U32; }
        => PURE.needs(Extension::BufferView),
}
