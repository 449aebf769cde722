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
    ("#extension GL_AMD_gpu_shader_half_float", "llvmpipe has no f16"),
    ("#extension GL_KHR_shader_subgroup", "llvmpipe has no subgroups"),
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
        let requests = |line| {
            stages.iter().filter_map(|output| output.code.as_ref()).any(|code| code.contains(line))
        };
        ABSENT.into_iter().find_map(|(line, reason)| requests(line).then_some(reason))
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        stages.iter().try_for_each(|output| self.accept(output))?;
        self.llvmpipe.run(job, stages)
    }
}
