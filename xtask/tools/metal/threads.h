// Barriers, atomics, discard and SIMD-group functions.
//
// Invocations take turns on one thread and change over only at barriers, so atomics need no locks.
#pragma once

// The runner's side: see runner.cpp.
extern "C" void wgslc_barrier();
extern "C" void wgslc_discard();
extern "C" [[noreturn]] void wgslc_not_executable();

namespace metal {

enum class mem_flags { mem_none, mem_device, mem_threadgroup, mem_texture = 4 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
inline void threadgroup_barrier(mem_flags) { wgslc_barrier(); }
inline void discard_fragment() { wgslc_discard(); }

enum memory_order { memory_order_relaxed };

template <class T> struct atomic {
    T hidden_value;

    atomic() = default;
    atomic(const atomic&) = delete;
    void operator=(const atomic&) = delete;
};
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;
using atomic_ulong = atomic<ulong>;

#define WGSLC_ATOMIC template <class T, detail::when<sizeof(T) == 4> = 0>
#define WGSLC_UPDATE(space, name, updated)                                                       \
    WGSLC_ATOMIC T atomic_##name##_explicit(space atomic<T>* object, detail::undeduced<T> operand, \
                                            memory_order) {                                      \
        T old = object->hidden_value;                                                            \
        object->hidden_value = T(updated);                                                       \
        return old;                                                                              \
    }
#define WGSLC_ATOMICS(space)                                                                     \
    WGSLC_UPDATE(space, exchange, operand)                                                       \
    WGSLC_UPDATE(space, fetch_add, uint(old) + uint(operand))                                    \
    WGSLC_UPDATE(space, fetch_sub, uint(old) - uint(operand))                                    \
    WGSLC_UPDATE(space, fetch_min, min(old, operand))                                            \
    WGSLC_UPDATE(space, fetch_max, max(old, operand))                                            \
    WGSLC_UPDATE(space, fetch_and, old & operand)                                                \
    WGSLC_UPDATE(space, fetch_or, old | operand)                                                 \
    WGSLC_UPDATE(space, fetch_xor, old ^ operand)                                                \
    WGSLC_ATOMIC T atomic_load_explicit(const space atomic<T>* object, memory_order) {           \
        return object->hidden_value;                                                             \
    }                                                                                            \
    WGSLC_ATOMIC void atomic_store_explicit(space atomic<T>* object, detail::undeduced<T> value, \
                                            memory_order) {                                      \
        object->hidden_value = value;                                                            \
    }                                                                                            \
    WGSLC_ATOMIC bool atomic_compare_exchange_weak_explicit(                                     \
        space atomic<T>* object, thread detail::undeduced<T>* expected,                          \
        detail::undeduced<T> value, memory_order, memory_order) {                                \
        bool equal = object->hidden_value == *expected;                                          \
        if (equal) object->hidden_value = value;                                                 \
        else *expected = object->hidden_value;                                                   \
        return equal;                                                                            \
    }
WGSLC_ATOMICS(device)
WGSLC_ATOMICS(threadgroup)

inline void atomic_min_explicit(device atomic_ulong* object, ulong operand, memory_order) {
    object->hidden_value = min(object->hidden_value, operand);
}
inline void atomic_max_explicit(device atomic_ulong* object, ulong operand, memory_order) {
    object->hidden_value = max(object->hidden_value, operand);
}

// SIMD-group functions are checked, not run.
struct simd_vote {
    using vote_t = ulong;
    explicit operator vote_t() const { wgslc_not_executable(); }
};
inline simd_vote simd_ballot(bool) { wgslc_not_executable(); }
inline bool simd_all(bool) { wgslc_not_executable(); }
inline bool simd_any(bool) { wgslc_not_executable(); }
inline bool simd_is_first() { wgslc_not_executable(); }

#define WGSLC_SIMD(kind, name, ...)                                              \
    template <class T, detail::when<detail::kind<detail::lane_of<T>>> = 0>       \
    T name(__VA_ARGS__) {                                                        \
        wgslc_not_executable();                                                  \
    }
WGSLC_SIMD(number, simd_sum, T)
WGSLC_SIMD(number, simd_product, T)
WGSLC_SIMD(number, simd_min, T)
WGSLC_SIMD(number, simd_max, T)
WGSLC_SIMD(integer, simd_and, T)
WGSLC_SIMD(integer, simd_or, T)
WGSLC_SIMD(integer, simd_xor, T)
WGSLC_SIMD(number, simd_prefix_exclusive_sum, T)
WGSLC_SIMD(number, simd_prefix_inclusive_sum, T)
WGSLC_SIMD(number, simd_prefix_exclusive_product, T)
WGSLC_SIMD(number, simd_prefix_inclusive_product, T)
WGSLC_SIMD(number, simd_broadcast_first, T)
WGSLC_SIMD(number, simd_broadcast, T, ushort)
WGSLC_SIMD(number, simd_shuffle, T, ushort)
WGSLC_SIMD(number, simd_shuffle_xor, T, ushort)
WGSLC_SIMD(number, simd_shuffle_up, T, ushort)
WGSLC_SIMD(number, simd_shuffle_down, T, ushort)
WGSLC_SIMD(number, quad_broadcast, T, ushort)
WGSLC_SIMD(number, quad_shuffle_xor, T, ushort)

} // namespace metal
