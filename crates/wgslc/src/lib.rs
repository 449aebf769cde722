//! A WGSL shader compiler.

#![forbid(unsafe_code)]
