//! The state of one draw. WebGPU's conventions hold: y points up in clip space and down in the
//! attachments, counter-clockwise triangles face the front, and nothing is culled.

use serde::{Deserialize, Serialize};

use super::Bytes;
use super::texture::{Compare, Format};

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draw {
    /// The width and height of the attachments and of the viewport.
    pub size: [u32; 2],
    pub topology: Topology,
    pub vertices: u32,
    pub instances: u32,
    pub first_vertex: u32,
    pub first_instance: u32,
    pub vertex_buffers: Vec<VertexBuffer>,
    pub samples: u32,
    /// The colour attachments, which start as zeros unless they are blended.
    pub colors: Vec<Format>,
    /// How the first colour attachment is blended.
    pub blend: Option<Blend>,
    /// The `depth32float` attachment, which is always written.
    pub depth: Option<Depth>,
    /// The viewport's least and greatest depth.
    pub depth_range: [f32; 2],
}

impl Default for Draw {
    fn default() -> Self {
        Self {
            size: [1, 1],
            topology: Topology::TriangleList,
            vertices: 3,
            instances: 1,
            first_vertex: 0,
            first_instance: 0,
            vertex_buffers: Vec::new(),
            samples: 1,
            colors: vec![Format::Rgba32Float],
            blend: None,
            depth: None,
            depth_range: [0.0, 1.0],
        }
    }
}

impl Draw {
    /// Whether blending reads the fragment shader's `@blend_src(1)`.
    pub fn is_dual_source(&self) -> bool {
        let second = |factor| matches!(factor, Factor::Src1 | Factor::OneMinusSrc1);
        self.blend.is_some_and(|blend| second(blend.src) || second(blend.dst))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topology {
    PointList,
    TriangleList,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VertexBuffer {
    pub data: Bytes,
    pub stride: u32,
    /// Whether it steps by instance rather than by vertex.
    #[serde(default)]
    pub per_instance: bool,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attribute {
    pub location: u32,
    pub format: VertexFormat,
    #[serde(default)]
    pub offset: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VertexFormat {
    Float16x2,
    Float16x4,
    Float32,
    Float32x2,
    Float32x3,
    Float32x4,
    Uint32,
    Uint32x2,
    Sint32,
    Sint32x2,
    Unorm8x4,
    #[serde(rename = "unorm10-10-10-2")]
    Unorm1010102,
}

/// Writes `output * src + attachment * dst`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blend {
    pub src: Factor,
    pub dst: Factor,
    /// The colour that the attachment starts with.
    #[serde(default)]
    pub clear: [f32; 4],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Factor {
    Zero,
    One,
    Src1,
    OneMinusSrc1,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Depth {
    pub clear: f32,
    #[serde(default)]
    pub compare: Compare,
}
