//! The layout of vertex buffers, for a shader that fetches its own attributes.

use super::options_struct;
use crate::lang::{BindingPoint, publish_spelling, spelled_enum};
use crate::prelude::*;

options_struct! {
    #[strict]
    /// Vertex buffers that the shader reads as storage buffers.
    pub struct VertexPulling {
        /// Buffer `i` is bound as if the source declared it at `@binding(i)` of this group.
        pub pulling_group: u32,
        /// The buffers.
        pub vertex_state: Vec<VertexBuffer>,
    }
}

impl Default for VertexPulling {
    fn default() -> Self {
        VertexPulling { pulling_group: 4, vertex_state: Vec::new() }
    }
}

impl VertexPulling {
    /// Whether one of the buffers is at `source`.
    pub(crate) fn holds(&self, source: BindingPoint) -> bool {
        source.group == self.pulling_group && (source.binding as usize) < self.vertex_state.len()
    }
}

options_struct! {
    #[strict]
    /// WebGPU's `GPUVertexBufferLayout`.
    #[derive(Default)]
    pub struct VertexBuffer {
        /// The bytes from one element to the next: a multiple of 4, or 0 to repeat one element.
        pub array_stride: u32,
        /// What picks the element.
        pub step_mode: StepMode,
        /// What each element holds.
        pub attributes: Vec<VertexAttribute>,
    }
}

/// WebGPU's `GPUVertexAttribute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct VertexAttribute {
    /// How it is stored.
    pub format: VertexFormat,
    /// In bytes from the start of the element.
    #[cfg_attr(feature = "serde", serde(default))]
    pub offset: u32,
    /// The `@location` of the input that it feeds.
    pub shader_location: u32,
}

spelled_enum! {
    /// The index that picks an element of a vertex buffer.
    #[derive(Default)]
    pub enum StepMode {
        #[default]
        Vertex = "vertex",
        Instance = "instance",
    }
}
publish_spelling!(StepMode);

/// What the bits of one component of an attribute mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Uint,
    Sint,
    Unorm,
    Snorm,
    Float,
}

macro_rules! vertex_formats {
    ($($name:ident = $text:literal: $encoding:ident $widths:expr,)*) => {
        spelled_enum! {
            /// WebGPU's `GPUVertexFormat`.
            #[non_exhaustive]
            pub enum VertexFormat { $($name = $text,)* }
        }

        impl VertexFormat {
            /// What the components mean, and the bits of each, from the lowest address.
            pub(crate) const fn components(self) -> (Encoding, &'static [u32]) {
                match self { $(Self::$name => (Encoding::$encoding, &$widths),)* }
            }
        }
    };
}

vertex_formats! {
    Uint8 = "uint8": Uint [8; 1],
    Uint8x2 = "uint8x2": Uint [8; 2],
    Uint8x4 = "uint8x4": Uint [8; 4],
    Sint8 = "sint8": Sint [8; 1],
    Sint8x2 = "sint8x2": Sint [8; 2],
    Sint8x4 = "sint8x4": Sint [8; 4],
    Unorm8 = "unorm8": Unorm [8; 1],
    Unorm8x2 = "unorm8x2": Unorm [8; 2],
    Unorm8x4 = "unorm8x4": Unorm [8; 4],
    Snorm8 = "snorm8": Snorm [8; 1],
    Snorm8x2 = "snorm8x2": Snorm [8; 2],
    Snorm8x4 = "snorm8x4": Snorm [8; 4],
    Uint16 = "uint16": Uint [16; 1],
    Uint16x2 = "uint16x2": Uint [16; 2],
    Uint16x4 = "uint16x4": Uint [16; 4],
    Sint16 = "sint16": Sint [16; 1],
    Sint16x2 = "sint16x2": Sint [16; 2],
    Sint16x4 = "sint16x4": Sint [16; 4],
    Unorm16 = "unorm16": Unorm [16; 1],
    Unorm16x2 = "unorm16x2": Unorm [16; 2],
    Unorm16x4 = "unorm16x4": Unorm [16; 4],
    Snorm16 = "snorm16": Snorm [16; 1],
    Snorm16x2 = "snorm16x2": Snorm [16; 2],
    Snorm16x4 = "snorm16x4": Snorm [16; 4],
    Float16 = "float16": Float [16; 1],
    Float16x2 = "float16x2": Float [16; 2],
    Float16x4 = "float16x4": Float [16; 4],
    Float32 = "float32": Float [32; 1],
    Float32x2 = "float32x2": Float [32; 2],
    Float32x3 = "float32x3": Float [32; 3],
    Float32x4 = "float32x4": Float [32; 4],
    Uint32 = "uint32": Uint [32; 1],
    Uint32x2 = "uint32x2": Uint [32; 2],
    Uint32x3 = "uint32x3": Uint [32; 3],
    Uint32x4 = "uint32x4": Uint [32; 4],
    Sint32 = "sint32": Sint [32; 1],
    Sint32x2 = "sint32x2": Sint [32; 2],
    Sint32x3 = "sint32x3": Sint [32; 3],
    Sint32x4 = "sint32x4": Sint [32; 4],
    Unorm10_10_10_2 = "unorm10-10-10-2": Unorm [10, 10, 10, 2],
    Snorm10_10_10_2 = "snorm10-10-10-2": Snorm [10, 10, 10, 2],
    Unorm8x4Bgra = "unorm8x4-bgra": Unorm [8; 4],
}
publish_spelling!(VertexFormat);
