//! Switches for the rewrites that avoid the faults of particular drivers.

use super::options_struct;

options_struct! {
    #[strict]
    /// Rewrites that avoid the faults of particular drivers. None changes what a shader means.
    #[derive(Copy, Default)]
    pub struct Workarounds {
        /// Computes vector `min`, `max` and `clamp` one component at a time.
        pub scalarize_max_min_clamp: bool,
        /// Broadcasts `f16` values across a subgroup packed in a `u32` (Intel Gen9).
        pub polyfill_subgroup_broadcast_f16: bool,
        /// Drops a subgroup minimum or maximum of another one's result (AMD).
        pub collapse_subgroup_min_max: bool,
        /// Keeps constants that hold `f16` out of program scope (Intel).
        pub disable_module_constant_f16: bool,
        /// Computes float `clamp` as `min(max(e, low), high)` (AMD).
        pub polyfill_clamp_float: bool,
        /// Computes `unpack2x16snorm` by shifts and division (AMD, Apple M3 and later).
        pub polyfill_unpack_2x16_snorm: bool,
        /// Computes `unpack2x16unorm` by shifts and division (Apple M3 and later).
        pub polyfill_unpack_2x16_unorm: bool,
        /// Computes `f16` `tanh` in `f32` (AMD).
        pub polyfill_tanh_f16: bool,
        /// Holds the bools of workgroup memory as `u32` (AMD, Intel).
        pub replace_workgroup_bool_with_u32: bool,
        /// Adds a zero from the immediates to the dividend of each `u32` division (Apple).
        pub fix_u32_div_mod: bool,
        /// Stores to a computed component of a bool vector by rewriting the whole vector (Intel).
        pub polyfill_bool_vec_dynamic_store: bool,
    }
}
