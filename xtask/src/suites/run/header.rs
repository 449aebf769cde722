//! The TOML of a `/* run */` comment, and the job that it describes.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::values::Values;
use crate::compiler::{Object, Status};
use crate::job::check::{Check, Expected};
use crate::job::draw::{Attribute, Draw, VertexBuffer};
use crate::job::texture::{
    AddressMode, Compare, Dimension, Filter, Format, Sampler, Texture, View,
};
use crate::job::{Buffer, Bytes, ExternalTexture, Job, Place, Spelled, Work};

/// What lies before and after the bound part of every buffer, and must stay as it is. Its length
/// is a multiple of any alignment that a binding's offset needs.
const GUARD: [u8; 256] = [0xa5; 256];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Header {
    pub targets: Option<Vec<String>>,
    pub unsupported: Vec<String>,
    pub entry: Option<String>,
    pub vertex: Option<String>,
    pub fragment: Option<String>,
    pub constants: Object,
    pub options: Object,
    pub target_options: BTreeMap<String, Object>,
    pub vertex_options: Object,

    dispatch: Option<[u32; 3]>,
    pub draw: Option<Draw>,
    vertex_buffers: Vec<VertexBufferHeader>,
    buffers: Vec<BufferHeader>,
    textures: Vec<TextureHeader>,
    samplers: Vec<SamplerHeader>,
    external_textures: Vec<ExternalTexture>,
    immediates: Values,

    colors: Vec<Values>,
    depth: Option<Values>,
    tolerance: f64,
    pub contains: Vec<String>,
    pub lacks: Vec<String>,
    pub reflection: Option<Value>,
    pub error: Option<Refusal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refusal {
    pub status: Status,
    #[serde(default)]
    pub mentions: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BufferHeader {
    at: Spelled,
    data: Option<Values>,
    expect: Option<Values>,
    #[serde(default)]
    dynamic_offset: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TextureHeader {
    at: Spelled,
    #[serde(default)]
    format: Format,
    #[serde(default)]
    dimension: Dimension,
    size: Vec<u32>,
    samples: Option<u32>,
    #[serde(default)]
    mips: Vec<Values>,
    expect: Option<Values>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SamplerHeader {
    at: Spelled,
    #[serde(default)]
    address: AddressMode,
    #[serde(default)]
    filter: Filter,
    compare: Option<Compare>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VertexBufferHeader {
    data: Values,
    stride: u32,
    #[serde(default)]
    per_instance: bool,
    attributes: Vec<Attribute>,
}

impl Header {
    pub fn expects_results(&self) -> bool {
        !self.colors.is_empty()
            || self.depth.is_some()
            || self.buffers.iter().any(|buffer| buffer.expect.is_some())
            || self.textures.iter().any(|texture| texture.expect.is_some())
    }

    pub fn job(&self, wgsl: &str) -> Result<(Job, Vec<Check>)> {
        let mut checks = Vec::new();
        let features = [("enable f16", "shader-f16"), ("enable subgroups", "subgroups")];
        let features = features.iter().filter(|(directive, _)| wgsl.contains(directive));
        let job = Job {
            buffers: try_map(&self.buffers, |buffer| buffer.build(self.tolerance, &mut checks))?,
            textures: try_map(&self.textures, |texture| {
                texture.build(self.tolerance, &mut checks)
            })?,
            samplers: self.samplers.iter().map(SamplerHeader::build).collect(),
            external_textures: self.external_textures.clone(),
            immediates: self.immediates.bytes()?,
            features: features.map(|(_, feature)| (*feature).to_owned()).collect(),
            work: match &self.draw {
                Some(draw) => Work::Draw(self.complete_draw(draw, &mut checks)?),
                None => Work::Dispatch(self.dispatch.unwrap_or([1; 3])),
            },
        };
        Ok((job, checks))
    }

    fn complete_draw(&self, draw: &Draw, checks: &mut Vec<Check>) -> Result<Draw> {
        ensure!(self.colors.len() <= draw.colors.len(), "more colours expected than drawn");
        let colors = self.colors.iter().zip(&draw.colors).enumerate();
        let colors = colors.map(|(index, (values, &format))| (Place::Color(index), values, format));
        let depth = self.depth.iter().map(|values| (Place::Depth, values, Format::Depth32Float));
        for (place, values, format) in colors.chain(depth) {
            let size = (draw.size[0] * draw.size[1]) as usize * format.texel_size();
            let given = values.expect(place, 0, self.tolerance, checks);
            ensure!(given == size, "{place} has {size} bytes, but {given} are expected");
        }
        let vertex_buffers = try_map(&self.vertex_buffers, |buffer| {
            let VertexBufferHeader { ref data, stride, per_instance, ref attributes } = *buffer;
            Ok(VertexBuffer {
                data: data.bytes()?,
                stride,
                per_instance,
                attributes: attributes.clone(),
            })
        })?;
        Ok(Draw { vertex_buffers, ..draw.clone() })
    }
}

impl BufferHeader {
    fn build(&self, tolerance: f64, checks: &mut Vec<Check>) -> Result<Buffer> {
        let (at, place) = (self.at.0, Place::Resource(self.at.0));
        let data = match (&self.data, &self.expect) {
            (Some(data), _) => data.bytes()?.0,
            // Not zeros, which a shader that does nothing would leave where zeros are expected.
            (None, Some(expect)) => vec![0xcd; expect.size()],
            (None, None) => anyhow::bail!("the buffer at {at} has neither data nor an expectation"),
        };
        let unchanged = |offset, bytes: &[u8]| {
            let expected = Expected::Bytes { bytes: Bytes(bytes.to_vec()), mask: None };
            Check { place, offset, expected }
        };
        let checked =
            self.expect.as_ref().map_or(0, |e| e.expect(place, GUARD.len(), tolerance, checks));
        ensure!(checked <= data.len(), "more is expected at {at} than the buffer holds");
        checks.push(unchanged(0, &GUARD));
        checks.push(unchanged(GUARD.len() + checked, &[&data[checked..], &GUARD].concat()));
        let whole = [&GUARD, &data[..], &GUARD].concat();
        let (range, dynamic_offset) = (Some([GUARD.len(), data.len()]), self.dynamic_offset);
        Ok(Buffer { at, size: whole.len(), data: Some(Bytes(whole)), range, dynamic_offset })
    }
}

impl TextureHeader {
    fn build(&self, tolerance: f64, checks: &mut Vec<Check>) -> Result<Texture> {
        let size = [0, 1, 2].map(|axis| self.size.get(axis).copied().unwrap_or(1));
        let mip_level_count = self.mips.len().max(1) as u32;
        let texture = Texture {
            at: self.at.0,
            format: self.format,
            size,
            mip_level_count,
            sample_count: self.samples.unwrap_or(1),
            view: View::whole(self.dimension, size, mip_level_count),
            mips: try_map(&self.mips, Values::bytes)?,
        };
        for (level, data) in (0..).zip(&texture.mips) {
            let texels = texture.level_size(level).iter().product::<u32>() as usize;
            let size = texels * self.format.texel_size();
            ensure!(data.len() == size, "level {level} at {} needs {size} bytes", texture.at);
        }
        if let Some(expect) = &self.expect {
            expect.expect(Place::Resource(texture.at), 0, tolerance, checks);
        }
        Ok(texture)
    }
}

impl SamplerHeader {
    fn build(&self) -> Sampler {
        Sampler {
            at: self.at.0,
            address_mode_u: self.address,
            address_mode_v: self.address,
            address_mode_w: self.address,
            filter: self.filter,
            lod_min_clamp: 0.0,
            lod_max_clamp: None,
            compare: self.compare,
        }
    }
}

fn try_map<T, U>(items: &[T], convert: impl FnMut(&T) -> Result<U>) -> Result<Vec<U>> {
    items.iter().map(convert).collect()
}
