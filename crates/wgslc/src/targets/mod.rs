//! The writers. Each lowers a module with the passes that it needs, and then spells it.

#[cfg(any(feature = "hlsl", feature = "dxil"))]
pub(crate) mod d3d;
#[cfg(feature = "dxil")]
pub(crate) mod dxil;
#[cfg(feature = "glsl")]
pub(crate) mod glsl;
#[cfg(feature = "hlsl")]
pub(crate) mod hlsl;
#[cfg(feature = "ir")]
pub(crate) mod ir;
#[cfg(feature = "msl")]
pub(crate) mod msl;
#[cfg(feature = "spirv")]
pub(crate) mod spirv;
#[cfg(any(feature = "hlsl", feature = "msl", feature = "glsl"))]
mod text;
#[cfg(feature = "wgsl")]
pub(crate) mod wgsl;
