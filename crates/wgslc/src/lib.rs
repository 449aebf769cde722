//! A WGSL shader compiler: to SPIR-V, HLSL, MSL, GLSL and DXIL.
//!
//! [`check()`] a source once. The [`Shader`] can then be compiled for any entry point, override
//! values and target, on any thread.
//!
//! ```
//! # #[cfg(feature = "hlsl")] {
//! let shader = wgslc::check(
//!     "override gain = 1.0;
//!      @group(0) @binding(0) var<storage, read_write> samples: array<f32>;
//!      @compute @workgroup_size(64)
//!      fn main(@builtin(global_invocation_id) id: vec3u) { samples[id.x] *= gain; }",
//! )?;
//! let entry = shader.entry_point("main")?.with_override("gain", 2.0);
//! let output = entry.to_hlsl(&wgslc::hlsl::Options::default())?;
//!
//! assert!(output.code.contains("[numthreads(64, 1, 1)]"));
//! assert_eq!(output.reflection.bindings[0].slot.class, wgslc::output::SlotClass::U);
//! # }
//! # Ok::<(), wgslc::Error>(())
//! ```
//!
//! With the default options the code is safe to run even if the source is not trusted, and
//! [`Output::reflection`] says all that a host must bind. An [`Error`] displays as diagnostics
//! beside the source. The library does no I/O, starts no threads and keeps nothing between calls
//! but the seed of its hashes.
//!
//! | Cargo feature | Default | What it adds |
//! |---|---|---|
//! | `spirv`, `hlsl`, `msl`, `glsl`, `dxil`, `wgsl`, `ir` | on | That target. Each builds alone. |
//! | `render` | on | Diagnostics in the style of rustc's, with colour |
//! | `std` | on | A panic within a JSON request becomes its reply. Without it, the library is `no_std` |
//! | `serde` | off | Serialisation of options and reflection |
//! | `json` | off | The module `json`: the whole compiler behind one JSON request |

#![no_std]
#![forbid(unsafe_code)]
// Each target picks its own set of the shared passes, so only a build with all can tell what is dead.
#![cfg_attr(
    not(all(
        feature = "spirv",
        feature = "hlsl",
        feature = "msl",
        feature = "glsl",
        feature = "dxil",
        feature = "wgsl",
        feature = "ir"
    )),
    allow(dead_code, unused_imports, unused_variables)
)]

#[macro_use]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod api;
mod build;
mod check;
mod diagnostic;
mod error;
mod hash;
mod ir;
#[cfg(feature = "json")]
pub mod json;
mod keyed;
mod lang;
mod limits;
pub mod options;
pub mod output;
mod passes;
mod prelude;
pub mod reflect;
mod sort;
mod syntax;
mod tables;
mod targets;

pub use api::{Artifact, Code, EntryPoint, Shader, Target, TargetOptions, check, check_with};
pub use diagnostic::{Diagnostic, Label, LineIndex, Location, Severity, Span, Style, render};
pub use error::{Error, ErrorKind};
pub use lang::{BindingPoint, Extension, Extensions, ParseError, Stage};
pub use limits::Limits;
pub use output::Output;
#[cfg(feature = "ir")]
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
