//! The part of a host that is the same for every target: it follows an output's reflection to put
//! each of the job's resources in its slot, and fills in the blocks that the code asks for.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::texture::{Sampler, Texture};
use super::{BindingPoint, Buffer, Job, Spelled, Work};
use crate::compiler::Output;

/// The parts of an output's reflection that say what to bind.
#[derive(Clone, Serialize, Deserialize)]
pub struct Interface {
    pub bindings: Vec<Binding>,
    pub host_blocks: Vec<HostBlock>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Binding {
    pub source: Spelled,
    pub kind: Kind,
    pub slot: Slot,
    /// The sampler that is bound together with a texture.
    pub sampler: Option<Spelled>,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Uniform,
    Storage,
    ReadOnlyStorage,
    Sampler,
    ComparisonSampler,
    Texture,
    StorageTexture,
    ReadOnlyStorageTexture,
    ExternalPlane0,
    ExternalPlane1,
    ExternalSampler,
    ExternalMetadata,
    PixelLocal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub class: String,
    pub group: u32,
    pub binding: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HostBlock {
    pub slot: Slot,
    pub size: usize,
    pub values: Vec<HostValue>,
    pub name: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HostValue {
    kind: String,
    source: Option<Spelled>,
    offset: usize,
    size: usize,
}

/// One of a job's resources.
#[derive(Clone, Copy)]
pub enum Resource<'a> {
    Buffer(&'a Buffer),
    Texture(&'a Texture),
    Sampler(&'a Sampler),
}

impl Interface {
    pub fn of(output: &Output) -> Result<Self> {
        Self::deserialize(&output.reflection).context("malformed reflection")
    }

    /// Whether the code reads this kind of value from a block of the host's.
    pub fn reads(&self, kind: &str) -> bool {
        self.host_blocks.iter().flat_map(|block| &block.values).any(|value| value.kind == kind)
    }
}

impl Job {
    /// What belongs in a binding's slot.
    pub fn resource(&self, binding: &Binding) -> Result<Resource<'_>> {
        let at = binding.source.0;
        let external = || {
            let found = self.external_textures.iter().find(|external| external.at.0 == at);
            found.with_context(|| format!("the job has no external texture at {at}"))
        };
        Ok(match binding.kind {
            Kind::Uniform | Kind::Storage | Kind::ReadOnlyStorage => {
                Resource::Buffer(self.buffer(at)?)
            }
            Kind::Texture
            | Kind::StorageTexture
            | Kind::ReadOnlyStorageTexture
            | Kind::PixelLocal
            | Kind::ExternalPlane0 => Resource::Texture(self.texture(at)?),
            Kind::Sampler | Kind::ComparisonSampler | Kind::ExternalSampler => {
                Resource::Sampler(self.sampler(at)?)
            }
            Kind::ExternalPlane1 => Resource::Texture(self.texture(external()?.plane1.0)?),
            Kind::ExternalMetadata => Resource::Buffer(self.buffer(external()?.metadata.0)?),
        })
    }

    pub fn buffer(&self, at: BindingPoint) -> Result<&Buffer> {
        let found = self.buffers.iter().find(|buffer| buffer.at == at);
        found.with_context(|| format!("the job has no buffer at {at}"))
    }

    pub fn texture(&self, at: BindingPoint) -> Result<&Texture> {
        let found = self.textures.iter().find(|texture| texture.at == at);
        found.with_context(|| format!("the job has no texture at {at}"))
    }

    pub fn sampler(&self, at: BindingPoint) -> Result<&Sampler> {
        let found = self.samplers.iter().find(|sampler| sampler.at == at);
        found.with_context(|| format!("the job has no sampler at {at}"))
    }

    /// The bytes of a block that the host supplies.
    pub fn fill(&self, block: &HostBlock) -> Result<Vec<u8>> {
        let mut bytes = vec![0; block.size];
        for value in &block.values {
            let mut data = self.host_value(value)?;
            data.resize(value.size, 0);
            let place = bytes.get_mut(value.offset..value.offset + value.size);
            place
                .with_context(|| format!("{} lies outside its block", value.kind))?
                .copy_from_slice(&data);
        }
        Ok(bytes)
    }

    fn host_value(&self, value: &HostValue) -> Result<Vec<u8>> {
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        Ok(match (value.kind.as_str(), value.source.map(|source| source.0), &self.work) {
            ("immediates", ..) => self.immediates.to_vec(),
            ("zero", ..) => words(&[0]),
            ("num_workgroups", _, Work::Dispatch(counts)) => words(counts),
            ("first_vertex", _, Work::Draw(draw)) => words(&[draw.first_vertex]),
            ("first_instance", _, Work::Draw(draw)) => words(&[draw.first_instance]),
            ("min_depth", _, Work::Draw(draw)) => words(&[draw.depth_range[0].to_bits()]),
            ("max_depth", _, Work::Draw(draw)) => words(&[draw.depth_range[1].to_bits()]),
            ("buffer_size", Some(at), _) => {
                let buffer = self.buffer(at)?;
                words(&[(buffer.bound_range().len() - buffer.dynamic_offset) as u32])
            }
            ("buffer_offset", Some(at), _) => words(&[self.buffer(at)?.dynamic_offset as u32]),
            ("texture_levels", Some(at), _) => words(&[self.texture(at)?.view.mip_level_count]),
            ("texture_samples", Some(at), _) => words(&[self.texture(at)?.sample_count]),
            (kind, ..) => bail!("the code asks for {kind}, which this job does not have"),
        })
    }
}
