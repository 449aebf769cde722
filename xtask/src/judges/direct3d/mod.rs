//! HLSL and DXIL: compiled or validated by Microsoft's tools, then translated by dxil-spirv and run
//! on lavapipe. Going through Direct3D's own bytecode keeps its rules for signatures, system
//! values and constant buffers, which DXC's SPIR-V output would replace with Vulkan's.

pub mod compilers;
pub mod signature;

use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::compilers::Compilers;
use super::spirv_tools::SpirvTools;
use super::{Judge, Target};
use crate::compiler::{Output, Stage};
use crate::install::Component;
use crate::job::{Job, Results, Work};
use crate::vulkan::{Shader, Vulkan};
use crate::worker::Worker;

pub struct Direct3dJudge {
    target: Target,
    compilers: Compilers,
    translator: Translator,
    tools: SpirvTools,
    vulkan: Vulkan,
}

impl Direct3dJudge {
    pub fn new(target: Target) -> Result<Self> {
        let (compilers, translator) = (Compilers::new()?, Translator::new()?);
        Ok(Self {
            target,
            compilers,
            translator,
            tools: SpirvTools::new()?,
            vulkan: Vulkan::new()?,
        })
    }
}

impl Judge for Direct3dJudge {
    fn version(&self) -> String {
        let components = [Component::Conda, Component::Direct3d, Component::DxilSpirv];
        format!("1 {:?}", components.map(Component::version))
    }

    fn accept(&mut self, output: &Output) -> Result<()> {
        self.binary(output).map(drop)
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        let containers: Vec<_> =
            stages.iter().map(|output| self.binary(output)).collect::<Result<_>>()?;
        if let [vertex, pixel] = &containers[..] {
            signature::link(vertex, pixel)?;
        }
        let dual_source = matches!(&job.work, Work::Draw(draw) if draw.is_dual_source());
        let (mut shaders, mut modules) = (Vec::new(), Vec::new());
        for (output, container) in stages.iter().zip(&containers) {
            let dual_source = dual_source && output.stage == Some(Stage::Fragment);
            let module = self.translator.translate(container, dual_source)?;
            shaders.push(Shader::new(output, "main", module.clone())?);
            modules.push(module);
        }
        self.vulkan.run(job, shaders).or_else(|error| {
            for module in &modules {
                let verdict = self.tools.validate(module, "vulkan1.3");
                verdict.context("dxil-spirv has written invalid SPIR-V")?;
            }
            Err(error)
        })
    }

    /// The container that a host would hand to Direct3D. The output's own form decides the way
    /// there, so that one pipeline can mix HLSL with DXIL.
    fn binary(&mut self, output: &Output) -> Result<Vec<u8>> {
        if let Some(container) = &output.binary {
            self.compilers.validate(container)?;
            return Ok(container.to_vec());
        }
        let (entry, stage) = output.entry_point()?;
        let model = output.reflection["shader_model"].as_str();
        let model = model.context("the reflection has no shader model")?.replace('.', "_");
        let profile = match stage {
            Stage::Vertex => format!("vs_{model}"),
            Stage::Fragment => format!("ps_{model}"),
            Stage::Compute => format!("cs_{model}"),
        };
        if self.target == Target::HlslFxc {
            return Ok(self.compilers.fxc(output.bytes(), entry, &profile)?.product);
        }
        let version = output.options.get("hlsl_version").map(|version| version.to_string());
        let version = version.as_deref().map_or("2021", |version| version.trim_matches('"'));
        let answer = self.compilers.dxc(output.bytes(), entry, &profile, &["-HV", version])?;
        ensure!(answer.warnings.is_empty(), "DXC warns: {}", answer.warnings);
        Ok(answer.product)
    }

    fn disassemble(&mut self, output: &Output) -> Result<String> {
        match &output.code {
            Some(text) => Ok(text.clone()),
            None => self.compilers.disassemble_dxil(output.bytes()),
        }
    }
}

/// dxil-spirv, served by `tools/dxil-to-spirv`.
pub struct Translator(Worker);

impl Translator {
    pub fn new() -> Result<Self> {
        let program = Component::DxilSpirv.installed()?.join("bin/dxil-to-spirv");
        Ok(Self(Worker::new("dxil-spirv", 60, move || Command::new(&program))))
    }

    pub fn translate(&mut self, container: &[u8], dual_source: bool) -> Result<Vec<u8>> {
        let request: &[&[u8]] =
            if dual_source { &[container, b"dual source"] } else { &[container] };
        Ok(self.0.ask(request)?.product)
    }
}
