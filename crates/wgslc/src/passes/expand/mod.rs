//! Expands the builtins and operators that a target lacks, or gets wrong, into simpler ones.
//!
//! A target names what it needs as a set of [`Expansion`]s, and the set puts its rules in order:
//! each may produce what a later row of the table expands further.
//!
//! Needs: nothing. Leaves: signed arithmetic that wraps, so the guards come after most rules.

mod bits;
mod floats;
mod geometry;
mod halves;
mod matrices;
mod memory;
mod operators;
mod packing;
mod subgroups;

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Rule, Value};
use crate::lang::BinaryOp::{self, Add, And, Div, Or, Rem, Sub};
use crate::lang::Builtin;
use crate::options::Workarounds;

/// A row is a name, its rewrite, the builtins that it sees, and after `;` other kinds that it sees.
macro_rules! expansions {
    ($(
        $(#[$doc:meta])*
        $name:ident: $with:path, [$($builtin:ident),* $(; $($kind:expr),*)?];
    )*) => {
        /// One way of doing without a builtin or operator.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Expansion { $($(#[$doc])* $name,)* }

        static RULES: &[Rewrite] = &[$(Rewrite {
            on: &[$(Kind::builtin(Builtin::$builtin),)* $($($kind,)*)?],
            with: $with,
        },)*];
    };
}

expansions! {
    /// `atomicLoad` as an or with zero, and `atomicStore` as an exchange.
    AtomicLoadAndStore: memory::atomic_load_and_store, [AtomicLoad, AtomicStore];
    /// Adds the negation.
    AtomicSub: memory::atomic_sub, [AtomicSub];
    /// Samples level 0, half a texel or more from the edges.
    ClampToEdge: memory::clamp_to_edge, [TextureSampleBaseClampToEdge];
    /// Holds the bias in the range that WGSL gives it.
    ClampBias: memory::clamp_bias, [TextureSampleBias];

    /// The exclusive scan, combined with the invocation's own value.
    InclusiveScans: subgroups::inclusive_scan, [SubgroupInclusiveAdd, SubgroupInclusiveMul];
    /// Drops a minimum or maximum of a value that is one already.
    CollapseSubgroupMinMax: subgroups::collapse_min_max, [SubgroupMin, SubgroupMax];
    /// Broadcasts `f16` values packed in `u32` words.
    BroadcastHalvesAsWords: subgroups::broadcast_halves, [
        SubgroupBroadcast, SubgroupBroadcastFirst
    ];

    /// Leaves only bitcasts between `vec2<f16>` and `u32`, and those without `f16`.
    HalfBitcastsByPair: halves::bitcast_by_pair, [; Kind::BITCAST];
    /// Turns what `HalfBitcastsByPair` leaves into `pack2x16float` and `unpack2x16float`.
    HalfBitcastsByPacking: halves::bitcast_by_packing, [; Kind::BITCAST];
    /// `quantizeToF16` through `pack2x16float` and `unpack2x16float`.
    QuantizeByPacking: halves::quantize_by_packing, [QuantizeToF16];
    /// `quantizeToF16` through `f16`.
    QuantizeByConversion: halves::quantize_by_conversion, [QuantizeToF16];
    /// Leaves `quantizeToF16` only of scalars.
    QuantizePerLane: per_lane, [QuantizeToF16];
    /// `pack2x16float` and `unpack2x16float` through `vec2<f16>`.
    HalfPackingByBitcast: halves::packing_by_bitcast, [Pack2x16Float, Unpack2x16Float];
    /// Computes the `tanh` of an `f16` in `f32`.
    HalfTanh: halves::in_f32, [Tanh];

    /// Clamps first, leaving `pack4xU8`.
    Pack4xU8Clamp: packing::pack_clamped, [Pack4xU8Clamp];
    /// The dot product of the unpacked bytes.
    PackedDot: packing::dot, [Dot4I8Packed, Dot4U8Packed];
    /// The other functions that pack integers into bytes or unpack them.
    BytePacking: packing::bytes, [Pack4xI8, Pack4xU8, Pack4xI8Clamp, Unpack4xI8, Unpack4xU8];
    /// Packing and unpacking of four normalised bytes.
    Norm4x8: packing::norm, [Pack4x8Snorm, Pack4x8Unorm, Unpack4x8Snorm, Unpack4x8Unorm];
    /// Packing of two normalised halves of a word.
    PackNorm2x16: packing::norm, [Pack2x16Snorm, Pack2x16Unorm];
    Unpack2x16Snorm: packing::norm, [Unpack2x16Snorm];
    Unpack2x16Unorm: packing::norm, [Unpack2x16Unorm];

    /// Holds the offset and count within the word, and keeps the builtins.
    ClampBitFields: bits::clamp_field, [ExtractBits, InsertBits];
    /// Shifts and masks, in place of `ClampBitFields`.
    BitFieldsByShifts: bits::field_by_shifts, [ExtractBits, InsertBits];
    /// Counts zeros with the `u32` forms of `firstLeadingBit` and `firstTrailingBit`.
    ZerosByFirstBit: bits::zeros_by_first_bit, [CountLeadingZeros, CountTrailingZeros];
    /// Leaves only the `u32` forms of these.
    UnsignedBitFunctions: bits::as_unsigned, [
        FirstLeadingBit, FirstTrailingBit, CountOneBits, ReverseBits,
        SubgroupAnd, SubgroupOr, SubgroupXor
    ];
    /// Finds bits with the `u32` forms of `countLeadingZeros` and `countTrailingZeros`.
    FirstBitByZeros: bits::first_bit_by_zeros, [FirstLeadingBit, FirstTrailingBit];
    /// Turns what `UnsignedBitFunctions` leaves into plain arithmetic.
    BitFunctionsByArithmetic: bits::by_arithmetic, [
        FirstLeadingBit, FirstTrailingBit, CountOneBits, ReverseBits
    ];

    /// Leaves these on vectors only.
    ScalarLength: geometry::scalar_length, [Length, Distance];
    /// `reflect` on `vec2<f32>`, in the one form that FXC gets right on Intel.
    ReflectVec2: geometry::reflect_vec2, [Reflect];
    /// Leaves `dot`, `sqrt` and `inverseSqrt`. It needs `ScalarLength`.
    Geometry: geometry::by_dot, [Cross, Distance, FaceForward, Length, Normalize, Reflect, Refract];
    /// Adds, subtracts and converts matrices by column.
    MatrixColumns: matrices::by_column, [
        ; Kind::of_floats(Add), Kind::of_floats(Sub), Kind::CONVERT
    ];
    Determinant: matrices::determinant, [Determinant];
    Transpose: matrices::transpose, [Transpose];
    IntegerDot: geometry::integer_dot, [Dot];

    /// Always the formula, since WGSL allows the edges in either order.
    Smoothstep: floats::smoothstep, [Smoothstep];
    Saturate: floats::saturate, [Saturate];
    Angles: floats::angles, [Degrees, Radians];
    InverseHyperbolics: floats::inverse_hyperbolic, [Acosh, Asinh, Atanh];
    /// Leaves `exp2` and `log2`.
    PowersOfTwo: floats::by_powers_of_two, [Exp, Log, Pow];
    Atan2: floats::atan2, [Atan2];
    Fma: floats::fma, [Fma];
    Mix: floats::mix, [Mix];
    Step: floats::step, [Step];
    FloatSign: floats::sign, [Sign];
    Frexp: floats::frexp, [Frexp];
    Ldexp: floats::ldexp, [Ldexp];
    Modf: floats::modf, [Modf];
    /// `x - y * trunc(x / y)`.
    FloatRemainder: floats::remainder, [; Kind::of_floats(Rem)];
    /// `ceil` for negative numbers, and else `floor`.
    Trunc: floats::trunc, [Trunc];
    FwidthFine: floats::fwidth, [FwidthFine];
    FwidthCoarse: floats::fwidth, [Fwidth, FwidthCoarse];

    /// The higher bound wins where the bounds cross.
    IntegerClamp: operators::integer_clamp, [Clamp];
    /// Wraps for the least `i32`, and does nothing to a `u32`.
    IntegerAbs: operators::integer_abs, [Abs];
    IntegerSign: operators::integer_sign, [Sign];
    /// Leaves these on vectors only.
    ScalarAnyAndAll: operators::scalar_any_and_all, [Any, All];

    /// Splats the scalar that meets a vector in `select`, `mix` and any operator but `*`.
    ImplicitSplats: operators::implicit_splats, [
        Select, Mix;
        Kind::of_floats(Add), Kind::of_floats(Sub), Kind::of_floats(Div), Kind::of_floats(Rem)
    ];
    /// Computes `&` and `|` of bools in `u32`.
    BoolOperators: operators::bools_as_integers, [; Kind::binary(And), Kind::binary(Or)];
    /// `min(max(e, low), high)`.
    FloatClamp: operators::float_clamp, [Clamp];
    MinMaxClampPerLane: per_lane, [Min, Max, Clamp];
}

/// The rows from here on apply to what the guards produce, too.
const FIRST_AFTER_GUARDS: Expansion = Expansion::ImplicitSplats;

impl Expansion {
    /// The rule alone, for a target that needs it after its other rules.
    pub const fn rule(self) -> &'static Rewrite {
        &RULES[self as usize]
    }
}

/// A set of [`Expansion`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Expansions(u128);

impl Default for Expansions {
    fn default() -> Self {
        Expansions::EVERY_TARGET
    }
}

impl Expansions {
    /// What no target has in the form that WGSL defines.
    const EVERY_TARGET: Expansions = Expansions(0).with(&[
        Expansion::ClampToEdge,
        Expansion::ClampBias,
        Expansion::Pack4xU8Clamp,
        Expansion::Smoothstep,
        Expansion::IntegerClamp,
        Expansion::IntegerAbs,
    ]);

    /// A target's own expansions, and those that every target needs.
    pub const fn of(own: &[Expansion]) -> Expansions {
        Expansions::EVERY_TARGET.with(own)
    }

    pub const fn with(mut self, mut more: &[Expansion]) -> Expansions {
        while let [first, rest @ ..] = more {
            self.0 |= 1 << *first as u32;
            more = rest;
        }
        self
    }

    pub const fn with_if(self, condition: bool, more: &[Expansion]) -> Expansions {
        if condition { self.with(more) } else { self }
    }

    /// Adds the workarounds that are expansions.
    pub const fn with_workarounds(self, wanted: &Workarounds) -> Expansions {
        self.with_if(wanted.scalarize_max_min_clamp, &[Expansion::MinMaxClampPerLane])
            .with_if(wanted.polyfill_subgroup_broadcast_f16, &[Expansion::BroadcastHalvesAsWords])
            .with_if(wanted.collapse_subgroup_min_max, &[Expansion::CollapseSubgroupMinMax])
            .with_if(wanted.polyfill_clamp_float, &[Expansion::FloatClamp])
            .with_if(wanted.polyfill_unpack_2x16_snorm, &[Expansion::Unpack2x16Snorm])
            .with_if(wanted.polyfill_unpack_2x16_unorm, &[Expansion::Unpack2x16Unorm])
            .with_if(wanted.polyfill_tanh_f16, &[Expansion::HalfTanh])
    }

    /// The rules that go before the guards of division, shifts, conversions and overflow.
    pub(super) fn before_guards<'r>(self) -> impl Iterator<Item = &'r dyn Rule> {
        rules(self.0 & ((1 << FIRST_AFTER_GUARDS as u32) - 1))
    }

    /// The rules that go after those guards.
    pub(super) fn after_guards<'r>(self) -> impl Iterator<Item = &'r dyn Rule> {
        rules(self.0 & u128::MAX << FIRST_AFTER_GUARDS as u32)
    }
}

fn rules<'r>(mut set: u128) -> impl Iterator<Item = &'r dyn Rule> {
    core::iter::from_fn(move || {
        let rule: &dyn Rule = RULES.get(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(rule)
    })
}

/// The builtin that `inst` calls, and its first `N` arguments.
fn call<const N: usize>(b: &Builder, inst: Inst) -> Option<(Builtin, [Value; N])> {
    let Op::Builtin(builtin, args) = inst.op else { return None };
    Some((builtin, b.args(args)))
}

/// Calls a builtin once for each lane of its vector arguments.
fn per_lane(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Builtin(builtin, args) = inst.op else { return None };
    let args = inst.ty.is_vector().then(|| b.operands(args))?;
    Some(b.construct_with(inst.ty, |b, lane| {
        let mut lanes = args.clone();
        lanes.iter_mut().for_each(|arg| *arg = b.extract(*arg, lane));
        b.math(builtin, &lanes)
    }))
}

/// Calls a builtin of two arguments, the second being `constant` in every lane.
fn math_with(b: &mut Builder, builtin: Builtin, value: Value, constant: impl Into<f64>) -> Value {
    let constant = b.splat_number(b.ty(value), constant);
    b.math(builtin, &[value, constant])
}

/// Holds a float between two constants.
fn clamp_between(b: &mut Builder, value: Value, low: f64, high: f64) -> Value {
    let [low, high] = [low, high].map(|bound| b.splat_number(b.ty(value), bound));
    b.math(Builtin::Clamp, &[value, low, high])
}

/// Combines all lanes of a vector with `op`.
fn reduce(b: &mut Builder, op: BinaryOp, vector: Value) -> Value {
    let first = b.extract(vector, 0);
    (1..b.ty(vector).lanes()).fold(first, |so_far, lane| {
        let next = b.extract(vector, lane);
        b.binary(op, so_far, next)
    })
}
