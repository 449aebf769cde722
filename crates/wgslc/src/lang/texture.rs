//! Texture types and texel formats.

use super::{Access, Scalar, Spelled, spelled_enum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Texture {
    pub kind: TextureKind,
    pub dimension: Dimension,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureKind {
    Sampled(Scalar),
    Multisampled(Scalar),
    Depth,
    DepthMultisampled,
    Storage(TexelFormat, Access),
    External,
}

impl Texture {
    /// The type of one channel of a texel, as the shader sees it.
    pub fn channel(self) -> Scalar {
        match self.kind {
            TextureKind::Sampled(scalar) | TextureKind::Multisampled(scalar) => scalar,
            TextureKind::Storage(format, _) => format.channel(),
            TextureKind::Depth | TextureKind::DepthMultisampled | TextureKind::External => {
                Scalar::F32
            }
        }
    }

    pub const fn is_depth(self) -> bool {
        matches!(self.kind, TextureKind::Depth | TextureKind::DepthMultisampled)
    }

    pub const fn is_multisampled(self) -> bool {
        matches!(self.kind, TextureKind::Multisampled(_) | TextureKind::DepthMultisampled)
    }

    pub const fn has_mip_levels(self) -> bool {
        matches!(self.kind, TextureKind::Sampled(_) | TextureKind::Depth)
    }
}

spelled_enum! {
    pub(crate) enum Dimension {
        D1 = "1d",
        D2 = "2d",
        D2Array = "2d_array",
        D3 = "3d",
        Cube = "cube",
        CubeArray = "cube_array",
    }
}

impl Dimension {
    pub const fn is_arrayed(self) -> bool {
        matches!(self, Self::D2Array | Self::CubeArray)
    }

    /// The number of coordinates, without the array layer.
    pub const fn coordinate_lanes(self) -> u32 {
        match self {
            Self::D1 => 1,
            Self::D2 | Self::D2Array => 2,
            Self::D3 | Self::Cube | Self::CubeArray => 3,
        }
    }

    /// The number of components that `textureDimensions` gives.
    pub const fn size_lanes(self) -> u32 {
        match self {
            Self::Cube | Self::CubeArray => 2,
            _ => self.coordinate_lanes(),
        }
    }
}

spelled_enum! {
    pub(crate) enum TexelFormat {
        Rgba8Unorm = "rgba8unorm",
        Rgba8Snorm = "rgba8snorm",
        Rgba8Uint = "rgba8uint",
        Rgba8Sint = "rgba8sint",
        Rgba16Unorm = "rgba16unorm",
        Rgba16Snorm = "rgba16snorm",
        Rgba16Uint = "rgba16uint",
        Rgba16Sint = "rgba16sint",
        Rgba16Float = "rgba16float",
        Rg8Unorm = "rg8unorm",
        Rg8Snorm = "rg8snorm",
        Rg8Uint = "rg8uint",
        Rg8Sint = "rg8sint",
        Rg16Unorm = "rg16unorm",
        Rg16Snorm = "rg16snorm",
        Rg16Uint = "rg16uint",
        Rg16Sint = "rg16sint",
        Rg16Float = "rg16float",
        R32Uint = "r32uint",
        R32Sint = "r32sint",
        R32Float = "r32float",
        Rg32Uint = "rg32uint",
        Rg32Sint = "rg32sint",
        Rg32Float = "rg32float",
        Rgba32Uint = "rgba32uint",
        Rgba32Sint = "rgba32sint",
        Rgba32Float = "rgba32float",
        Bgra8Unorm = "bgra8unorm",
        R8Unorm = "r8unorm",
        R8Snorm = "r8snorm",
        R8Uint = "r8uint",
        R8Sint = "r8sint",
        R16Unorm = "r16unorm",
        R16Snorm = "r16snorm",
        R16Uint = "r16uint",
        R16Sint = "r16sint",
        R16Float = "r16float",
        Rgb10a2Unorm = "rgb10a2unorm",
        Rgb10a2Uint = "rgb10a2uint",
        Rg11b10Ufloat = "rg11b10ufloat",
    }
}

impl TexelFormat {
    /// The type of one channel, as the shader sees it.
    pub fn channel(self) -> Scalar {
        match self.name() {
            name if name.ends_with("uint") => Scalar::U32,
            name if name.ends_with("sint") => Scalar::I32,
            _ => Scalar::F32,
        }
    }
}
