// Scalars, vectors and packed vectors. Vectors are classes because clang's own have no bool lanes.
#pragma once

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using int8_t = signed char;
using size_t = unsigned long;

namespace metal {

template <class T, int N> struct vec;

namespace detail {

template <bool> struct enable {};
template <> struct enable<true> { using type = int; };
template <bool Condition> using when = typename enable<Condition>::type;

template <class T> struct identity { using type = T; };
template <class T> using undeduced = typename identity<T>::type;

template <class A, class B> constexpr bool same = __is_same(A, B);
template <class T> constexpr bool real = same<T, float> || same<T, half>;
template <class T> constexpr bool integer = __is_integral(T) && !same<T, bool>;
template <class T> constexpr bool number = real<T> || integer<T>;
template <class T> constexpr bool scalar = number<T> || same<T, bool>;

// Treats a scalar as a vector of one lane.
template <class T> struct shape {
    using lane = T;
    template <class U> using with = U;
    static constexpr int lanes = 1;
};
template <class T, int N> struct shape<vec<T, N>> {
    using lane = T;
    template <class U> using with = vec<U, N>;
    static constexpr int lanes = N;
};
template <class T> using lane_of = typename shape<T>::lane;
template <class T, class U> using with_lane = typename shape<T>::template with<U>;

// Ends the run where Metal leaves the result undefined.
extern "C" [[noreturn]] void wgslc_undefined(const __constant char* what);
inline void require(bool defined, const __constant char* what) {
    if (!defined) wgslc_undefined(what);
}

#define WGSLC_SWIZZLE(name, n, ...)                                   \
    vec<T, n> get_##name() const { return vec<T, n>(__VA_ARGS__); }   \
    __declspec(property(get = get_##name)) vec<T, n> name;
#define WGSLC_SWIZZLE4(d, a, b, c) WGSLC_SWIZZLE(a##b##c##d, 4, a, b, c, d)
#define WGSLC_SWIZZLE3(c, a, b) \
    WGSLC_SWIZZLE(a##b##c, 3, a, b, c) WGSLC_LANES(WGSLC_SWIZZLE4, a, b, c)
#define WGSLC_SWIZZLE2(b, a) \
    WGSLC_SWIZZLE(a##b, 2, a, b) WGSLC_THIRD_LANES(WGSLC_SWIZZLE3, a, b)
#define WGSLC_SWIZZLES(a) WGSLC_SECOND_LANES(WGSLC_SWIZZLE2, a)

template <class T, int N> struct components;

// The preprocessor does not expand a macro within itself, so each depth has its own list.
#define WGSLC_SECOND_LANES(F, ...) \
    F(x, __VA_ARGS__) F(y, __VA_ARGS__) WGSLC_MORE_SECOND(F, __VA_ARGS__)
#define WGSLC_THIRD_LANES(F, ...) \
    F(x, __VA_ARGS__) F(y, __VA_ARGS__) WGSLC_MORE_THIRD(F, __VA_ARGS__)
#define WGSLC_LANES(F, ...) F(x, __VA_ARGS__) F(y, __VA_ARGS__) WGSLC_MORE(F, __VA_ARGS__)

#define WGSLC_MORE_SECOND(...)
#define WGSLC_MORE_THIRD(...)
#define WGSLC_MORE(...)
template <class T> struct alignas(2 * sizeof(T)) components<T, 2> {
    T x, y;
    WGSLC_SWIZZLES(x) WGSLC_SWIZZLES(y)
};
#undef WGSLC_MORE_SECOND
#undef WGSLC_MORE_THIRD
#undef WGSLC_MORE

#define WGSLC_MORE_SECOND(F, ...) F(z, __VA_ARGS__)
#define WGSLC_MORE_THIRD(F, ...) F(z, __VA_ARGS__)
#define WGSLC_MORE(F, ...) F(z, __VA_ARGS__)
template <class T> struct alignas(4 * sizeof(T)) components<T, 3> {
    // A store may write all four lanes, so here it always does.
    T x, y, z, spare_lane = T(0);
    WGSLC_SWIZZLES(x) WGSLC_SWIZZLES(y) WGSLC_SWIZZLES(z)
};
#undef WGSLC_MORE_SECOND
#undef WGSLC_MORE_THIRD
#undef WGSLC_MORE

#define WGSLC_MORE_SECOND(F, ...) F(z, __VA_ARGS__) F(w, __VA_ARGS__)
#define WGSLC_MORE_THIRD(F, ...) F(z, __VA_ARGS__) F(w, __VA_ARGS__)
#define WGSLC_MORE(F, ...) F(z, __VA_ARGS__) F(w, __VA_ARGS__)
template <class T> struct alignas(4 * sizeof(T)) components<T, 4> {
    T x, y, z, w;
    WGSLC_SWIZZLES(x) WGSLC_SWIZZLES(y) WGSLC_SWIZZLES(z) WGSLC_SWIZZLES(w)
};

} // namespace detail

// The vector of type `Result` whose lane `i` is `value`.
#define WGSLC_PER_LANE(Result, value)              \
    Result result;                                 \
    for (int i = 0; i < N; i++) result[i] = value; \
    return result

#define WGSLC_OPERATOR(op, allowed)                                                \
    friend vec operator op(vec a, vec b) {                                         \
        static_assert(allowed, "no operator " #op " for vectors of this type");    \
        WGSLC_PER_LANE(vec, T(a[i] op b[i]));                                      \
    }                                                                              \
    void operator op##=(vec b) { *this = *this op b; }
#define WGSLC_LOGICAL(op)                                                          \
    friend vec operator op(vec a, vec b) {                                         \
        static_assert(detail::same<T, bool>, "operator " #op " needs bool lanes"); \
        WGSLC_PER_LANE(vec, a[i] op b[i]);                                         \
    }
#define WGSLC_COMPARISON(op) \
    friend flags operator op(vec a, vec b) { WGSLC_PER_LANE(flags, a[i] op b[i]); }
#define WGSLC_SHIFT(op)                                                            \
    template <class U, detail::when<detail::integer<T> && detail::integer<U>> = 0> \
    vec operator op(vec<U, N> count) const {                                       \
        WGSLC_PER_LANE(vec, T((*this)[i] op count[i]));                            \
    }                                                                              \
    vec operator op(uint count) const { return *this op vec<uint, N>(count); }     \
    template <class U> void operator op##=(U count) { *this = *this op count; }

template <class T, int N> struct vec : detail::components<T, N> {
    using lanes = detail::components<T, N>;
    using flags = vec<bool, N>;
    template <class U> using only_lane = detail::when<detail::same<U, T>>;

    vec() = default;
    template <class U, only_lane<U> = 0> constexpr vec(U all) : lanes(spread(all, all, all, all)) {}
    template <class U, detail::when<detail::scalar<U> && !detail::same<U, T>> = 0>
    explicit constexpr vec(U all) : vec(T(all)) {}
    template <class U> explicit vec(vec<U, N> other) {
        for (int i = 0; i < N; i++) (*this)[i] = T(other[i]);
    }

#define WGSLC_WIDTH(n) template <int M = N, detail::when<M == n> = 0> constexpr
    WGSLC_WIDTH(2) vec(T a, T b) : lanes{a, b} {}
    WGSLC_WIDTH(3) vec(T a, T b, T c) : lanes{a, b, c} {}
    WGSLC_WIDTH(4) vec(T a, T b, T c, T d) : lanes{a, b, c, d} {}
#undef WGSLC_WIDTH
    // `K` is deduced, so that no scalar stands in for a vector.
#define WGSLC_WIDTH(n) template <int K, detail::when<K + n == N> = 0> constexpr
    WGSLC_WIDTH(1) vec(vec<T, K> a, T b) : lanes(spread(a.x, a.y, K == 2 ? b : a[K - 1], b)) {}
    WGSLC_WIDTH(1) vec(T a, vec<T, K> b) : lanes(spread(a, b.x, b.y, b[K - 1])) {}
    WGSLC_WIDTH(K) vec(vec<T, K> a, vec<T, K> b) : lanes{a.x, a.y, b.x, b.y} {}
    WGSLC_WIDTH(2) vec(vec<T, K> a, T b, T c) : lanes{a.x, a.y, b, c} {}
    WGSLC_WIDTH(2) vec(T a, vec<T, K> b, T c) : lanes{a, b.x, b.y, c} {}
    WGSLC_WIDTH(2) vec(T a, T b, vec<T, K> c) : lanes{a, b, c.x, c.y} {}
#undef WGSLC_WIDTH

    // The reference is in no space that MSL can name, so a lane has no address, as in Metal.
    T& operator[](uint i) {
        detail::require(i < N, "a lane out of range");
        return (&this->x)[i];
    }
    T operator[](uint i) const {
        detail::require(i < N, "a lane out of range");
        return (&this->x)[i];
    }

    WGSLC_OPERATOR(+, detail::number<T>)
    WGSLC_OPERATOR(-, detail::number<T>)
    WGSLC_OPERATOR(*, detail::number<T>)
    WGSLC_OPERATOR(/, detail::number<T>)
    WGSLC_OPERATOR(%, detail::integer<T>)
    WGSLC_OPERATOR(&, !detail::real<T>)
    WGSLC_OPERATOR(|, !detail::real<T>)
    WGSLC_OPERATOR(^, !detail::real<T>)
    WGSLC_LOGICAL(&&)
    WGSLC_LOGICAL(||)
    WGSLC_SHIFT(<<)
    WGSLC_SHIFT(>>)
    WGSLC_COMPARISON(==)
    WGSLC_COMPARISON(!=)
    WGSLC_COMPARISON(<)
    WGSLC_COMPARISON(<=)
    WGSLC_COMPARISON(>)
    WGSLC_COMPARISON(>=)
    vec operator-() const { WGSLC_PER_LANE(vec, T(-(*this)[i])); }
    vec operator~() const { WGSLC_PER_LANE(vec, T(~(*this)[i])); }
    flags operator!() const { WGSLC_PER_LANE(flags, !(*this)[i]); }

  private:
    static constexpr lanes spread(T a, T b, [[maybe_unused]] T c, [[maybe_unused]] T d) {
        if constexpr (N == 2) return {a, b};
        else if constexpr (N == 3) return {a, b, c};
        else return {a, b, c, d};
    }
};

// Three lanes with the size and alignment of three scalars.
template <class T> struct packed_vec3 {
    T x, y, z;

    packed_vec3() = default;
    constexpr packed_vec3(vec<T, 3> value) : x(value.x), y(value.y), z(value.z) {}
    constexpr packed_vec3(T a, T b, T c) : x(a), y(b), z(c) {}
    operator vec<T, 3>() const { return vec<T, 3>(x, y, z); }
    T& operator[](uint i) {
        detail::require(i < 3, "a lane out of range");
        return (&x)[i];
    }
    T operator[](uint i) const { return vec<T, 3>(x, y, z)[i]; }
};

} // namespace metal

#define WGSLC_VECTORS(T)             \
    using T##2 = metal::vec<T, 2>;   \
    using T##3 = metal::vec<T, 3>;   \
    using T##4 = metal::vec<T, 4>;   \
    static_assert(sizeof(T##3) == 4 * sizeof(T) && alignof(T##2) == sizeof(T##2));
WGSLC_VECTORS(bool)
WGSLC_VECTORS(int)
WGSLC_VECTORS(uint)
WGSLC_VECTORS(half)
WGSLC_VECTORS(float)

using packed_int3 = metal::packed_vec3<int>;
using packed_uint3 = metal::packed_vec3<uint>;
using packed_half3 = metal::packed_vec3<half>;
using packed_float3 = metal::packed_vec3<float>;

template <class To, class From> To as_type(From value) {
    static_assert(sizeof(To) == sizeof(From), "as_type needs types of one size");
    static_assert(metal::detail::number<metal::detail::lane_of<To>> &&
                      metal::detail::number<metal::detail::lane_of<From>>,
                  "as_type needs numbers or vectors of numbers");
    return __builtin_bit_cast(To, value);
}
