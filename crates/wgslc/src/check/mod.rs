//! Names, types and every rule of WGSL that holds before a pipeline is made.

mod checked;

pub(crate) use checked::*;
