//! Maps from WGSL's binding points to a target's.

use alloc::collections::{BTreeMap, BTreeSet};

use super::options_struct;
use crate::error::Error;
use crate::lang::{BindingPoint, publish_spelling, spelled_enum};

spelled_enum! {
    /// What a host binds to a slot.
    #[non_exhaustive]
    pub enum ResourceKind {
        Uniform = "uniform",
        Storage = "storage",
        ReadOnlyStorage = "read_only_storage",
        Sampler = "sampler",
        ComparisonSampler = "comparison_sampler",
        /// A sampled, multisampled or depth texture.
        Texture = "texture",
        StorageTexture = "storage_texture",
        ReadOnlyStorageTexture = "read_only_storage_texture",
        /// The first plane of an external texture, or its only texture.
        ExternalPlane0 = "external_plane0",
        ExternalPlane1 = "external_plane1",
        /// The sampler that converts an external texture from YCbCr.
        ExternalSampler = "external_sampler",
        /// The uniform block that describes an external texture.
        ExternalMetadata = "external_metadata",
        /// A member of pixel-local storage. Its index is the binding of its source.
        PixelLocal = "pixel_local",
    }
}
publish_spelling!(ResourceKind);

options_struct! {
    #[strict]
    /// For each kind of resource, a map from `@group` and `@binding` to the target's slot.
    #[derive(Default)]
    pub struct Bindings {
        /// Uniform buffers.
        pub uniform: BTreeMap<BindingPoint, BindingPoint>,
        /// Storage buffers, read-only ones too.
        pub storage: BTreeMap<BindingPoint, BindingPoint>,
        /// Sampled, multisampled and depth textures.
        pub texture: BTreeMap<BindingPoint, BindingPoint>,
        /// Storage textures.
        pub storage_texture: BTreeMap<BindingPoint, BindingPoint>,
        /// Samplers of both kinds.
        pub sampler: BTreeMap<BindingPoint, BindingPoint>,
        /// External textures, which take three slots each.
        pub external_texture: BTreeMap<BindingPoint, ExternalTexture>,
        /// External textures that are [`ExternalTexture::Ycbcr`] at the default slots.
        pub ycbcr: BTreeSet<BindingPoint>,
        /// Texel buffers. WGSL has none yet, so no shader is affected.
        pub texel_buffer: BTreeMap<BindingPoint, BindingPoint>,
        /// Input attachments. WGSL has none yet, so no shader is affected.
        pub input_attachment: BTreeMap<BindingPoint, BindingPoint>,
    }
}

/// The slots of one `texture_external`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(untagged, try_from = "Slots"))]
pub enum ExternalTexture {
    /// Two planes, which the shader combines.
    Multiplanar {
        /// The uniform block that describes the planes.
        metadata: BindingPoint,
        /// Luma, or all of RGBA.
        plane0: BindingPoint,
        /// Chroma.
        plane1: BindingPoint,
    },
    /// One texture, with a sampler of its own that combines the planes.
    Ycbcr {
        /// The uniform block that describes the texture.
        metadata: BindingPoint,
        /// The texture.
        texture: BindingPoint,
        /// The sampler that takes the place of the shader's.
        sampler: BindingPoint,
    },
}

#[cfg(feature = "serde")]
crate::keyed::keyed_struct! {
    #[keyed(Refused)]
    /// The keys of either form of [`ExternalTexture`].
    #[derive(Default)]
    struct Slots {
        metadata: Option<BindingPoint>,
        plane0: Option<BindingPoint>,
        plane1: Option<BindingPoint>,
        texture: Option<BindingPoint>,
        sampler: Option<BindingPoint>,
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Slots> for ExternalTexture {
    type Error = &'static str;

    fn try_from(slots: Slots) -> Result<Self, &'static str> {
        match [slots.metadata, slots.plane0, slots.plane1, slots.texture, slots.sampler] {
            [Some(metadata), Some(plane0), Some(plane1), None, None] => {
                Ok(Self::Multiplanar { metadata, plane0, plane1 })
            }
            [Some(metadata), None, None, Some(texture), Some(sampler)] => {
                Ok(Self::Ycbcr { metadata, texture, sampler })
            }
            _ => Err("expected the binding points `metadata`, `plane0` and `plane1`, \
                      or `metadata`, `texture` and `sampler`"),
        }
    }
}

impl Bindings {
    /// The slot that these maps give to the resource at `source`, or to that part of it.
    pub(crate) fn get(&self, kind: ResourceKind, source: BindingPoint) -> Option<BindingPoint> {
        use ResourceKind as Kind;
        let map = match kind {
            Kind::Uniform => &self.uniform,
            Kind::Storage | Kind::ReadOnlyStorage => &self.storage,
            Kind::Sampler | Kind::ComparisonSampler => &self.sampler,
            Kind::Texture => &self.texture,
            Kind::StorageTexture | Kind::ReadOnlyStorageTexture => &self.storage_texture,
            Kind::PixelLocal => return None,
            Kind::ExternalPlane0
            | Kind::ExternalPlane1
            | Kind::ExternalSampler
            | Kind::ExternalMetadata => return self.external_texture.get(&source)?.slot(kind),
        };
        map.get(&source).copied()
    }

    /// Refuses a binding point that two maps send to different slots.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let maps = [
            ("uniform", &self.uniform),
            ("storage", &self.storage),
            ("texture", &self.texture),
            ("storage_texture", &self.storage_texture),
            ("sampler", &self.sampler),
            ("texel_buffer", &self.texel_buffer),
            ("input_attachment", &self.input_attachment),
        ];
        for (index, (name, map)) in maps.iter().enumerate().filter(|(_, (_, map))| !map.is_empty())
        {
            for (source, slot) in *map {
                let differs = |other: &BindingPoint| other != slot;
                let mut later = maps[index + 1..].iter();
                let rival = later.find(|(_, map)| map.get(source).is_some_and(differs));
                let external = self.external_texture.get(source).map(|_| "external_texture");
                if let Some(rival) = rival.map(|(name, _)| *name).or(external) {
                    return Err(Error::options(format!(
                        "`bindings.{name}` and `bindings.{rival}` give {source} different slots"
                    )));
                }
            }
        }
        Ok(())
    }
}

impl ExternalTexture {
    fn slot(self, part: ResourceKind) -> Option<BindingPoint> {
        use ResourceKind as Kind;
        match (self, part) {
            (
                Self::Multiplanar { metadata: slot, .. } | Self::Ycbcr { metadata: slot, .. },
                Kind::ExternalMetadata,
            )
            | (
                Self::Multiplanar { plane0: slot, .. } | Self::Ycbcr { texture: slot, .. },
                Kind::ExternalPlane0,
            )
            | (Self::Multiplanar { plane1: slot, .. }, Kind::ExternalPlane1)
            | (Self::Ycbcr { sampler: slot, .. }, Kind::ExternalSampler) => Some(slot),
            _ => None,
        }
    }
}
