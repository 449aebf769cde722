//! Uses the library as an embedder does.

#[cfg(feature = "dxil")]
mod dxil;
mod ir;
mod reflect;
mod wgsl;
