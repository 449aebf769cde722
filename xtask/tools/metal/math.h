// Functions of floats, computed in double and rounded once, and those common to all numbers.
#pragma once

namespace metal {

// Declares `name` for the scalars of a `kind`, as `body` of the parameters, and for their vectors.
#define WGSLC_FUNCTION1(kind, name, body)                                               \
    template <class T, detail::when<detail::kind<T>> = 0> T name(T a) { return T(body); } \
    template <class T, int N, detail::when<detail::kind<T>> = 0>                        \
    vec<T, N> name(vec<T, N> a) {                                                       \
        WGSLC_PER_LANE(decltype(a), name(a[i]));                                        \
    }
#define WGSLC_FUNCTION2(kind, name, body)                                                    \
    template <class T, detail::when<detail::kind<T>> = 0> T name(T a, T b) { return T(body); } \
    template <class T, int N, detail::when<detail::kind<T>> = 0>                             \
    vec<T, N> name(vec<T, N> a, vec<T, N> b) {                                               \
        WGSLC_PER_LANE(decltype(a), name(a[i], b[i]));                                       \
    }
#define WGSLC_FUNCTION3(kind, name, body)                                                         \
    template <class T, detail::when<detail::kind<T>> = 0>                                          \
    T name(T a, T b, T c) { return T(body); }                                                     \
    template <class T, int N, detail::when<detail::kind<T>> = 0>                                  \
    vec<T, N> name(vec<T, N> a, vec<T, N> b, vec<T, N> c) {                                       \
        WGSLC_PER_LANE(decltype(a), name(a[i], b[i], c[i]));                                      \
    }
#define WGSLC_LIBM(name) WGSLC_FUNCTION1(real, name, __builtin_##name(double(a)))

WGSLC_LIBM(acos) WGSLC_LIBM(acosh) WGSLC_LIBM(asin) WGSLC_LIBM(asinh) WGSLC_LIBM(atan)
WGSLC_LIBM(atanh) WGSLC_LIBM(ceil) WGSLC_LIBM(cos) WGSLC_LIBM(cosh) WGSLC_LIBM(exp)
WGSLC_LIBM(exp2) WGSLC_LIBM(floor) WGSLC_LIBM(log) WGSLC_LIBM(log2) WGSLC_LIBM(rint)
WGSLC_LIBM(round) WGSLC_LIBM(sin) WGSLC_LIBM(sinh) WGSLC_LIBM(sqrt) WGSLC_LIBM(tan)
WGSLC_LIBM(tanh) WGSLC_LIBM(trunc)

WGSLC_FUNCTION1(number, abs, a <= T(0) ? T(0) - a : a)
WGSLC_FUNCTION2(number, min, b < a || a != a ? b : a)
WGSLC_FUNCTION2(number, max, b > a || a != a ? b : a)
WGSLC_FUNCTION3(number, clamp,
    (detail::require(detail::real<T> || b <= c, "crossed bounds"), min(max(a, b), c)))

WGSLC_FUNCTION1(real, fract, a - floor(a))
WGSLC_FUNCTION1(real, rsqrt, 1 / __builtin_sqrt(double(a)))
WGSLC_FUNCTION1(real, saturate, clamp(a, T(0), T(1)))
WGSLC_FUNCTION1(real, sign, int(a > T(0)) - int(a < T(0)))
WGSLC_FUNCTION2(real, atan2, __builtin_atan2(double(a), double(b)))
WGSLC_FUNCTION2(real, fmod, __builtin_fmod(double(a), double(b)))
WGSLC_FUNCTION2(real, powr, a < T(0) ? __builtin_nan("") : __builtin_pow(double(a), double(b)))
WGSLC_FUNCTION2(real, step, b < a ? 0 : 1)
WGSLC_FUNCTION3(real, fma, double(a) * double(b) + double(c))
WGSLC_FUNCTION3(real, mix, a + (b - a) * c)

namespace precise {
template <class T, detail::when<detail::same<detail::lane_of<T>, float>> = 0> T tanh(T a) {
    return metal::tanh(a);
}
} // namespace precise

// One invocation has no neighbours.
WGSLC_FUNCTION1(real, dfdx, a - a)
WGSLC_FUNCTION1(real, dfdy, a - a)
WGSLC_FUNCTION1(real, fwidth, a - a)

template <class T, detail::when<detail::real<T>> = 0> T ldexp(T a, int exponent) {
    return T(__builtin_ldexp(double(a), exponent));
}
template <class T, int N> vec<T, N> ldexp(vec<T, N> a, vec<int, N> exponent) {
    WGSLC_PER_LANE(decltype(a), ldexp(a[i], exponent[i]));
}

template <class T, detail::when<detail::real<T>> = 0> T frexp(T a, thread int& exponent) {
    exponent = 0;
    double fraction = double(a);
    if (fraction == 0 || !__builtin_isfinite(fraction)) return a;
    exponent = __builtin_ilogb(fraction) + 1;
    return T(__builtin_ldexp(fraction, -exponent));
}
template <class T, int N> vec<T, N> frexp(vec<T, N> a, thread vec<int, N>& exponents) {
    int exponent;
    for (int i = 0; i < N; i++) a[i] = frexp(a[i], exponent), exponents[i] = exponent;
    return a;
}

template <class T, detail::when<detail::real<detail::lane_of<T>>> = 0>
T modf(T a, thread detail::undeduced<T>& whole) {
    whole = trunc(a);
    return a - whole;
}

template <class T, detail::when<detail::scalar<T>> = 0> T select(T no, T yes, bool condition) {
    return condition ? yes : no;
}
template <class T, int N>
vec<T, N> select(vec<T, N> no, vec<T, N> yes, detail::undeduced<vec<bool, N>> condition) {
    WGSLC_PER_LANE(decltype(no), condition[i] ? yes[i] : no[i]);
}

template <int N> bool any(vec<bool, N> a) {
    bool result = false;
    for (int i = 0; i < N; i++) result = result || a[i];
    return result;
}
template <int N> bool all(vec<bool, N> a) { return !any(!a); }
inline bool any(bool a) { return a; }
inline bool all(bool a) { return a; }

// The geometric functions have no scalar and no integer forms.
#define WGSLC_GEOMETRIC template <class T, int N, detail::when<detail::real<T>> = 0>
WGSLC_GEOMETRIC T dot(vec<T, N> a, vec<T, N> b) {
    T sum = a[0] * b[0];
    for (int i = 1; i < N; i++) sum += a[i] * b[i];
    return sum;
}
WGSLC_GEOMETRIC T length(vec<T, N> a) { return sqrt(dot(a, a)); }
WGSLC_GEOMETRIC T distance(vec<T, N> a, vec<T, N> b) { return length(a - b); }
WGSLC_GEOMETRIC vec<T, N> normalize(vec<T, N> a) { return a / length(a); }
WGSLC_GEOMETRIC vec<T, N> faceforward(vec<T, N> n, vec<T, N> incident, vec<T, N> reference) {
    return select(-n, n, dot(reference, incident) < T(0));
}
WGSLC_GEOMETRIC vec<T, N> reflect(vec<T, N> incident, vec<T, N> n) {
    return incident - T(2) * dot(n, incident) * n;
}
WGSLC_GEOMETRIC vec<T, N> refract(vec<T, N> incident, vec<T, N> n, T eta) {
    T cosine = dot(n, incident);
    T k = T(1) - eta * eta * (T(1) - cosine * cosine);
    return k < T(0) ? vec<T, N>(T(0)) : eta * incident - (eta * cosine + sqrt(k)) * n;
}
template <class T, detail::when<detail::real<T>> = 0> vec<T, 3> cross(vec<T, 3> a, vec<T, 3> b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

} // namespace metal
