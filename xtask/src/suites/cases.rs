//! Small inputs of kinds that other compilers have got wrong. Each has an `// expect:` line.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::compiler::{Request, Status};
use crate::job::check::{Check, Expected};
use crate::job::{BindingPoint, Bytes, Job, Place};
use crate::judges::Target;
use crate::runner::{Case, Outcome, Session};

pub fn cases(shared: &Path, target: Target) -> Result<Vec<Case>> {
    let case = |(id, path)| Case::new(id, move |s| run(s, target, fs::read_to_string(&path)?));
    Ok(super::files(&shared.join("cases"), ".wgsl")?.into_iter().map(case).collect())
}

fn run(session: &mut Session, target: Target, wgsl: String) -> Result<Outcome> {
    let expectation = wgsl.lines().find_map(|line| line.strip_prefix("// expect: "));
    let expectation = expectation.context("the case expects nothing")?.trim().to_owned();
    let request = Request { wgsl, target: Some(target), ..Request::default() };
    if expectation == "error" {
        let reply = session.request(request)?;
        ensure!(
            reply.status == Status::ShaderError,
            "expected an error, found {}",
            reply.describe()
        );
        return Ok(Outcome::Passed);
    }
    let Some(outputs) = session.compile_if_supported(request.clone())? else {
        return Ok(Outcome::Unsupported);
    };
    session.accept(target, &outputs)?;
    let Some(words) = expectation.strip_prefix("out =") else {
        ensure!(expectation == "ok", "unknown expectation {expectation:?}");
        return Ok(Outcome::Passed);
    };
    let mut bytes = Vec::new();
    for word in words.split(',') {
        bytes.extend(word.trim().parse::<u32>()?.to_le_bytes());
    }
    let expected = Expected::Bytes { bytes: Bytes(bytes), mask: None };
    let check = Check { place: Place::Resource(BindingPoint::default()), offset: 0, expected };
    let job =
        json!({ "dispatch": [1, 1, 1], "buffers": [{ "group": 0, "binding": 0, "size": 256 }] });
    let stages = session.compile(Request { entry: Some("main".into()), ..request })?;
    session.execute(target, &stages, &serde_json::from_value::<Job>(job)?, &[check])
}
