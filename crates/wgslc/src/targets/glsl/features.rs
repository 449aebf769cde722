//! What each version of GLSL has, what it can request as an extension, and what it must refuse.

use super::GlslVersion::{self, *};
use crate::diagnostic::Span;
use crate::error::Error;

/// How one family of versions, ES or desktop, gets a feature.
#[derive(Clone, Copy)]
struct Support {
    /// The first version that has it.
    core: Option<GlslVersion>,
    /// An extension, and the first version that can request it.
    extension: Option<(GlslVersion, &'static str)>,
}

const NEVER: Support = Support { core: None, extension: None };

const fn from(version: GlslVersion) -> Support {
    Support { core: Some(version), extension: None }
}

impl Support {
    const fn or(self, first: GlslVersion, extension: &'static str) -> Support {
        Support { extension: Some((first, extension)), ..self }
    }
}

macro_rules! features {
    ($($name:ident $description:literal: $es:expr, $desktop:expr;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Feature { $($name,)* }

        const FEATURES: &[(&str, Support, Support)] = &[$(($description, $es, $desktop),)*];
    };
}

// An extension starts at the first version in which glslang takes what is written with it.
features! {
    Compute "compute shaders": from(Es310), from(Core430).or(Core420, "GL_ARB_compute_shader");
    StorageBuffers "storage buffers": from(Es310), from(Core430).or(Core420, "GL_ARB_shader_storage_buffer_object");
    Images "storage textures": from(Es310), from(Core420);
    ImageSize "the size of a storage texture": from(Es310), from(Core430).or(Core420, "GL_ARB_shader_image_size");
    MoreImageFormats "this texel format": NEVER, from(Core420);
    ReadWriteImages "`read_write` textures of this format": NEVER, from(Core420);
    ArraysOfArrays "arrays of arrays": from(Es310), from(Core430).or(Core330, "GL_ARB_arrays_of_arrays");
    Half "`f16`": NEVER.or(Es310, "GL_AMD_gpu_shader_half_float"), NEVER.or(Core450, "GL_AMD_gpu_shader_half_float");
    WideAtomics "`atomic<vec2u>`": NEVER, NEVER;
    PixelLocal "pixel-local storage": NEVER, NEVER;
    SubgroupSizeControl "`@subgroup_size`": NEVER, NEVER;

    Bindings "`layout(binding)`": from(Es310), from(Core420);
    VaryingLocations "`layout(location)` between stages": from(Es310), from(Core410);
    UniformLocations "`layout(location)` on uniforms": from(Es310), from(Core430);
    LinearInterpolation "`@interpolate(linear)`": NEVER.or(Es300, "GL_NV_shader_noperspective_interpolation"), from(Core330);
    SampleInterpolation "interpolation at the sample": from(Es320).or(Es300, "GL_OES_shader_multisample_interpolation"), from(Core400).or(Core330, "GL_ARB_gpu_shader5");
    SampleVariables "`sample_index` and `sample_mask`": from(Es320).or(Es310, "GL_OES_sample_variables"), from(Core400);
    PrimitiveIndex "`primitive_index`": from(Es320).or(Es310, "GL_EXT_geometry_shader"), from(Core330);
    ClipDistances "`clip_distances`": NEVER.or(Es300, "GL_EXT_clip_cull_distance"), from(Core330);
    DualSource "`@blend_src`": NEVER.or(Es300, "GL_EXT_blend_func_extended"), from(Core330);
    DepthModes "a depth mode": NEVER.or(Es300, "GL_EXT_conservative_depth"), from(Core420).or(Core330, "GL_ARB_conservative_depth");

    CubeArrays "cube array textures": from(Es320).or(Es310, "GL_EXT_texture_cube_map_array"), from(Core400).or(Core330, "GL_ARB_texture_cube_map_array");
    Multisampled "multisampled textures": from(Es310), from(Core330);
    Gather "`textureGather` on a cube": from(Es310), from(Core400);
    CubeArrayShadowLevel "`textureSampleCompareLevel` on a cube array": NEVER.or(Es320, "GL_EXT_texture_shadow_lod"), NEVER.or(Core330, "GL_EXT_texture_shadow_lod");
    LevelCounts "`textureQueryLevels`": NEVER, from(Core430);
    SampleCounts "`textureSamples`": NEVER, from(Core450);

    BitFunctions "functions on bits": from(Es310), from(Core400);
    Norm2x16 "packing of normalised pairs": from(Es300), from(Core420);
    HalfPacking "packing of `f16` pairs": from(Es300), from(Core420).or(Core330, "GL_ARB_shading_language_packing");
    MixOfIntegers "`mix` of integers": from(Es310), from(Core450);
    DerivativeControl "fine and coarse derivatives": NEVER, from(Core450).or(Core400, "GL_ARB_derivative_control");

    Subgroups "subgroups": NEVER.or(Es310, "GL_KHR_shader_subgroup_basic"), NEVER.or(Core430, "GL_KHR_shader_subgroup_basic");
    SubgroupVote "subgroups": NEVER.or(Es310, "GL_KHR_shader_subgroup_vote"), NEVER.or(Core430, "GL_KHR_shader_subgroup_vote");
    SubgroupBallot "subgroups": NEVER.or(Es310, "GL_KHR_shader_subgroup_ballot"), NEVER.or(Core430, "GL_KHR_shader_subgroup_ballot");
    SubgroupArithmetic "subgroups": NEVER.or(Es310, "GL_KHR_shader_subgroup_arithmetic"), NEVER.or(Core430, "GL_KHR_shader_subgroup_arithmetic");
    SubgroupShuffle "subgroups": NEVER.or(Es310, "GL_KHR_shader_subgroup_shuffle"), NEVER.or(Core430, "GL_KHR_shader_subgroup_shuffle");
    SubgroupRelative "subgroups": NEVER.or(Es310, "GL_KHR_shader_subgroup_shuffle_relative"), NEVER.or(Core430, "GL_KHR_shader_subgroup_shuffle_relative");
    Quads "quad operations": NEVER.or(Es310, "GL_KHR_shader_subgroup_quad"), NEVER.or(Core430, "GL_KHR_shader_subgroup_quad");
    SubgroupHalves "subgroup operations on `f16`": NEVER.or(Es310, "GL_EXT_shader_subgroup_extended_types_float16"), NEVER.or(Core430, "GL_EXT_shader_subgroup_extended_types_float16");
}

impl GlslVersion {
    fn support(self, feature: usize) -> Support {
        let (_, es, desktop) = FEATURES[feature];
        if self.is_es() { es } else { desktop }
    }

    /// Whether the feature is there without an extension.
    pub(super) fn has(self, feature: Feature) -> bool {
        self.support(feature as usize).core.is_some_and(|first| self >= first)
    }
}

/// The features that the text has turned out to use.
pub(super) struct Needs {
    pub version: GlslVersion,
    /// The place in the source that is being written.
    pub span: Span,
    /// A bit for each feature that takes an extension.
    requested: u64,
    refusal: Option<Error>,
}

impl Needs {
    pub fn new(version: GlslVersion) -> Needs {
        Needs { version, span: Span::NONE, requested: 0, refusal: None }
    }

    pub fn require(&mut self, feature: Feature) {
        if self.version.has(feature) {
            return;
        }
        match self.version.support(feature as usize).extension {
            Some((first, _)) if self.version >= first => self.requested |= 1 << feature as u32,
            _ => self.refuse(FEATURES[feature as usize].0),
        }
    }

    pub fn require_if(&mut self, is_used: bool, feature: Feature) {
        if is_used {
            self.require(feature);
        }
    }

    #[cold]
    pub fn refuse(&mut self, what: &str) {
        let (family, digits) =
            (if self.version.is_es() { "GLSL ES" } else { "GLSL" }, self.version.digits());
        let message = format!("{family} {}.{} cannot express {what}", &digits[..1], &digits[1..]);
        self.refusal.get_or_insert(Error::unsupported(self.span, message));
    }

    /// The extensions to request, unless something was refused.
    pub fn extensions(&mut self) -> Result<impl Iterator<Item = &'static str> + use<>, Error> {
        let Needs { version, requested, .. } = *self;
        let features = (0..requested.bit_width()).filter(move |bit| requested >> bit & 1 != 0);
        let extensions =
            features.filter_map(move |bit| Some(version.support(bit as usize).extension?.1));
        self.refusal.take().map_or(Ok(extensions), Err)
    }
}
