//! Buffers, textures and samplers.

use super::record;
use super::types::{self, TypeLayout};
use crate::check::{Checked, Declared};
use crate::lang::{AddressSpace, Dimension, Spelled, TextureKind, TypeKind};
use crate::prelude::*;
use crate::syntax::DeclId;

record! {
    /// A variable that has a binding.
    pub struct Resource {
        /// Its name.
        pub name: String,
        /// Its `@group`.
        pub group: u32,
        /// Its `@binding`.
        pub binding: u32,
        /// What is bound to it.
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub ty: ResourceType,
    }
}

/// What is bound to a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum ResourceType {
    /// A `var<uniform>`.
    Uniform(Buffer),
    /// A `var<storage, read_write>`.
    Storage(Buffer),
    /// A `var<storage, read>`.
    ReadOnlyStorage(Buffer),
    /// A `sampler`.
    Sampler,
    /// A `sampler_comparison`.
    ComparisonSampler,
    /// A texture that is sampled or loaded from.
    Texture {
        /// As WebGPU's `viewDimension`.
        dimension: &'static str,
        /// `"f32"`, `"i32"` or `"u32"`.
        sampled_type: &'static str,
        /// Whether it is a depth texture.
        depth: bool,
        /// Whether it is multisampled.
        multisampled: bool,
    },
    /// A storage texture.
    StorageTexture {
        /// As WebGPU's `viewDimension`.
        dimension: &'static str,
        /// `"f32"`, `"i32"` or `"u32"`.
        sampled_type: &'static str,
        /// The texel format.
        format: &'static str,
        /// `"read"`, `"write"` or `"read_write"`.
        access: &'static str,
    },
    /// A `texture_external`.
    ExternalTexture,
}

record! {
    /// What a uniform or storage buffer holds.
    pub struct Buffer {
        /// The fewest bytes that may be bound. A runtime-sized array counts as one element.
        pub min_size: u32,
        /// The same, less the padding at the end of a struct.
        pub size_without_padding: u32,
        /// The store type.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: TypeLayout,
    }
}

impl Resource {
    pub(super) fn new(checked: &Checked, decl: DeclId) -> Option<Self> {
        let Declared::Var { ty, view, binding: Some(point) } = checked[decl] else { return None };
        let buffer = || Buffer {
            min_size: checked.types.layout(ty).size,
            size_without_padding: types::size_without_padding(checked, ty),
            ty: TypeLayout::new(checked, ty),
        };
        let ty = match checked.types.kind(ty) {
            TypeKind::Sampler { comparison: false } => ResourceType::Sampler,
            TypeKind::Sampler { comparison: true } => ResourceType::ComparisonSampler,
            TypeKind::Texture(texture) => {
                let dimension = view_dimension(texture.dimension);
                let sampled_type = texture.channel().name();
                let (depth, multisampled) = (texture.is_depth(), texture.is_multisampled());
                match texture.kind {
                    TextureKind::External => ResourceType::ExternalTexture,
                    TextureKind::Storage(format, access) => {
                        let (format, access) = (format.name(), access.name());
                        ResourceType::StorageTexture { dimension, sampled_type, format, access }
                    }
                    _ => ResourceType::Texture { dimension, sampled_type, depth, multisampled },
                }
            }
            _ if view.space == AddressSpace::Uniform => ResourceType::Uniform(buffer()),
            _ if view.access.can_write() => ResourceType::Storage(buffer()),
            _ => ResourceType::ReadOnlyStorage(buffer()),
        };
        Some(Resource {
            name: checked.name(decl).into(),
            group: point.group,
            binding: point.binding,
            ty,
        })
    }
}

fn view_dimension(dimension: Dimension) -> &'static str {
    match dimension {
        Dimension::D2Array => "2d-array",
        Dimension::CubeArray => "cube-array",
        _ => dimension.name(),
    }
}
