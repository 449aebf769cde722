//! Enable-extensions and language extensions (WGSL, "Extensions").

use core::fmt;

use super::{Spelled, publish_spelling, spelled_enum};

spelled_enum! {
    /// An optional part of WGSL.
    #[non_exhaustive]
    pub enum Extension {
        F16 = "f16",
        ClipDistances = "clip_distances",
        DualSourceBlending = "dual_source_blending",
        Subgroups = "subgroups",
        SubgroupSizeControl = "subgroup_size_control",
        PrimitiveIndex = "primitive_index",
        AtomicVec2uMinMax = "atomic_vec2u_min_max",
        PixelLocal = "chromium_experimental_pixel_local",
        ReadonlyAndReadwriteStorageTextures = "readonly_and_readwrite_storage_textures",
        Packed4x8IntegerDotProduct = "packed_4x8_integer_dot_product",
        UnrestrictedPointerParameters = "unrestricted_pointer_parameters",
        PointerCompositeAccess = "pointer_composite_access",
        UniformBufferStandardLayout = "uniform_buffer_standard_layout",
        SubgroupId = "subgroup_id",
        SubgroupUniformity = "subgroup_uniformity",
        TextureAndSamplerLet = "texture_and_sampler_let",
        TextureFormatsTier1 = "texture_formats_tier1",
        LinearIndexing = "linear_indexing",
        ImmediateAddressSpace = "immediate_address_space",
        FragmentDepth = "fragment_depth",
        BufferView = "buffer_view",
        SwizzleAssignment = "swizzle_assignment",
    }
}

publish_spelling!(Extension);

impl Extension {
    /// Whether a shader must turn this on with `enable`. The others, the language extensions, are
    /// on wherever they are allowed.
    pub const fn needs_enable(self) -> bool {
        (self as u32) < Self::ReadonlyAndReadwriteStorageTextures as u32
    }
}

/// A set of extensions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Extensions(u32);

impl Extensions {
    /// No extension: the core language.
    pub const NONE: Self = Self(0);
    /// Every extension that this compiler knows.
    pub const ALL: Self = Self((1 << Extension::NAMES.len()) - 1);
    /// Every language extension, and none that needs `enable`.
    pub const LANGUAGE: Self =
        Self(Self::ALL.0 & (!0 << Extension::ReadonlyAndReadwriteStorageTextures as u32));

    /// Whether `extension` is in the set.
    pub const fn contains(self, extension: Extension) -> bool {
        self.0 & (1 << extension as u32) != 0
    }

    /// This set and `extension`.
    #[must_use]
    pub const fn with(self, extension: Extension) -> Self {
        Self(self.0 | (1 << extension as u32))
    }

    /// This set but for `extension`.
    #[must_use]
    pub const fn without(self, extension: Extension) -> Self {
        Self(self.0 & !(1 << extension as u32))
    }

    /// The extensions that are in both sets.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The extensions in the set.
    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(move |&extension| self.contains(extension))
    }
}

impl FromIterator<Extension> for Extensions {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Self {
        extensions.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
