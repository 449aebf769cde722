//! Runs jobs on OpenGL, in a worker process.
//!
//! The context is OpenGL 4.6 through surfaceless EGL, which compiles ES shaders by ES's rules too.
//! Resources are found by the names in reflection, as a host without `layout(binding)` must.

mod draw;
mod resources;
mod textures;

use anyhow::{Context as _, Result, anyhow, ensure};
use glow::{Context, HasContext, Program};
use khronos_egl as egl;
use serde::{Deserialize, Serialize};

use self::resources::Resources;
use crate::compiler::{Output, Stage};
use crate::drivers;
use crate::install::Component;
use crate::job::host::Interface;
use crate::job::{Job, Results, Work};
use crate::worker::{Worker, results};

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31dd;

/// One stage of a program.
#[derive(Serialize, Deserialize)]
struct Shader {
    stage: Stage,
    code: String,
    interface: Interface,
}

pub struct OpenGl(Worker);

impl OpenGl {
    pub fn new() -> Result<Self> {
        Worker::xtask("OpenGL", 60, "serve-opengl", drivers::environment()?).map(Self)
    }

    pub fn run(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        let shader = |output: &Output| {
            let code = String::from_utf8(output.bytes().to_vec())?;
            Ok(Shader { stage: output.entry_point()?.1, code, interface: Interface::of(output)? })
        };
        results::ask(&mut self.0, job, &stages.iter().map(shader).collect::<Result<Vec<_>>>()?)
    }
}

/// The worker's main loop.
pub fn serve() -> Result<()> {
    let path = Component::Conda.installed()?.join("lib/libEGL.so.1");
    // SAFETY: this is an EGL library, and a surfaceless display has no native one.
    let (egl, display) = unsafe {
        let egl = egl::DynamicInstance::<egl::EGL1_5>::load_required_from_filename(path)?;
        let display = egl.get_platform_display(
            PLATFORM_SURFACELESS_MESA,
            egl::DEFAULT_DISPLAY,
            &[egl::ATTRIB_NONE],
        )?;
        (egl, display)
    };
    egl.initialize(display)?;
    egl.bind_api(egl::OPENGL_API)?;
    let wanted =
        [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
    let config = egl.choose_first_config(display, &wanted)?.context("no EGL configuration")?;
    let version = [egl::CONTEXT_MAJOR_VERSION, 4, egl::CONTEXT_MINOR_VERSION, 6, egl::NONE];
    egl.make_current(
        display,
        None,
        None,
        Some(egl.create_context(display, config, None, &version)?),
    )?;
    let load =
        |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as _);
    // SAFETY: the context stays current on this thread for as long as the process lives. Every
    // other `unsafe` block of this module relies on that, and passes slices of the sizes it states.
    let gl = unsafe { Context::from_loader_function(load) };
    let set_provoking_vertex =
        egl.get_proc_address("glProvokingVertex").context("no glProvokingVertex")?;
    // SAFETY: this is the function's signature.
    unsafe {
        std::mem::transmute::<extern "system" fn(), extern "system" fn(u32)>(set_provoking_vertex)(
            glow::FIRST_VERTEX_CONVENTION,
        )
    };
    results::serve(|job, shaders: Vec<Shader>| run(&gl, job, &shaders))
}

fn run(gl: &Context, job: &Job, shaders: &[Shader]) -> Result<Results> {
    let mut resources = Resources::new(gl, job, link(gl, shaders)?);
    shaders.iter().try_for_each(|shader| resources.bind(&shader.interface))?;
    // SAFETY: see `serve`.
    unsafe {
        match &job.work {
            &Work::Dispatch([x, y, z]) => gl.dispatch_compute(x, y, z),
            Work::Draw(state) => draw::draw(&mut resources, state, &shaders[0])?,
        }
        gl.memory_barrier(glow::ALL_BARRIER_BITS);
        let results = resources.read_back();
        let error = gl.get_error();
        ensure!(error == glow::NO_ERROR, "OpenGL error {error:#x}");
        Ok(results)
    }
}

fn link(gl: &Context, shaders: &[Shader]) -> Result<Program> {
    // SAFETY: see `serve`.
    unsafe {
        let program = made(gl.create_program())?;
        for Shader { stage, code, .. } in shaders {
            let shader = made(gl.create_shader(match stage {
                Stage::Vertex => glow::VERTEX_SHADER,
                Stage::Fragment => glow::FRAGMENT_SHADER,
                Stage::Compute => glow::COMPUTE_SHADER,
            }))?;
            gl.shader_source(shader, code);
            gl.compile_shader(shader);
            ensure!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        ensure!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        // It lives on for as long as it is in use.
        gl.use_program(Some(program));
        gl.delete_program(program);
        Ok(program)
    }
}

fn made<T>(object: Result<T, String>) -> Result<T> {
    object.map_err(|words| anyhow!(words))
}
