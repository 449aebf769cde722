//! Uses the library as an embedder does.

#[cfg(feature = "dxil")]
mod dxil;
mod extremes;
mod ir;
mod reflect;
mod wgsl;
