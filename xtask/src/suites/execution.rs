//! The WebGPU conformance suite's compute dispatches, with the results that it allows.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use crate::compiler::{Object, Request};
use crate::job::check::{Check, Expected};
use crate::job::{BindingPoint, Job, Place};
use crate::judges::Target;
use crate::runner::{Case, Outcome, Session};

#[derive(Deserialize)]
struct Record {
    wgsl: String,
    entry: Option<String>,
    constants: Object,
    checks: Vec<RecordedCheck>,
    #[serde(flatten)]
    job: Job,
}

#[derive(Deserialize)]
struct RecordedCheck {
    group: u32,
    binding: u32,
    offset: usize,
    #[serde(flatten)]
    expected: Expected,
}

pub fn cases(shared: &Path, target: Target) -> Result<Vec<Case>> {
    let records = super::records(&shared.join("conformance/execution"))?.into_iter();
    Ok(records
        .map(|(id, line)| Case::new(id, move |session| run(session, target, &line)))
        .collect())
}

fn run(session: &mut Session, target: Target, line: &str) -> Result<Outcome> {
    let Record { wgsl, entry, constants, checks, job } = serde_json::from_str(line)?;
    let check = |RecordedCheck { group, binding, offset, expected }| Check {
        place: Place::Resource(BindingPoint { group, binding }),
        offset,
        expected,
    };
    let checks: Vec<_> = checks.into_iter().map(check).collect();
    let request = Request { wgsl, target: Some(target), entry, constants, options: Object::new() };
    match session.compile_if_supported(request)? {
        Some(stages) => session.execute(target, &stages, &job, &checks),
        None => Ok(Outcome::Unsupported),
    }
}
