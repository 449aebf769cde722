//! The project's own tests: WGSL files under `tests/run`, each with one or more `/* run */`
//! comments that say in TOML how to run it and what must hold. `docs/run-tests.md` is the manual.

mod header;
mod values;

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::header::{Header, Refusal};
use crate::compiler::{Output, Request, Status};
use crate::judges::Target;
use crate::paths;
use crate::runner::{Case, Outcome, Session};

/// One `/* run */` comment, with the file that holds it.
pub struct Test {
    wgsl: String,
    header: Header,
}

pub fn cases(target: Target) -> Result<Vec<Case>> {
    let tests = tests()?.into_iter().filter(|(_, test)| test.is_for(target));
    Ok(tests.map(|(id, test)| Case::new(id, move |session| test.run(session, target))).collect())
}

/// Every test, with its id.
pub fn tests() -> Result<Vec<(String, Test)>> {
    let mut tests = Vec::new();
    for (name, path) in super::files(&paths::root().join("tests/run"), ".wgsl")? {
        let wgsl = fs::read_to_string(&path)?;
        let comments: Vec<_> = wgsl.split("/* run").skip(1).collect();
        ensure!(!comments.is_empty(), "{} has no `/* run` comment", path.display());
        for (number, comment) in (1..).zip(&comments) {
            let id = if comments.len() == 1 { name.clone() } else { format!("{name}#{number}") };
            let toml = comment.split_once("*/").map_or(*comment, |(toml, _)| toml);
            let header =
                toml::from_str(toml).with_context(|| format!("tests/run/{id} is malformed"))?;
            tests.push((id, Test { wgsl: wgsl.clone(), header }));
        }
    }
    Ok(tests)
}

impl Test {
    fn is_for(&self, target: Target) -> bool {
        self.header.targets.as_ref().is_none_or(|targets| targets.contains(&target.to_string()))
    }

    fn is_unsupported_on(&self, target: Target) -> bool {
        self.header.unsupported.contains(&target.to_string())
    }

    pub fn is_draw(&self) -> bool {
        self.header.draw.is_some()
    }

    /// Whether the test runs on this target and checks what comes out.
    pub fn expects_results_on(&self, target: Target) -> bool {
        self.is_for(target) && !self.is_unsupported_on(target) && self.header.expects_results()
    }

    /// Draws with the vertex shader of one Direct3D target and the fragment shader of another.
    pub fn draw_mixed(
        &self,
        session: &mut Session,
        vertex: Target,
        fragment: Target,
    ) -> Result<Outcome> {
        let mut stages = Vec::new();
        for (target, stage) in [(vertex, 0), (fragment, 1)] {
            stages.extend(session.compile(self.requests(target).swap_remove(stage))?);
        }
        let (job, checks) = self.header.job(&self.wgsl)?;
        session.execute(Target::Dxil, &stages, &job, &checks)
    }

    /// A request for each stage.
    fn requests(&self, target: Target) -> Vec<Request> {
        let header = &self.header;
        let stages = match &header.draw {
            Some(_) => vec![
                (&header.vertex, "vs", Some(&header.vertex_options)),
                (&header.fragment, "fs", None),
            ],
            None => vec![(&header.entry, "main", None)],
        };
        let request = |(entry, default, stage_options): (&Option<String>, &str, Option<_>)| {
            let for_target = header.target_options.get(&target.to_string());
            let layers = [Some(&header.options), for_target, stage_options];
            Request {
                wgsl: self.wgsl.clone(),
                target: Some(target),
                entry: Some(entry.clone().unwrap_or_else(|| default.to_owned())),
                constants: header.constants.clone(),
                options: layers.into_iter().flatten().flat_map(Clone::clone).collect(),
            }
        };
        stages.into_iter().map(request).collect()
    }

    fn run(&self, session: &mut Session, target: Target) -> Result<Outcome> {
        if self.is_unsupported_on(target) {
            let refusal = Refusal { status: Status::Unsupported, mentions: Vec::new() };
            return self.expect_refusal(session, target, &refusal).map(|()| Outcome::Unsupported);
        }
        if let Some(refusal) = &self.header.error {
            return self.expect_refusal(session, target, refusal).map(|()| Outcome::Passed);
        }
        let mut stages = Vec::new();
        for request in self.requests(target) {
            // WebGL 2 lacks too much for each test to list it as `unsupported`.
            if target == Target::GlslWebgl
                && session.compile_if_supported(request.clone())?.is_none()
            {
                return Ok(Outcome::Unsupported);
            }
            stages.extend(session.compile(request)?);
        }
        self.inspect(session, target, &stages)?;
        if !self.header.expects_results() {
            return session.accept(target, &stages);
        }
        let (job, checks) = self.header.job(&self.wgsl)?;
        session.execute(target, &stages, &job, &checks)
    }

    /// The first stage that does not compile must be refused in this way.
    fn expect_refusal(
        &self,
        session: &mut Session,
        target: Target,
        refusal: &Refusal,
    ) -> Result<()> {
        for request in self.requests(target) {
            let reply = session.request(request)?;
            if reply.status != Status::Ok {
                let words = reply.describe();
                ensure!(
                    reply.status == refusal.status,
                    "expected {:?}, found {words}",
                    refusal.status
                );
                let missing = refusal.mentions.iter().find(|text| !words.contains(*text));
                ensure!(missing.is_none(), "the error does not mention {missing:?}\n{words}");
                return Ok(());
            }
        }
        anyhow::bail!("expected {:?}, but the shader compiles", refusal.status)
    }

    /// Checks what the header says about the code and its reflection.
    fn inspect(&self, session: &mut Session, target: Target, stages: &[Output]) -> Result<()> {
        let Header { contains, lacks, reflection, .. } = &self.header;
        if !contains.is_empty() || !lacks.is_empty() {
            let judge = session.judge(target)?;
            let code: String =
                stages.iter().map(|s| judge.disassemble(s)).collect::<Result<_>>()?;
            let missing = contains.iter().find(|text| !code.contains(*text));
            ensure!(missing.is_none(), "the code lacks {missing:?}");
            let unwanted = lacks.iter().find(|text| code.contains(*text));
            ensure!(unwanted.is_none(), "the code contains {unwanted:?}");
        }
        if let Some(expected) = reflection {
            let is_reported = stages.iter().any(|stage| includes(&stage.reflection, expected));
            ensure!(is_reported, "wrong reflection\nexpected {expected}");
        }
        Ok(())
    }
}

/// Whether `whole` equals `part`, but for members of objects that `part` leaves out.
fn includes(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(members)) => {
            members.iter().all(|(name, member)| includes(&whole[name], member))
        }
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(a, b)| includes(a, b))
        }
        _ => whole == part,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_test_is_well_formed() {
        let tests = super::tests().unwrap();
        assert!(!tests.is_empty());
        for (id, test) in tests {
            test.header.job(&test.wgsl).unwrap_or_else(|error| panic!("{id}: {error:#}"));
        }
    }
}
