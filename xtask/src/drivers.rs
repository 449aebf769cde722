//! Whose Vulkan and OpenGL drivers run the jobs: Mesa's for the CPU, or with `WGSLC_GPU` set, those
//! of the machine's own GPU.

use std::env;
use std::ffi::OsString;

use anyhow::Result;

use crate::install::Component;

pub type Environment = Vec<(&'static str, OsString)>;

pub fn on_gpu() -> bool {
    env::var_os("WGSLC_GPU").is_some()
}

/// The variables for a worker that runs jobs.
pub fn environment() -> Result<Environment> {
    if on_gpu() { Ok(Vec::new()) } else { mesa() }
}

/// The variables that give a process lavapipe and llvmpipe as its only drivers.
pub fn mesa() -> Result<Environment> {
    let conda = Component::Conda.installed()?;
    Ok(vec![
        ("VK_DRIVER_FILES", conda.join("share/vulkan/icd.d/lvp_icd.x86_64.json").into()),
        ("VK_LOADER_LAYERS_DISABLE", "~all~".into()),
        ("__EGL_VENDOR_LIBRARY_DIRS", conda.join("share/glvnd/egl_vendor.d").into()),
        ("LD_LIBRARY_PATH", conda.join("lib").into()),
        ("GALLIUM_DRIVER", "llvmpipe".into()),
        ("MESA_DEBUG", "1".into()),
        ("MESA_SHADER_CACHE_DISABLE", "true".into()),
        // Compiled shaders call the maths library, and find it only if it is loaded globally.
        ("LD_PRELOAD", "libm.so.6".into()),
        // Compiling a shader costs far more than its one run does.
        ("GALLIVM_PERF", "nopt".into()),
        // Subgroups of eight, on any processor.
        ("LP_NATIVE_VECTOR_WIDTH", "256".into()),
        // Each workgroup then gets the memory that the one before it has used.
        ("LP_NUM_THREADS", "1".into()),
    ])
}
