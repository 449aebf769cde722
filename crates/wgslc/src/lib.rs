//! A WGSL shader compiler.

#![forbid(unsafe_code)]

mod api;
mod build;
mod check;
mod diagnostic;
mod error;
mod ir;
#[cfg(feature = "json")]
pub mod json;
mod lang;
mod limits;
pub mod options;
pub mod output;
mod passes;
pub mod reflect;
mod syntax;
mod targets;

pub use api::{Artifact, Code, EntryPoint, Shader, Target, TargetOptions, check, check_with};
pub use diagnostic::{Diagnostic, Label, LineIndex, Location, Severity, Span, Style, render};
pub use error::{Error, ErrorKind};
pub use lang::{BindingPoint, Extension, Extensions, ParseError, Stage};
pub use limits::Limits;
pub use output::Output;
pub use targets::ir::Options as IrOptions;

/// DXIL output, for Direct3D 12. Its options are those of HLSL.
#[cfg(feature = "dxil")]
pub mod dxil {
    pub use crate::targets::d3d::{
        Attachment, AttachmentFormat, HlslVersion, OffsetTable, Options, PixelLocal,
    };
}

/// GLSL output, for OpenGL, OpenGL ES and WebGL 2.
#[cfg(feature = "glsl")]
pub mod glsl {
    pub use crate::targets::glsl::{
        GlslVersion, Options, PairName, TextureCounts, TextureCountsEntry,
    };
}

/// HLSL output, for DXC or FXC.
#[cfg(feature = "hlsl")]
pub mod hlsl {
    pub use crate::targets::d3d::{
        Attachment, AttachmentFormat, HlslVersion, OffsetTable, Options, PixelLocal,
    };
}

/// SPIR-V output, for Vulkan.
#[cfg(feature = "spirv")]
pub mod spirv {
    pub use crate::targets::spirv::Options;
}

/// MSL output, for Metal.
#[cfg(feature = "msl")]
pub mod msl {
    pub use crate::targets::msl::{ArgumentBuffer, Features, Options, SizeTable};
}

/// WGSL output, plain or minified.
#[cfg(feature = "wgsl")]
pub mod wgsl {
    pub use crate::targets::wgsl::Options;
}
