//! Uses the library as an embedder does.

#[cfg(feature = "dxil")]
mod dxil;
mod extremes;
mod ir;
#[cfg(all(feature = "json", feature = "spirv", feature = "dxil"))]
#[cfg(all(feature = "msl", feature = "glsl"))]
mod options;
mod reflect;
mod wgsl;
