//! GLSL: validated by glslang, and for WebGL 2 by Chromium too, and run on OpenGL.

use anyhow::Result;

use super::glslang::Glslang;
use super::webgl::WebGl;
use super::{Judge, Target};
use crate::compiler::Output;
use crate::drivers;
use crate::install::Component;
use crate::job::{Job, Results};
use crate::opengl::OpenGl;

/// The extensions that llvmpipe lacks, and what to say of code that requests one.
const ABSENT: [(&str, &str); 2] = [
    ("GL_AMD_gpu_shader_half_float", "llvmpipe has no f16"),
    ("GL_KHR_shader_subgroup", "llvmpipe has no subgroups"),
];

pub struct GlslJudge {
    glslang: Glslang,
    webgl: Option<WebGl>,
    opengl: OpenGl,
}

impl GlslJudge {
    pub fn new(target: Target) -> Result<Self> {
        let webgl = (target == Target::GlslWebgl).then(WebGl::new).transpose()?;
        Ok(Self { glslang: Glslang::new()?, webgl, opengl: OpenGl::new()? })
    }

    fn ask_browser(&mut self, stages: &[Output]) -> Result<()> {
        self.webgl.as_mut().map_or(Ok(()), |webgl| webgl.accept(stages))
    }
}

impl Judge for GlslJudge {
    fn version(&self) -> String {
        let browser = self.webgl.as_ref().map(|_| format!(" {}", Component::Chromium.version()));
        format!("1 {}{}", Component::Conda.version(), browser.unwrap_or_default())
    }

    fn accept(&mut self, output: &Output) -> Result<()> {
        self.glslang.validate(output.bytes(), output.entry_point()?.1)?;
        self.ask_browser(std::slice::from_ref(output))
    }

    fn cannot_execute(&self, _: &Job, stages: &[Output]) -> Option<&'static str> {
        if drivers::on_gpu() {
            return None;
        }
        let is_requested = |extension| stages.iter().any(|output| requests(output, extension));
        ABSENT.into_iter().find_map(|(extension, reason)| is_requested(extension).then_some(reason))
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        // Mesa alone judges the ES extension for clip distances, which glslang does not know.
        let mut known =
            stages.iter().filter(|output| !requests(output, "GL_EXT_clip_cull_distance"));
        known.try_for_each(|output| {
            self.glslang.validate(output.bytes(), output.entry_point()?.1)
        })?;
        // Chromium's software renderer does not offer `WEBGL_blend_func_extended`.
        if !stages.iter().any(|output| requests(output, "GL_EXT_blend_func_extended")) {
            self.ask_browser(stages)?;
        }
        self.opengl.run(job, stages)
    }
}

fn requests(output: &Output, extension: &str) -> bool {
    output.code.as_ref().is_some_and(|code| code.contains(&format!("#extension {extension}")))
}
