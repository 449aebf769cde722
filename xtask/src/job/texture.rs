//! Textures and samplers, as WebGPU describes them.

use serde::{Deserialize, Serialize};

use super::{BindingPoint, Bytes};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Texture {
    #[serde(flatten)]
    pub at: BindingPoint,
    pub format: Format,
    /// Width, height, and depth or number of layers.
    pub size: [u32; 3],
    pub mip_level_count: u32,
    pub sample_count: u32,
    pub view: View,
    /// Each level, tightly packed; absent means zeros.
    #[serde(default)]
    pub mips: Vec<Bytes>,
}

impl Texture {
    /// A two-dimensional texture of one level, which no shader binds.
    pub fn attachment(format: Format, [width, height]: [u32; 2]) -> Self {
        let size = [width, height, 1];
        let (at, view) = (BindingPoint::default(), View::whole(Dimension::D2, size, 1));
        Self { at, format, size, mip_level_count: 1, sample_count: 1, view, mips: Vec::new() }
    }

    /// Width, height, and depth or number of layers at a mip level.
    pub fn level_size(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.size.map(|extent| (extent >> level).max(1));
        [width, height, if self.view.dimension == Dimension::D3 { depth } else { self.size[2] }]
    }

    /// What a mip level holds at the start.
    pub fn level_contents(&self, level: u32) -> Vec<u8> {
        let texels = self.level_size(level).iter().product::<u32>() as usize;
        let zeros = || vec![0; texels * self.format.texel_size()];
        self.mips.get(level as usize).map_or_else(zeros, |data| data.to_vec())
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub dimension: Dimension,
    pub base_mip_level: u32,
    pub mip_level_count: u32,
    pub base_array_layer: u32,
    pub array_layer_count: u32,
}

impl View {
    /// A view of every level and layer of a texture.
    pub fn whole(dimension: Dimension, size: [u32; 3], mip_level_count: u32) -> Self {
        let array_layer_count = if dimension == Dimension::D3 { 1 } else { size[2] };
        Self {
            dimension,
            base_mip_level: 0,
            mip_level_count,
            base_array_layer: 0,
            array_layer_count,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Dimension {
    #[serde(rename = "1d")]
    D1,
    #[default]
    #[serde(rename = "2d")]
    D2,
    #[serde(rename = "2d-array")]
    D2Array,
    #[serde(rename = "3d")]
    D3,
    #[serde(rename = "cube")]
    Cube,
    #[serde(rename = "cube-array")]
    CubeArray,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    R8Unorm,
    Rg8Unorm,
    Rgba8Unorm,
    Rgba8Snorm,
    Rgba8Uint,
    Rgba8Sint,
    Bgra8Unorm,
    Rgba16Float,
    R32Uint,
    R32Sint,
    R32Float,
    Rg32Uint,
    Rg32Sint,
    Rg32Float,
    Rgba32Uint,
    Rgba32Sint,
    #[default]
    Rgba32Float,
    Depth16Unorm,
    Depth32Float,
}

impl Format {
    /// Bytes in a texel.
    pub fn texel_size(self) -> usize {
        match self {
            Self::R8Unorm => 1,
            Self::Rg8Unorm | Self::Depth16Unorm => 2,
            Self::Rgba8Unorm | Self::Rgba8Snorm | Self::Rgba8Uint | Self::Rgba8Sint => 4,
            Self::Bgra8Unorm | Self::R32Uint | Self::R32Sint | Self::R32Float => 4,
            Self::Depth32Float => 4,
            Self::Rgba16Float | Self::Rg32Uint | Self::Rg32Sint | Self::Rg32Float => 8,
            Self::Rgba32Uint | Self::Rgba32Sint | Self::Rgba32Float => 16,
        }
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth16Unorm | Self::Depth32Float)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sampler {
    #[serde(flatten)]
    pub at: BindingPoint,
    #[serde(default)]
    pub address_mode_u: AddressMode,
    #[serde(default)]
    pub address_mode_v: AddressMode,
    #[serde(default)]
    pub address_mode_w: AddressMode,
    /// Within a level and between levels alike.
    #[serde(default)]
    pub filter: Filter,
    #[serde(default)]
    pub lod_min_clamp: f32,
    pub lod_max_clamp: Option<f32>,
    pub compare: Option<Compare>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AddressMode {
    #[default]
    ClampToEdge,
    Repeat,
    MirrorRepeat,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Filter {
    #[default]
    Nearest,
    Linear,
}

/// A comparison, numbered as Vulkan numbers it and in OpenGL's order.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    #[default]
    Always,
}
