//! The public way in: a source becomes a [`Shader`], whose entry points compile to targets.

mod artifacts;
mod entry_point;
mod overrides;
mod shader;
mod targets;
#[cfg(feature = "wgsl")]
mod wgsl;

pub use artifacts::Artifact;
pub use entry_point::EntryPoint;
pub use shader::{Shader, check, check_with};
pub use targets::{Code, Target, TargetOptions};
