//! Bind group layouts, as WebGPU's "default pipeline layout" would choose them.

use super::{Resource, ResourceType, TextureSampler, record};
use crate::hash::SeededSet;
use crate::lang::{BindingPoint, Stage};
use crate::prelude::*;

record! {
    /// Serialised, it is an argument for `createBindGroupLayout`.
    pub struct BindGroupLayout {
        /// The `@group`.
        pub group: u32,
        /// By ascending `@binding`.
        pub entries: Vec<BindGroupLayoutEntry>,
    }
}

record! {
    /// WebGPU's `GPUBindGroupLayoutEntry`.
    pub struct BindGroupLayoutEntry {
        /// The `@binding`.
        pub binding: u32,
        /// The `GPUShaderStage` bit of the entry point.
        pub visibility: u32,
        /// What may be bound.
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub layout: BindingLayout,
    }
}

/// The member of a `GPUBindGroupLayoutEntry` that says what may be bound, with WebGPU's fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase", rename_all_fields = "camelCase"))]
#[non_exhaustive]
pub enum BindingLayout {
    /// `GPUBufferBindingLayout`.
    Buffer {
        /// `"uniform"`, `"storage"` or `"read-only-storage"`.
        r#type: &'static str,
        /// The fewest bytes that may be bound.
        min_binding_size: u32,
    },
    /// `GPUSamplerBindingLayout`.
    Sampler {
        /// `"comparison"`, or `"filtering"` unless it samples a depth or integer texture.
        r#type: &'static str,
    },
    /// `GPUTextureBindingLayout`.
    Texture {
        /// For `f32`, `"float"` if it is used with a sampler and else `"unfilterable-float"`.
        sample_type: &'static str,
        /// Such as `"2d"`.
        view_dimension: &'static str,
        /// Whether it is multisampled.
        multisampled: bool,
    },
    /// `GPUStorageTextureBindingLayout`.
    StorageTexture {
        /// `"read-only"`, `"write-only"` or `"read-write"`.
        access: &'static str,
        /// The texel format.
        format: &'static str,
        /// Such as `"2d"`.
        view_dimension: &'static str,
    },
    /// `GPUExternalTextureBindingLayout`.
    ExternalTexture {},
}

/// `resources` are sorted by group and binding.
pub(super) fn layouts(
    stage: Stage,
    resources: &[Resource],
    pairs: &[TextureSampler],
) -> Vec<BindGroupLayout> {
    let visibility = match stage {
        Stage::Vertex => 1,
        Stage::Fragment => 2,
        Stage::Compute => 4,
    };
    let cannot_filter = |texture: BindingPoint| {
        let found = resources.binary_search_by_key(&texture, point).map(|at| &resources[at].ty);
        matches!(found, Ok(&ResourceType::Texture { depth, sampled_type, .. }) if depth || sampled_type != "f32")
    };
    let sampled: SeededSet<_> =
        pairs.iter().filter_map(|pair| pair.sampler.and(Some(pair.texture))).collect();
    let non_filtering: SeededSet<_> = pairs
        .iter()
        .filter(|pair| cannot_filter(pair.texture))
        .filter_map(|pair| pair.sampler)
        .collect();
    let entry = |resource: &Resource| {
        let point = point(resource);
        let layout = layout(&resource.ty, sampled.contains(&point), non_filtering.contains(&point));
        BindGroupLayoutEntry { binding: resource.binding, visibility, layout }
    };
    (resources.chunk_by(|a, b| a.group == b.group))
        .map(|group| BindGroupLayout {
            group: group[0].group,
            entries: group.iter().map(entry).collect(),
        })
        .collect()
}

pub(super) fn point(resource: &Resource) -> BindingPoint {
    BindingPoint::new(resource.group, resource.binding)
}

fn layout(resource: &ResourceType, is_sampled: bool, is_non_filtering: bool) -> BindingLayout {
    let buffer = |r#type, min_binding_size| BindingLayout::Buffer { r#type, min_binding_size };
    let sampler = |r#type| BindingLayout::Sampler { r#type };
    match *resource {
        ResourceType::Uniform(ref contents) => buffer("uniform", contents.min_size),
        ResourceType::Storage(ref contents) => buffer("storage", contents.min_size),
        ResourceType::ReadOnlyStorage(ref contents) => {
            buffer("read-only-storage", contents.min_size)
        }
        ResourceType::Sampler if is_non_filtering => sampler("non-filtering"),
        ResourceType::Sampler => sampler("filtering"),
        ResourceType::ComparisonSampler => sampler("comparison"),
        ResourceType::Texture { dimension, sampled_type, depth, multisampled } => {
            let sample_type = match sampled_type {
                "i32" => "sint",
                "u32" => "uint",
                _ if depth => "depth",
                _ if is_sampled => "float",
                _ => "unfilterable-float",
            };
            BindingLayout::Texture { sample_type, view_dimension: dimension, multisampled }
        }
        ResourceType::StorageTexture { dimension, format, access, .. } => {
            let access = match access {
                "read" => "read-only",
                "write" => "write-only",
                _ => "read-write",
            };
            BindingLayout::StorageTexture { access, format, view_dimension: dimension }
        }
        ResourceType::ExternalTexture => BindingLayout::ExternalTexture {},
    }
}
