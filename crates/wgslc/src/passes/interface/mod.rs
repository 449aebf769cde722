//! What passes between a shader and its pipeline: resources, inputs, outputs and the host's values.

pub(super) mod bgra;
pub(super) mod external_textures;
pub(super) mod fragment_outputs;
pub(super) mod host;
pub(super) mod linear_indices;
pub(super) mod slots;
pub(super) mod tables;
#[cfg(feature = "msl")]
pub(super) mod vertex_pulling;
