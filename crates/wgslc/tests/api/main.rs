//! Uses the library as an embedder does.

mod ir;
mod reflect;
mod wgsl;
