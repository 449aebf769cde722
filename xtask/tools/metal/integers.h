// Functions on the bits of integers, and packing of floats into them.
#pragma once

namespace metal {

WGSLC_FUNCTION1(integer, clz, __builtin_clzg(uint(a), 32))
WGSLC_FUNCTION1(integer, ctz, __builtin_ctzg(uint(a), 32))
WGSLC_FUNCTION1(integer, popcount, __builtin_popcount(uint(a)))
WGSLC_FUNCTION1(integer, reverse_bits, __builtin_bitreverse32(uint(a)))

namespace detail {
inline uint field_mask(uint offset, uint bits) {
    require(ulong(offset) + bits <= 32, "a bit field that passes the word");
    return uint(((1ul << bits) - 1) << offset);
}
} // namespace detail

template <class T, detail::when<detail::integer<detail::lane_of<T>>> = 0>
T extract_bits(T a, uint offset, uint bits) {
    using U = detail::with_lane<T, uint>;
    if (detail::field_mask(offset, bits) == 0) return T(0);
    return T(U(a) << (32 - offset - bits)) >> (32 - bits);
}

template <class T, detail::when<detail::integer<detail::lane_of<T>>> = 0>
T insert_bits(T base, T field, uint offset, uint bits) {
    using U = detail::with_lane<T, uint>;
    uint mask = detail::field_mask(offset, bits);
    return T((U(base) & ~mask) | ((U(field) << offset) & mask));
}

namespace detail {

template <int N> uint pack(vec<float, N> a, bool is_signed) {
    uint bits = 32 / N, word = 0;
    float scale = float(field_mask(0, bits - is_signed));
    for (uint i = 0; i < N; i++) {
        float lane = rint(clamp(a[i], is_signed ? -1.0f : 0.0f, 1.0f) * scale);
        word = insert_bits(word, uint(int(lane)), i * bits, bits);
    }
    return word;
}

template <int N, class T> vec<float, N> unpack(T word) {
    using Result = vec<float, N>;
    uint bits = 32 / N;
    float scale = float(field_mask(0, bits - same<T, int>));
    WGSLC_PER_LANE(Result, max(float(extract_bits(word, i * bits, bits)) / scale, -1.0f));
}

} // namespace detail

inline uint pack_float_to_unorm4x8(float4 a) { return detail::pack(a, false); }
inline uint pack_float_to_snorm4x8(float4 a) { return detail::pack(a, true); }
inline uint pack_float_to_unorm2x16(float2 a) { return detail::pack(a, false); }
inline uint pack_float_to_snorm2x16(float2 a) { return detail::pack(a, true); }
inline float4 unpack_unorm4x8_to_float(uint a) { return detail::unpack<4>(a); }
inline float4 unpack_snorm4x8_to_float(uint a) { return detail::unpack<4>(int(a)); }
inline float2 unpack_unorm2x16_to_float(uint a) { return detail::unpack<2>(a); }
inline float2 unpack_snorm2x16_to_float(uint a) { return detail::unpack<2>(int(a)); }

} // namespace metal
