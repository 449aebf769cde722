// Textures and samplers. They are checked, not run.
#pragma once

namespace metal {

enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };

struct sampler {
    ulong hidden_handle;
};

struct bias {
    explicit bias(float) {}
};
struct level {
    explicit level(float) {}
};
struct gradient2d {
    gradient2d(float2, float2) {}
};
struct gradient3d {
    gradient3d(float3, float3) {}
};
struct gradientcube {
    gradientcube(float3, float3) {}
};

namespace detail {

// A parameter that takes only `T`, so that a scalar is not taken for a coordinate or an offset.
template <class T> struct exactly {
    template <class U, when<same<U, T>> = 0> exactly(U) {}
};
using uv = exactly<float2>;
using uvw = exactly<float3>;
using offset2 = exactly<int2>;
using offset3 = exactly<int3>;

} // namespace detail

#define WGSLC_METHOD(allowed, signature)                                      \
    signature const {                                                         \
        static_assert(allowed, "the texture's access mode does not allow it"); \
        wgslc_not_executable();                                               \
    }
#define WGSLC_SAMPLE(name, ...) WGSLC_METHOD(A == access::sample, texel name(sampler, __VA_ARGS__))
#define WGSLC_GATHER(name, ...) WGSLC_METHOD(A == access::sample, quad name(sampler, __VA_ARGS__))
#define WGSLC_READ(...) WGSLC_METHOD(A != access::write, texel read(__VA_ARGS__))
#define WGSLC_WRITE(...)                                                                          \
    WGSLC_METHOD(A == access::write || A == access::read_write,                                   \
                 void write(detail::exactly<texel>, __VA_ARGS__))                                 \
    void fence() { static_assert(A == access::read_write, "only read-write textures have fences"); }
#define WGSLC_QUERY(name, ...) WGSLC_METHOD(true, uint get_##name(__VA_ARGS__))
#define WGSLC_MIPMAPPED \
    WGSLC_QUERY(width, uint = 0) WGSLC_QUERY(height, uint = 0) WGSLC_QUERY(num_mip_levels)

// Each way of choosing the level, after the parameters `...` and before `tail`.
#define WGSLC_LEVELS(name, gradient, tail, ...)        \
    WGSLC_SAMPLE(name, __VA_ARGS__ tail())             \
    WGSLC_SAMPLE(name, __VA_ARGS__, bias tail())       \
    WGSLC_SAMPLE(name, __VA_ARGS__, level tail())      \
    WGSLC_SAMPLE(name, __VA_ARGS__, gradient tail())
#define WGSLC_NO_OFFSET()
#define WGSLC_OFFSET2() , detail::offset2 = int2(0)
#define WGSLC_OFFSET3() , detail::offset3 = int3(0)

#define WGSLC_TEXTURE(name, Texel, default_access, ...)                    \
    template <class T, access A = access::default_access> struct name {    \
        static_assert(detail::number<T>);                                  \
        using quad = vec<T, 4>;                                            \
        using texel = Texel;                                               \
        ulong hidden_handle;                                               \
        __VA_ARGS__                                                        \
    };

WGSLC_TEXTURE(texture1d, quad, sample,
    WGSLC_SAMPLE(sample, float) WGSLC_READ(uint) WGSLC_WRITE(uint)
    WGSLC_QUERY(width) WGSLC_QUERY(num_mip_levels))
WGSLC_TEXTURE(texture2d, quad, sample,
    WGSLC_LEVELS(sample, gradient2d, WGSLC_OFFSET2, detail::uv)
    WGSLC_GATHER(gather, detail::uv WGSLC_OFFSET2(), component = component::x)
    WGSLC_READ(detail::exactly<uint2>, uint = 0) WGSLC_WRITE(detail::exactly<uint2>)
    WGSLC_MIPMAPPED)
WGSLC_TEXTURE(texture2d_array, quad, sample,
    WGSLC_LEVELS(sample, gradient2d, WGSLC_OFFSET2, detail::uv, uint)
    WGSLC_GATHER(gather, detail::uv, uint WGSLC_OFFSET2(), component = component::x)
    WGSLC_READ(detail::exactly<uint2>, uint, uint = 0) WGSLC_WRITE(detail::exactly<uint2>, uint)
    WGSLC_MIPMAPPED WGSLC_QUERY(array_size))
WGSLC_TEXTURE(texture3d, quad, sample,
    WGSLC_LEVELS(sample, gradient3d, WGSLC_OFFSET3, detail::uvw)
    WGSLC_READ(detail::exactly<uint3>, uint = 0) WGSLC_WRITE(detail::exactly<uint3>)
    WGSLC_MIPMAPPED WGSLC_QUERY(depth, uint = 0))
WGSLC_TEXTURE(texturecube, quad, sample,
    WGSLC_LEVELS(sample, gradientcube, WGSLC_NO_OFFSET, detail::uvw)
    WGSLC_GATHER(gather, detail::uvw, component = component::x)
    WGSLC_MIPMAPPED)
WGSLC_TEXTURE(texturecube_array, quad, sample,
    WGSLC_LEVELS(sample, gradientcube, WGSLC_NO_OFFSET, detail::uvw, uint)
    WGSLC_GATHER(gather, detail::uvw, uint, component = component::x)
    WGSLC_MIPMAPPED WGSLC_QUERY(array_size))

#define WGSLC_MULTISAMPLED                                          \
    static_assert(A == access::read, "multisampled textures are read"); \
    WGSLC_READ(detail::exactly<uint2>, uint)                        \
    WGSLC_QUERY(width) WGSLC_QUERY(height) WGSLC_QUERY(num_samples)
WGSLC_TEXTURE(texture2d_ms, quad, read, WGSLC_MULTISAMPLED)
WGSLC_TEXTURE(depth2d_ms, T, read, WGSLC_MULTISAMPLED)

#define WGSLC_DEPTH(gradient, tail, ...)                              \
    static_assert(detail::same<T, float>, "depth is float");          \
    WGSLC_LEVELS(sample, gradient, tail, __VA_ARGS__)                 \
    WGSLC_LEVELS(sample_compare, gradient, tail, __VA_ARGS__, float)  \
    WGSLC_GATHER(gather, __VA_ARGS__ tail())                          \
    WGSLC_GATHER(gather_compare, __VA_ARGS__, float tail())           \
    WGSLC_MIPMAPPED
WGSLC_TEXTURE(depth2d, T, sample,
    WGSLC_DEPTH(gradient2d, WGSLC_OFFSET2, detail::uv) WGSLC_READ(detail::exactly<uint2>, uint = 0))
WGSLC_TEXTURE(depth2d_array, T, sample,
    WGSLC_DEPTH(gradient2d, WGSLC_OFFSET2, detail::uv, uint)
    WGSLC_READ(detail::exactly<uint2>, uint, uint = 0) WGSLC_QUERY(array_size))
WGSLC_TEXTURE(depthcube, T, sample, WGSLC_DEPTH(gradientcube, WGSLC_NO_OFFSET, detail::uvw))
WGSLC_TEXTURE(depthcube_array, T, sample,
    WGSLC_DEPTH(gradientcube, WGSLC_NO_OFFSET, detail::uvw, uint) WGSLC_QUERY(array_size))

} // namespace metal
