//! Where things are.

use std::env;
use std::path::{Path, PathBuf};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// Cargo's output folder.
pub fn target() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

/// The folder that holds the outside judges and their remembered verdicts.
pub fn judges() -> PathBuf {
    env::var_os("WGSLC_JUDGES").map_or_else(|| root().join(".judges"), PathBuf::from)
}
