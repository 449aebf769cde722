//! The WebGPU conformance suite's shaders that must be accepted or refused.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::compiler::{Object, Request, Status};
use crate::judges::Target;
use crate::runner::{Case, Outcome, Session};

#[derive(Deserialize)]
struct Record {
    wgsl: String,
    expect: Verdict,
    pipeline: Option<Pipeline>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Ok,
    Warning,
    ShaderError,
    PipelineError,
}

#[derive(Deserialize)]
struct Pipeline {
    entry: Option<String>,
    #[serde(default)]
    constants: Object,
}

pub fn cases(shared: &Path, target: Target) -> Result<Vec<Case>> {
    let records = super::records(&shared.join("conformance/validation"))?.into_iter();
    Ok(records
        .map(|(id, line)| Case::new(id, move |session| run(session, target, &line)))
        .collect())
}

fn run(session: &mut Session, target: Target, line: &str) -> Result<Outcome> {
    let Record { wgsl, expect, pipeline } = serde_json::from_str(line)?;
    let mut request = Request { wgsl, ..Request::default() };
    if let Some(Pipeline { entry, constants }) = pipeline {
        request = Request { target: Some(target), entry, constants, ..request };
    }
    let reply = session.request(request)?;
    let has_warning = || reply.diagnostics.iter().any(|d| d.severity == "warning");
    let agrees = match (expect, reply.status) {
        (Verdict::Ok, Status::Unsupported) if !target.is_complete() => {
            return Ok(Outcome::Unsupported);
        }
        (Verdict::Ok, Status::Ok)
        | (Verdict::ShaderError, Status::ShaderError)
        | (Verdict::PipelineError, Status::PipelineError) => true,
        (Verdict::Warning, Status::Ok) => has_warning(),
        _ => false,
    };
    ensure!(agrees, "expected {expect:?}, found {}", reply.describe());
    Ok(Outcome::Passed)
}
