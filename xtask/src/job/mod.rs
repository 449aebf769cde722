//! A job: one dispatch or draw with its resources, in WebGPU's terms and for no target in
//! particular. Its JSON form is that of the execution suite's records.

pub mod check;
pub mod draw;
pub mod host;
pub mod texture;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, Range};
use std::str::FromStr;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::draw::Draw;
use self::texture::{Sampler, Texture};

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    #[serde(default)]
    pub buffers: Vec<Buffer>,
    #[serde(default)]
    pub textures: Vec<Texture>,
    #[serde(default)]
    pub samplers: Vec<Sampler>,
    #[serde(default)]
    pub external_textures: Vec<ExternalTexture>,
    /// The value of the shader's `var<immediate>`.
    #[serde(default)]
    pub immediates: Bytes,
    /// The device features that the shader needs, by their WebGPU names.
    #[serde(default)]
    pub features: Vec<String>,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    /// How many workgroups run in each dimension.
    Dispatch([u32; 3]),
    Draw(Draw),
}

/// A WGSL `@group` and `@binding`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BindingPoint {
    pub group: u32,
    pub binding: u32,
}

impl FromStr for BindingPoint {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (group, binding) = text.split_once(',').context("expected \"group,binding\"")?;
        Ok(Self { group: group.parse()?, binding: binding.parse()? })
    }
}

impl fmt::Display for BindingPoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.group, self.binding)
    }
}

/// The other parts of the `texture_external` whose first plane is the job's texture at `at`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExternalTexture {
    pub at: Spelled,
    /// Another texture of the job.
    pub plane1: Spelled,
    /// A buffer of the job.
    pub metadata: Spelled,
}

/// A binding point that is written as `"group,binding"`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spelled(pub BindingPoint);

impl TryFrom<String> for Spelled {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse().map(Self)
    }
}

impl From<Spelled> for String {
    fn from(point: Spelled) -> Self {
        point.0.to_string()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Buffer {
    #[serde(flatten)]
    pub at: BindingPoint,
    pub size: usize,
    /// All `size` bytes; absent means zeros.
    pub data: Option<Bytes>,
    /// The offset and length of the part that is bound; absent means all.
    pub range: Option<[usize; 2]>,
    /// How many of the bound bytes the shader is told to skip, where it reads offsets from a table.
    #[serde(default)]
    pub dynamic_offset: usize,
}

impl Buffer {
    /// What the whole buffer holds at the start.
    pub fn contents(&self) -> Vec<u8> {
        self.data.as_ref().map_or_else(|| vec![0; self.size], |data| data.to_vec())
    }

    /// The bytes that the shader sees.
    pub fn bound_range(&self) -> Range<usize> {
        self.range.map_or(0..self.size, |[offset, length]| offset..offset + length)
    }
}

/// Something that can be read when a job has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    /// A whole buffer, or the base level of a storage texture's view.
    Resource(BindingPoint),
    /// A colour attachment, with its samples averaged.
    Color(usize),
    Depth,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Resource(at) => write!(f, "binding {at}"),
            Self::Color(index) => write!(f, "colour attachment {index}"),
            Self::Depth => write!(f, "the depth attachment"),
        }
    }
}

/// What a job left behind. Texels are tightly packed: x, then y from the top, then layer. A
/// resource that is absent was not bound, and counts as unchanged.
pub type Results = BTreeMap<Place, Vec<u8>>;

/// Binary data, which JSON holds as base64.
#[derive(Clone, Default, PartialEq)]
pub struct Bytes(pub Vec<u8>);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        BASE64_STANDARD.decode(text).map(Self).map_err(D::Error::custom)
    }
}
