//! glslang without a process for each shader: a worker that has loaded its library.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;

use anyhow::{Result, ensure};
use libloading::Library;

use crate::compiler::Stage;
use crate::install::Component;
use crate::worker::{Worker, message};

pub struct Glslang(Worker);

impl Glslang {
    pub fn new() -> Result<Self> {
        Component::Conda.installed()?;
        Ok(Self(Worker::xtask("glslang", 60, "serve-glslang", Vec::new())?))
    }

    /// Does what `glslang FILE` does.
    pub fn validate(&mut self, code: &[u8], stage: Stage) -> Result<()> {
        let stage = match stage {
            Stage::Vertex => 0,
            Stage::Fragment => 4,
            Stage::Compute => 5,
        };
        self.0.ask(&[code, &[stage]]).map(drop)
    }
}

/// `glslang_input_t`.
#[repr(C)]
struct Input {
    language: c_int,
    stage: c_int,
    /// The client and the SPIR-V target, each with its version. Zeros mean plain GLSL.
    environment: [c_int; 4],
    code: *const c_char,
    default_version: c_int,
    default_profile: c_int,
    /// Whether to force those defaults, forward compatibility, and the messages wanted.
    switches: [c_int; 3],
    limits: *const c_void,
    include_callbacks: [*const c_void; 4],
}

type Step = unsafe extern "C" fn(*mut c_void, &Input) -> c_int;

/// The worker's main loop.
pub fn serve() -> Result<()> {
    let folder = Component::Conda.installed()?.join("lib");
    // SAFETY: the libraries' initialisers have no preconditions, and the signatures are those of
    // `glslang_c_interface.h` and `resource_limits_c.h`.
    let (library, _limits_library, limits) = unsafe {
        let library = Library::new(folder.join("libglslang.so"))?;
        let limits_library = Library::new(folder.join("libglslang-default-resource-limits.so"))?;
        library.get::<unsafe extern "C" fn() -> c_int>(b"glslang_initialize_process")?();
        let limits = limits_library
            .get::<unsafe extern "C" fn() -> *const c_void>(b"glslang_default_resource")?(
        );
        (library, limits_library, limits)
    };
    let answer =
        |request: &[Vec<u8>]| validate(&library, limits, &request[0], request[1][0].into());
    Ok(message::serve(|request| {
        answer(request).map(|()| Vec::new()).map_err(|error| error.to_string())
    })?)
}

fn validate(library: &Library, limits: *const c_void, code: &[u8], stage: c_int) -> Result<()> {
    let code = CString::new(code)?;
    let input = Input {
        language: 1,
        stage,
        environment: [0; 4],
        code: code.as_ptr(),
        default_version: 100,
        default_profile: 1,
        switches: [0; 3],
        limits,
        include_callbacks: [ptr::null(); 4],
    };
    // SAFETY: the signatures are those of `glslang_c_interface.h`; `input` outlives the shader, and
    // the log is copied before the shader is deleted.
    unsafe {
        let shader = library
            .get::<unsafe extern "C" fn(&Input) -> *mut c_void>(b"glslang_shader_create")?(
            &input
        );
        let is_valid = library.get::<Step>(b"glslang_shader_preprocess")?(shader, &input) != 0
            && library.get::<Step>(b"glslang_shader_parse")?(shader, &input) != 0;
        let log = library.get::<unsafe extern "C" fn(*mut c_void) -> *const c_char>(
            b"glslang_shader_get_info_log",
        )?(shader);
        let log = CStr::from_ptr(log).to_string_lossy().into_owned();
        library.get::<unsafe extern "C" fn(*mut c_void)>(b"glslang_shader_delete")?(shader);
        ensure!(is_valid, "{log}");
    }
    Ok(())
}
