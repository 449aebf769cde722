//! Our DXIL must be interchangeable with what DXC makes of our HLSL, since an engine may compile
//! the two stages of one pipeline in different ways.
//!
//! Each draw of the project's own tests runs with one stage from each, both ways round. For the
//! real shaders, which have no draw, the signatures of the two containers must be equal.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{real, run};
use crate::compiler::{Request, Stage};
use crate::judges::Target;
use crate::judges::direct3d::signature::{self, Direction};
use crate::runner::{Case, Outcome, Session};

pub fn cases(shared: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (vertex, fragment) in [(Target::Dxil, Target::Hlsl), (Target::Hlsl, Target::Dxil)] {
        for (id, test) in run::tests()? {
            if test.is_draw()
                && test.expects_results_on(vertex)
                && test.expects_results_on(fragment)
            {
                let id = format!("{vertex}-vertex/{id}");
                cases
                    .push(Case::new(id, move |session| test.draw_mixed(session, vertex, fragment)));
            }
        }
    }
    for (id, request) in real::requests(shared)? {
        if request.wgsl.contains("@vertex") || request.wgsl.contains("@fragment") {
            cases.push(Case::new(format!("real/{id}"), move |s| compare_signatures(s, &request)));
        }
    }
    Ok(cases)
}

fn compare_signatures(session: &mut Session, request: &Request) -> Result<Outcome> {
    let ours = session.compile(Request { target: Some(Target::Dxil), ..request.clone() })?;
    let hlsl = session.compile(Request { target: Some(Target::Hlsl), ..request.clone() })?;
    ensure!(ours.len() == hlsl.len(), "the targets give different entry points");
    for pair in ours.into_iter().zip(hlsl).map(<[_; 2]>::from) {
        ensure!(pair[0].reflection == pair[1].reflection, "the targets' reflections differ");
        if pair[0].stage == Some(Stage::Compute) {
            continue;
        }
        session.remember(Target::Dxil, &pair, None, "signatures", |judge| {
            let (ours, theirs) = (judge.binary(&pair[0])?, judge.binary(&pair[1])?);
            for direction in [Direction::Input, Direction::Output] {
                let ours = signature::read(&ours, direction)?;
                let theirs = signature::read(&theirs, direction)?;
                ensure!(
                    ours == theirs,
                    "the signatures differ\nours: {ours:#?}\nDXC's: {theirs:#?}"
                );
            }
            Ok(())
        })?;
    }
    Ok(Outcome::Passed)
}
