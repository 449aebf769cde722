//! The test suites. All but `run` and `generated` read public data from the shared folder.

mod cases;
mod execution;
mod generated;
mod link;
mod minified_size;
pub mod real;
mod run;
mod signatures;
mod tint;
mod validation;

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Deserialize;

use crate::judges::Target;
use crate::runner::Case;

#[derive(Clone, Copy, PartialEq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suite {
    /// The project's own tests in tests/run
    Run,
    /// Small inputs of kinds that other compilers have got wrong
    Cases,
    /// Shaders of real projects, accepted by the judges
    Real,
    /// Direct3D signatures, packed as DXC packs them
    Signatures,
    /// Our DXIL beside DXC's, made from our HLSL
    Link,
    /// The verdicts of the WebGPU conformance suite
    Validation,
    /// Tint's end-to-end inputs, accepted by the judges
    Tint,
    /// The dispatches of the WebGPU conformance suite
    Execution,
    /// Random programs, which must compute what Dawn computes
    Generated,
}

impl Suite {
    /// The targets to run on, given those that were asked for, if any.
    pub fn targets(self, asked: &[Target]) -> Vec<Target> {
        let mut targets = match self {
            // Creating a pipeline takes some target, but the verdict does not depend on which.
            Self::Validation if asked.is_empty() => vec![Target::Spirv],
            Self::Validation => asked.to_vec(),
            Self::Signatures | Self::Link => vec![Target::Dxil],
            Self::Run => Target::JUDGED.to_vec(),
            Self::Cases | Self::Real | Self::Tint | Self::Execution | Self::Generated => {
                [Target::JUDGED, Target::WGSL].concat()
            }
        };
        // It has no compute shaders, and Tint's inputs do not say which of them fit it.
        targets.retain(|&target| {
            target != Target::GlslWebgl
                || !matches!(self, Self::Tint | Self::Execution | Self::Generated)
        });
        targets.retain(|target| asked.is_empty() || asked.contains(target));
        targets
    }

    pub fn needs_judge(self) -> bool {
        !matches!(self, Self::Validation | Self::Signatures)
    }

    /// How many cases CI runs.
    pub fn ci_sample(self, target: Target) -> usize {
        match (self, target) {
            (Self::Real, Target::HlslFxc) => 40,
            (Self::Tint, Target::Spirv | Target::Dxil) => 4000,
            (Self::Tint, _) => 1000,
            (Self::Execution, Target::Spirv) => 1000,
            (Self::Execution, _) => 300,
            (Self::Generated, Target::Spirv | Target::Dxil) => 40,
            (Self::Generated, _) => 10,
            _ => usize::MAX,
        }
    }

    pub fn cases(self, shared: &Path, target: Target) -> Result<Vec<Case>> {
        match self {
            Self::Run => run::cases(target),
            Self::Cases => cases::cases(shared, target),
            Self::Real => real::cases(shared, target),
            Self::Signatures => signatures::cases(shared),
            Self::Link => link::cases(shared),
            Self::Validation => validation::cases(shared, target),
            Self::Tint => tint::cases(shared, target),
            Self::Execution => execution::cases(shared, target),
            Self::Generated => Ok(generated::cases(target)),
        }
    }
}

impl fmt::Display for Suite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no variant is skipped").get_name())
    }
}

/// The files in and below a folder whose names end with `suffix`, in order, each with its path
/// from that folder.
fn files(folder: &Path, suffix: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
        if name.ends_with(suffix) {
            found.push((name, path));
        }
    }
    Ok(found)
}

/// The text of a compressed file.
fn decompress(path: &Path) -> Result<String> {
    let file = fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8(zstd::decode_all(file)?)?)
}

/// Every line of every `<area>.jsonl.zst` in a folder, with `<area>/<id>`. Only the id is parsed
/// here, since most runs take few of the records.
fn records(folder: &Path) -> Result<Vec<(String, String)>> {
    const SUFFIX: &str = ".jsonl.zst";
    let mut records = Vec::new();
    for (name, path) in files(folder, SUFFIX)? {
        let area = name.trim_end_matches(SUFFIX);
        for line in decompress(&path)?.lines() {
            let rest =
                line.strip_prefix("{\"id\":").context("a record does not start with its id")?;
            let id = String::deserialize(&mut serde_json::Deserializer::from_str(rest))?;
            let id = id.strip_prefix("webgpu:shader,execution,").unwrap_or(&id);
            records.push((format!("{area}/{id}"), line.to_owned()));
        }
    }
    Ok(records)
}
