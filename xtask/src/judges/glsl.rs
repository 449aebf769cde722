//! GLSL: validated by glslang, and run on llvmpipe.

use anyhow::Result;

use super::Judge;
use super::glslang::Glslang;
use crate::compiler::Output;
use crate::install::Component;
use crate::job::{Job, Results};
use crate::opengl::Llvmpipe;

/// The extensions that llvmpipe lacks, and what to say of code that requests one.
const ABSENT: [(&str, &str); 2] = [
    ("GL_AMD_gpu_shader_half_float", "llvmpipe has no f16"),
    ("GL_KHR_shader_subgroup", "llvmpipe has no subgroups"),
];

pub struct GlslJudge {
    glslang: Glslang,
    llvmpipe: Llvmpipe,
}

impl GlslJudge {
    pub fn new() -> Result<Self> {
        Ok(Self { glslang: Glslang::new()?, llvmpipe: Llvmpipe::new()? })
    }
}

impl Judge for GlslJudge {
    fn version(&self) -> String {
        format!("1 {}", Component::Conda.version())
    }

    fn accept(&mut self, output: &Output) -> Result<()> {
        self.glslang.validate(output.bytes(), output.entry_point()?.1)
    }

    fn cannot_execute(&self, _: &Job, stages: &[Output]) -> Option<&'static str> {
        let is_requested = |extension| stages.iter().any(|output| requests(output, extension));
        ABSENT.into_iter().find_map(|(extension, reason)| is_requested(extension).then_some(reason))
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        // Mesa alone judges the ES extension for clip distances, which glslang does not know.
        let mut known =
            stages.iter().filter(|output| !requests(output, "GL_EXT_clip_cull_distance"));
        known.try_for_each(|output| self.accept(output))?;
        self.llvmpipe.run(job, stages)
    }
}

fn requests(output: &Output, extension: &str) -> bool {
    output.code.as_ref().is_some_and(|code| code.contains(&format!("#extension {extension}")))
}
