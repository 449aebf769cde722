//! Uses the library as an embedder does.

mod reflect;
mod wgsl;
