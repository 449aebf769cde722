//! SPIR-V: validated by SPIRV-Tools and run on Vulkan.

use anyhow::Result;

use super::Judge;
use super::spirv_tools::SpirvTools;
use crate::compiler::Output;
use crate::install::Component;
use crate::job::{Job, Results};
use crate::vulkan::{Shader, Vulkan};

pub struct SpirvJudge {
    tools: SpirvTools,
    vulkan: Vulkan,
}

impl SpirvJudge {
    pub fn new() -> Result<Self> {
        Ok(Self { tools: SpirvTools::new()?, vulkan: Vulkan::new()? })
    }
}

impl Judge for SpirvJudge {
    fn version(&self) -> String {
        format!("1 {}", Component::Conda.version())
    }

    fn accept(&mut self, output: &Output) -> Result<()> {
        let environment = match output.options.get("spirv_version").and_then(|v| v.as_str()) {
            Some("1.4") => "vulkan1.1spv1.4",
            Some("1.5") => "vulkan1.2",
            Some("1.6") => "vulkan1.3",
            _ => "vulkan1.1",
        };
        self.tools.validate(output.bytes(), environment)
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        let mut shaders = Vec::new();
        for output in stages {
            self.accept(output)?;
            shaders.push(Shader::new(output, output.entry_point()?.0, output.bytes().to_vec())?);
        }
        self.vulkan.run(job, shaders)
    }

    fn disassemble(&mut self, output: &Output) -> Result<String> {
        self.tools.disassemble(output.bytes())
    }
}
