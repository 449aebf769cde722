//! The types of textures.

use spirv::{Capability, Dim, ImageFormat, Op};

use super::Declarations;
use crate::lang::{Dimension, TexelFormat, Texture, TextureKind, Type};
use crate::targets::spirv::section::Id;

/// Vulkan ignores this operand, and with it a depth texture would be a second type to no purpose.
const NOT_DEPTH: u32 = 0;
const WITH_SAMPLER: u32 = 1;
const FOR_STORAGE: u32 = 2;

impl Declarations<'_> {
    /// The type of a texture together with a sampler.
    pub fn sampled_image(&mut self, texture: Type) -> Id {
        let image = self.ty(texture);
        self.intern(Op::TypeSampledImage, &[image])
    }

    pub(super) fn declare_image(&mut self, texture: Texture) -> Id {
        let (usage, (format, is_extended)) = match texture.kind {
            TextureKind::Storage(format, _) => (FOR_STORAGE, image_format(format)),
            _ => (WITH_SAMPLER, (ImageFormat::Unknown, false)),
        };
        if is_extended {
            self.require(Capability::StorageImageExtendedFormats);
        }
        match texture.dimension {
            Dimension::D1 if usage == FOR_STORAGE => self.require(Capability::Image1D),
            Dimension::D1 => self.require(Capability::Sampled1D),
            Dimension::CubeArray => self.require(Capability::SampledCubeArray),
            _ => {}
        }
        let dim = match texture.dimension {
            Dimension::D1 => Dim::Dim1D,
            Dimension::D2 | Dimension::D2Array => Dim::Dim2D,
            Dimension::D3 => Dim::Dim3D,
            Dimension::Cube | Dimension::CubeArray => Dim::DimCube,
        };
        let operands = [
            self.ty(Type::of(texture.channel())),
            dim as u32,
            NOT_DEPTH,
            texture.dimension.is_arrayed().into(),
            texture.is_multisampled().into(),
            usage,
            format as u32,
        ];
        self.intern(Op::TypeImage, &operands)
    }
}

/// The format, and whether it is among the extended ones.
fn image_format(format: TexelFormat) -> (ImageFormat, bool) {
    use {ImageFormat as Image, TexelFormat as Texel};
    match format {
        Texel::Rgba8Unorm | Texel::Bgra8Unorm => (Image::Rgba8, false),
        Texel::Rgba8Snorm => (Image::Rgba8Snorm, false),
        Texel::Rgba8Uint => (Image::Rgba8ui, false),
        Texel::Rgba8Sint => (Image::Rgba8i, false),
        Texel::Rgba16Uint => (Image::Rgba16ui, false),
        Texel::Rgba16Sint => (Image::Rgba16i, false),
        Texel::Rgba16Float => (Image::Rgba16f, false),
        Texel::R32Uint => (Image::R32ui, false),
        Texel::R32Sint => (Image::R32i, false),
        Texel::R32Float => (Image::R32f, false),
        Texel::Rgba32Uint => (Image::Rgba32ui, false),
        Texel::Rgba32Sint => (Image::Rgba32i, false),
        Texel::Rgba32Float => (Image::Rgba32f, false),
        Texel::Rgba16Unorm => (Image::Rgba16, true),
        Texel::Rgba16Snorm => (Image::Rgba16Snorm, true),
        Texel::Rg8Unorm => (Image::Rg8, true),
        Texel::Rg8Snorm => (Image::Rg8Snorm, true),
        Texel::Rg8Uint => (Image::Rg8ui, true),
        Texel::Rg8Sint => (Image::Rg8i, true),
        Texel::Rg16Unorm => (Image::Rg16, true),
        Texel::Rg16Snorm => (Image::Rg16Snorm, true),
        Texel::Rg16Uint => (Image::Rg16ui, true),
        Texel::Rg16Sint => (Image::Rg16i, true),
        Texel::Rg16Float => (Image::Rg16f, true),
        Texel::Rg32Uint => (Image::Rg32ui, true),
        Texel::Rg32Sint => (Image::Rg32i, true),
        Texel::Rg32Float => (Image::Rg32f, true),
        Texel::R8Unorm => (Image::R8, true),
        Texel::R8Snorm => (Image::R8Snorm, true),
        Texel::R8Uint => (Image::R8ui, true),
        Texel::R8Sint => (Image::R8i, true),
        Texel::R16Unorm => (Image::R16, true),
        Texel::R16Snorm => (Image::R16Snorm, true),
        Texel::R16Uint => (Image::R16ui, true),
        Texel::R16Sint => (Image::R16i, true),
        Texel::R16Float => (Image::R16f, true),
        Texel::Rgb10a2Unorm => (Image::Rgb10A2, true),
        Texel::Rgb10a2Uint => (Image::Rgb10a2ui, true),
        Texel::Rg11b10Ufloat => (Image::R11fG11fB10f, true),
    }
}
