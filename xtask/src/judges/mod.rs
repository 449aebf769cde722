//! Outside tools that say whether output is valid, and run it. A target plugs in with a variant of
//! [`Target`] and an implementation of [`Judge`].

mod dawn;
pub mod direct3d;
mod glsl;
pub mod glslang;
mod metal;
mod spirv;
pub mod spirv_tools;
mod webgl;

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::compiler::Output;
use crate::job::{Job, Results};

/// Judges one target's output. Each thread has its own, for the whole run: keep anything that may
/// crash or hang in a [`Worker`](crate::worker::Worker).
///
/// An error holds the tool's own words. Failures are grouped by its first line.
pub trait Judge {
    /// Changes whenever a verdict might, which makes the remembered verdicts void.
    fn version(&self) -> String;

    /// How many cases [`prepare`](Self::prepare) should see at a time, if it is of any use.
    fn batch_size(&self) -> Option<usize> {
        None
    }

    /// Shows the questions that are about to be asked, for tools that are slow to start and quick
    /// in batches. Verdicts still come from `accept` and `execute`, prepared for or not.
    fn prepare(&mut self, _questions: &[Question]) {}

    /// Succeeds if the target's own tools take this code.
    fn accept(&mut self, output: &Output) -> Result<()>;

    /// Why the job cannot run here, if it cannot. The code must still be accepted.
    fn cannot_execute(&self, _job: &Job, _stages: &[Output]) -> Option<&'static str> {
        None
    }

    /// Does all that `accept` does, then runs the job. The stages are a compute shader, or a
    /// vertex and then a fragment shader.
    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results>;

    /// What a driver is given: the output itself, unless the judge compiles it further.
    fn binary(&mut self, output: &Output) -> Result<Vec<u8>> {
        Ok(output.bytes().to_vec())
    }

    /// The code in a form that people can read.
    fn disassemble(&mut self, output: &Output) -> Result<String> {
        Ok(String::from_utf8_lossy(output.bytes()).into_owned())
    }
}

/// The arguments of a call of [`Judge::execute`], or without a job of [`Judge::accept`].
pub struct Question {
    pub stages: Vec<Output>,
    pub job: Option<Job>,
}

/// A target of `wgslc`, by its name there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Spirv,
    Hlsl,
    HlslFxc,
    Dxil,
    Msl,
    /// GLSL ES 3.10.
    Glsl,
    /// `glsl` for OpenGL 4.6.
    GlslDesktop,
    /// `glsl` for WebGL 2.
    GlslWebgl,
    Wgsl,
    /// `wgsl` with the option `minify`.
    WgslMinified,
    /// The compiler's own IR, which nothing outside can judge: for the validation suite only.
    Ir,
}

impl Target {
    /// The targets whose code is WGSL again, to which most options do not apply.
    pub const WGSL: &[Self] = &[Self::Wgsl, Self::WgslMinified];
    /// Every other target that has a judge.
    pub const JUDGED: &[Self] = &[
        Self::Spirv,
        Self::Hlsl,
        Self::HlslFxc,
        Self::Dxil,
        Self::Msl,
        Self::Glsl,
        Self::GlslDesktop,
        Self::GlslWebgl,
    ];

    /// A new judge, or an error if its tools are not installed.
    pub fn judge(self) -> Result<Box<dyn Judge>> {
        Ok(match self {
            Self::Spirv => Box::new(spirv::SpirvJudge::new()?),
            Self::Hlsl | Self::HlslFxc | Self::Dxil => {
                Box::new(direct3d::Direct3dJudge::new(self)?)
            }
            Self::Msl => Box::new(metal::MetalJudge::new()?),
            Self::Wgsl | Self::WgslMinified => Box::new(dawn::DawnJudge::new()?),
            Self::Glsl | Self::GlslDesktop | Self::GlslWebgl => {
                Box::new(glsl::GlslJudge::new(self)?)
            }
            Self::Ir => anyhow::bail!("no judge reads the IR"),
        })
    }

    /// The target of `wgslc` that this one is a variant of, and the option that makes it so.
    pub fn variant_of(self) -> Option<(Target, &'static str, Value)> {
        match self {
            Self::WgslMinified => Some((Self::Wgsl, "minify", true.into())),
            Self::GlslDesktop => Some((Self::Glsl, "glsl_version", "460".into())),
            Self::GlslWebgl => Some((Self::Glsl, "glsl_version", "es300".into())),
            _ => None,
        }
    }

    /// The usual extension of a file of this target's code.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Spirv => "spv",
            Self::Hlsl | Self::HlslFxc => "hlsl",
            Self::Dxil => "dxil",
            Self::Msl => "metal",
            Self::Wgsl | Self::WgslMinified => "wgsl",
            Self::Glsl | Self::GlslDesktop | Self::GlslWebgl => "glsl",
            Self::Ir => "ir",
        }
    }

    /// Whether the target must express all of standard WGSL. For the others, `unsupported` is
    /// counted but is no failure, unless a case is known to fit the target.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Spirv | Self::Hlsl | Self::Dxil | Self::Ir)
            || Self::WGSL.contains(&self)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no variant is skipped").get_name())
    }
}
