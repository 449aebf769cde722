//! The writers. Each lowers a module with the passes that it needs, and then spells it.

pub(crate) mod ir;
#[cfg(feature = "wgsl")]
pub(crate) mod wgsl;
