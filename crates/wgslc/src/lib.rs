//! A WGSL shader compiler.

#![forbid(unsafe_code)]

mod diagnostic;
mod lang;
