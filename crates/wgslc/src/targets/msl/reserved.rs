//! The names that C++, Metal's library or our own helpers have taken.

use crate::lang::WordSet;

pub(super) fn contains(name: &str) -> bool {
    WORDS.contains(name.as_bytes()) || is_numeric_type(name)
}

/// Whether this is a scalar, vector or matrix type, or is set aside for one.
fn is_numeric_type(name: &str) -> bool {
    let scalar = match name.as_bytes() {
        [scalar @ .., b'2'..=b'4', b'x', b'2'..=b'4']
        | [scalar @ .., b'1', b'6']
        | [scalar @ .., b'2'..=b'4' | b'8'] => scalar,
        scalar => scalar,
    };
    let prefixes: [&[u8]; 4] = [b"packed_", b"atomic_", b"simdgroup_", b"matrix_"];
    matches!(
        prefixes.iter().find_map(|prefix| scalar.strip_prefix(*prefix)).unwrap_or(scalar),
        b"bool"
            | b"char"
            | b"uchar"
            | b"short"
            | b"ushort"
            | b"int"
            | b"uint"
            | b"long"
            | b"ulong"
            | b"half"
            | b"float"
            | b"bfloat"
            | b"double"
            | b"llong"
            | b"ullong"
    )
}

static WORDS: WordSet = WordSet::new(concat!(
    // Our helpers.
    "Array as_packed ",
    // C++.
    "alignas alignof and and_eq asm auto bitand bitor break case catch char8_t char16_t char32_t
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit
    continue decltype default defined delete do dynamic_cast else enum explicit export extern false
    final for friend goto if inline main mutable namespace new noexcept not not_eq nullptr operator
    or or_eq override private protected public register reinterpret_cast requires restrict return
    signed sizeof static static_assert static_cast std struct switch template this thread_local
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
    while xor xor_eq ",
    // Metal's keywords and namespaces.
    "as_type constant device fast fragment kernel metal object_data precise ray_data raytracing
    thread threadgroup threadgroup_imageblock vec_step vertex ",
    // Its types.
    "access address array array_ref atomic bias border_color compare_func component coord
    depth2d depth2d_array depth2d_ms depth2d_ms_array depthcube depthcube_array filter gradient2d
    gradient3d gradientcube imageblock imageblock_slice int8_t int16_t int32_t int64_t interpolant
    intptr_t level lod_clamp mag_filter matrix max_anisotropy mem_flags memory_order
    memory_order_relaxed memory_order_seq_cst mesh min_filter min_lod_clamp mip_filter nullptr_t
    numeric_limits packed_vec patch_control_point primitive_type ptrdiff_t quad_vote r_address
    r8snorm r8unorm r16snorm r16unorm reduction render_command rg8snorm rg8unorm rg11b10f rg16snorm
    rg16unorm rgb9e5 rgb10a2 rgba8snorm rgba8unorm rgba16snorm rgba16unorm s_address sampler
    simd_vote simdgroup_matrix size_t sparse_color srgba8unorm t_address texture1d texture1d_array
    texture2d texture2d_array texture2d_ms texture2d_ms_array texture3d texture_buffer texturecube
    texturecube_array thread_scope topology uint8_t uint16_t uint32_t uint64_t uintptr_t uniform
    vec visible_function_table ",
    // Its functions.
    "abs absdiff acos acosh addsat all any asin asinh atan atan2 atanh
    atomic_compare_exchange_weak_explicit atomic_exchange_explicit atomic_fetch_add_explicit
    atomic_fetch_and_explicit atomic_fetch_max_explicit atomic_fetch_min_explicit
    atomic_fetch_or_explicit atomic_fetch_sub_explicit atomic_fetch_xor_explicit
    atomic_load_explicit atomic_max_explicit atomic_min_explicit atomic_store_explicit ceil clamp
    clz copysign cos cosh cospi cross ctz determinant dfdx dfdy discard_fragment distance
    distance_squared divide dot exp exp2 exp10 extract_bits fabs faceforward fdim floor fma fmax
    fmax3 fmedian3 fmin fmin3 fmod fract frexp fwidth get_num_samples get_sample_position hadd
    ilogb insert_bits isfinite isinf isnan isnormal isordered isunordered ldexp length
    length_squared log log2 log10 mad24 madhi madsat max max3 median3 min min3 mix modf mul24 mulhi
    nextafter normalize pack_float_to_snorm2x16 pack_float_to_snorm4x8 pack_float_to_unorm2x16
    pack_float_to_unorm4x8 popcount pow powr quad_broadcast quad_shuffle_xor reflect refract
    reverse_bits rhadd rint rotate round rsqrt saturate select sign signbit simd_all simd_and
    simd_any simd_ballot simd_broadcast simd_broadcast_first simd_is_first simd_max simd_min
    simd_or simd_prefix_exclusive_product simd_prefix_exclusive_sum simd_prefix_inclusive_product
    simd_prefix_inclusive_sum simd_product simd_shuffle simd_shuffle_down simd_shuffle_up
    simd_shuffle_xor simd_sum simd_xor simdgroup_barrier sin sincos sinh sinpi smoothstep sqrt step
    subsat tan tanh tanpi threadgroup_barrier transpose trunc unpack_snorm2x16_to_float
    unpack_snorm4x8_to_float unpack_unorm2x16_to_float unpack_unorm4x8_to_float ",
    // Its macros.
    "CHAR_BIT CHAR_MAX CHAR_MIN DBL_DIG DBL_EPSILON DBL_MANT_DIG DBL_MAX DBL_MAX_10_EXP DBL_MAX_EXP
    DBL_MIN DBL_MIN_10_EXP DBL_MIN_EXP DBL_RADIX FLT_DECIMAL_DIG FLT_DIG FLT_EPSILON FLT_MANT_DIG
    FLT_MAX FLT_MAX_10_EXP FLT_MAX_EXP FLT_MIN FLT_MIN_10_EXP FLT_MIN_EXP FLT_RADIX FP_ILOGB0
    FP_ILOGBNAN HALF_DECIMAL_DIG HALF_DIG HALF_EPSILON HALF_MANT_DIG HALF_MAX HALF_MAX_10_EXP
    HALF_MAX_EXP HALF_MIN HALF_MIN_10_EXP HALF_MIN_EXP HALF_RADIX HUGE_VAL HUGE_VALF HUGE_VALH
    INFINITY INT_MAX INT_MIN LONG_MAX LONG_MIN MAXFLOAT MAXHALF METAL_ALIGN METAL_ASM METAL_CONST
    METAL_DEPRECATED METAL_ENABLE_IF METAL_FUNC METAL_INTERNAL METAL_NON_NULL_RETURN METAL_NORETURN
    METAL_NOTHROW METAL_PURE METAL_UNAVAILABLE M_1_PI M_1_PI_F M_1_PI_H M_2_PI M_2_PI_F M_2_PI_H
    M_2_SQRTPI M_2_SQRTPI_F M_2_SQRTPI_H M_E M_E_F M_E_H M_LN2 M_LN2_F M_LN2_H M_LN10 M_LN10_F
    M_LN10_H M_LOG2E M_LOG2E_F M_LOG2E_H M_LOG10E M_LOG10E_F M_LOG10E_H M_PI M_PI_2 M_PI_2_F
    M_PI_2_H M_PI_4 M_PI_4_F M_PI_4_H M_PI_F M_PI_H M_SQRT1_2 M_SQRT1_2_F M_SQRT1_2_H M_SQRT2
    M_SQRT2_F M_SQRT2_H NAN NULL SCHAR_MAX SCHAR_MIN SHRT_MAX SHRT_MIN UCHAR_MAX UINT_MAX
    ULONG_MAX USHRT_MAX assert ",
));
