//! What a Vulkan host can choose.

use alloc::collections::BTreeSet;

use crate::error::Error;
use crate::lang::BindingPoint;
use crate::options::{CommonOptions, Version, options_struct};
use crate::passes::{Expansion, Expansions};
use crate::prelude::*;

options_struct! {
    #[target]
    /// Options for SPIR-V. With the defaults, the code runs on Vulkan 1.1 and needs no feature
    /// beyond those that the shader itself uses.
    pub struct Options {
        /// From 1.3, the default, to 1.6.
        pub spirv_version: Version,
        /// The path of the source. With it, the code holds the source and the line of each
        /// instruction, for debuggers.
        pub debug_source_path: Option<String>,
        /// Textures, by `@group` and `@binding`, that may share a slot with their sampler.
        pub statically_paired_texture_binding_points: BTreeSet<BindingPoint>,
        /// Declares `f16` inputs and outputs as such, which is the default. If not, they are `f32`.
        pub use_storage_input_output_16: bool,
        /// Leaves `discard` to `SPV_EXT_demote_to_helper_invocation`.
        pub use_demote_to_helper_invocation: bool,
        /// Leaves zeroing to `VK_KHR_zero_initialize_workgroup_memory`.
        pub use_zero_initialize_workgroup_memory: bool,
        /// Uses `SPV_KHR_vulkan_memory_model` in place of `Coherent` variables.
        pub use_vulkan_memory_model: bool,
        /// Leaves texture loads out of range to the driver's `robustImageAccess`.
        pub disable_image_robustness: bool,
        /// Leaves indices of runtime-sized arrays to the driver's `robustBufferAccess2`.
        pub disable_runtime_sized_array_index_clamping: bool,
        /// Expands `dot4I8Packed` and `dot4U8Packed`, which is the default. If not, they use
        /// `SPV_KHR_integer_dot_product`.
        pub dot_4x8_packed: bool,
        /// Asks for `SPV_KHR_maximal_reconvergence`.
        pub use_maximal_reconvergence: bool,
        /// Asks for `SPV_KHR_subgroup_uniform_control_flow` in compute and fragment shaders,
        /// unless `use_maximal_reconvergence` is set.
        pub use_subgroup_uniform_control_flow: bool,
        /// Leaves no function with a texture or sampler parameter.
        pub dva_transform_handle: bool,
        /// Packs and unpacks four normalised bytes by arithmetic.
        pub polyfill_pack_unpack_4x8_norm: bool,
        /// Negates a float by flipping its sign bit (AMD, Mesa).
        pub polyfill_float_negation: bool,
        /// Computes the `abs` of a float by clearing its sign bit (AMD, Mesa).
        pub polyfill_float_abs: bool,
        /// Computes `length` and `distance` of scalars with `abs` (AMD, Mesa).
        pub polyfill_length_scalar_float: bool,
        /// The same as `polyfill_length_scalar_float`.
        pub polyfill_distance_scalar_float: bool,
        /// Computes `saturate` of an `f16` vector as `min` and then `max`.
        pub polyfill_saturate_as_min_max_f16: bool,
        /// Stores to a workgroup atomic by an exchange.
        pub replace_workgroup_atomic_store_with_exchange: bool,
        /// Tests an unsigned `x == 0` as `x < 1`.
        pub replace_unsigned_compare_zero: bool,
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            common: CommonOptions::default(),
            spirv_version: OLDEST,
            debug_source_path: None,
            statically_paired_texture_binding_points: BTreeSet::new(),
            use_storage_input_output_16: true,
            use_demote_to_helper_invocation: false,
            use_zero_initialize_workgroup_memory: false,
            use_vulkan_memory_model: false,
            disable_image_robustness: false,
            disable_runtime_sized_array_index_clamping: false,
            dot_4x8_packed: true,
            use_maximal_reconvergence: false,
            use_subgroup_uniform_control_flow: false,
            dva_transform_handle: false,
            polyfill_pack_unpack_4x8_norm: false,
            polyfill_float_negation: false,
            polyfill_float_abs: false,
            polyfill_length_scalar_float: false,
            polyfill_distance_scalar_float: false,
            polyfill_saturate_as_min_max_f16: false,
            replace_workgroup_atomic_store_with_exchange: false,
            replace_unsigned_compare_zero: false,
        }
    }
}

const OLDEST: Version = Version::new(1, 3);
const NEWEST: Version = Version::new(1, 6);

impl Options {
    pub(super) fn check(&self) -> Result<(), Error> {
        let version = self.spirv_version;
        if !(OLDEST..=NEWEST).contains(&version) {
            let message = format!("`spirv_version` is {version}, not {OLDEST} to {NEWEST}");
            return Err(Error::options(message));
        }
        for (option, text) in [
            ("remapped_entry_point_name", &self.common.remapped_entry_point_name),
            ("debug_source_path", &self.debug_source_path),
        ] {
            if text.as_ref().is_some_and(|text| text.contains('\0')) {
                return Err(Error::options(format!("`{option}` holds a NUL character")));
            }
        }
        if self.common.strip_all_names && self.debug_source_path.is_some() {
            return Err(Error::options(
                "`debug_source_path` embeds the source, which `strip_all_names` forbids",
            ));
        }
        Ok(())
    }

    /// Whether the version is 1.`minor` or later.
    pub(super) fn is_at_least(&self, minor: u8) -> bool {
        self.spirv_version.minor >= minor
    }

    /// Adds the expansions that these options ask for.
    pub(super) fn expansions(&self, always: Expansions) -> Expansions {
        let spares_scalars =
            self.polyfill_length_scalar_float || self.polyfill_distance_scalar_float;
        always
            .with_if(spares_scalars, &[Expansion::ScalarLength])
            .with_if(self.dot_4x8_packed, &[Expansion::PackedDot])
            .with_if(self.polyfill_pack_unpack_4x8_norm, &[Expansion::Norm4x8])
            .with_workarounds(&self.common.workarounds)
    }
}
