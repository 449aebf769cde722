//! What a GLSL host can choose.

use alloc::collections::BTreeSet;

use crate::lang::{BindingPoint, Spelled, publish_spelling, spelled_enum};
use crate::options::{SizeTable, options_struct};
use crate::prelude::*;

options_struct! {
    #[target]
    /// Options for GLSL.
    #[derive(Default)]
    pub struct Options {
        /// The `#version`. What it lacks is expanded, requested as an extension, or refused.
        pub glsl_version: GlslVersion,
        /// Adds the `u32` at this offset of the immediates to `vertex_index`.
        pub first_vertex_offset: Option<u32>,
        /// Adds the `u32` at this offset of the immediates to `instance_index`. By default it is
        /// read from a uniform block at a free slot.
        pub first_instance_offset: Option<u32>,
        /// Adds nothing to `instance_index`, for a host whose draws all start at instance 0.
        pub disable_first_index_offset: bool,
        /// The vertex inputs whose first and third components are swapped.
        pub bgra_swizzle_locations: BTreeSet<u32>,
        /// The names of the uniforms that combine textures with samplers.
        pub sampler_texture_to_name: Vec<PairName>,
        /// What stands for "no sampler" in `sampler_texture_to_name`, besides leaving it out.
        pub placeholder_sampler_bind_point: Option<BindingPoint>,
        /// Where the counts of levels and samples are, for versions that cannot ask for them.
        pub texture_builtins_from_uniform: TextureCounts,
        /// Takes the lengths of runtime-sized arrays from `array_length_from_uniform`.
        pub use_array_length_from_uniform: bool,
        /// The sizes of storage buffers. One that is not listed is asked for its length.
        pub array_length_from_uniform: SizeTable,
    }
}

options_struct! {
    #[strict]
    /// The name of the uniform for one texture and sampler.
    #[derive(Default)]
    pub struct PairName {
        /// The texture's `@group` and `@binding`.
        pub texture: BindingPoint,
        /// The sampler's, unless the texture is only loaded from or queried.
        pub sampler: Option<BindingPoint>,
        /// A GLSL identifier that the shader does not use at module scope.
        pub name: String,
    }
}

options_struct! {
    #[strict]
    /// A table of `u32` counts: the samples of a multisampled texture, and the levels of any other.
    /// Those of textures that it leaves out are in a uniform block at a free slot.
    #[derive(Default)]
    pub struct TextureCounts {
        /// The uniform block that holds the table.
        pub ubo_binding: BindingPoint,
        /// The textures that it has entries for.
        pub ubo_contents: Vec<TextureCountsEntry>,
    }
}

options_struct! {
    #[strict]
    /// One texture's place in [`TextureCounts`].
    #[derive(Default)]
    pub struct TextureCountsEntry {
        /// The index of the entry.
        pub offset: u32,
        /// The length of a binding array. WGSL has none yet, so only the first entry is read.
        pub count: u32,
        /// The texture's slot, after `bindings` is applied.
        pub binding: BindingPoint,
    }
}

spelled_enum! {
    /// A version of GLSL.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum GlslVersion {
        /// The version of WebGL 2.
        Es300 = "es300",
        #[default]
        Es310 = "es310",
        Es320 = "es320",
        Core330 = "330",
        Core400 = "400",
        Core410 = "410",
        Core420 = "420",
        Core430 = "430",
        Core440 = "440",
        Core450 = "450",
        Core460 = "460",
    }
}
publish_spelling!(GlslVersion);

impl GlslVersion {
    pub(super) fn is_es(self) -> bool {
        self < GlslVersion::Core330
    }

    /// As `#version` has it.
    pub(super) fn digits(self) -> &'static str {
        self.name().strip_prefix("es").unwrap_or(self.name())
    }
}
