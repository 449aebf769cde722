//! Random programs with one possible result, which every target must compute as Dawn does.
//!
//! Dawn is given an explicit form of the program, which clamps its own indices and zeroes its own
//! variables. So a clamp that range analysis has wrongly left out shows as a difference.

mod expressions;
mod generator;
mod places;
mod program;
mod statements;
mod text;
mod types;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use self::generator::Space;
use self::program::Program;
use self::text::Text;
use crate::compiler::{Object, Output, Request};
use crate::job::check::{Check, Expected};
use crate::job::{Bytes, Job, Place};
use crate::judges::Target;
use crate::runner::{Case, Outcome, Session, group_of};

/// Enough that 10,000 are left when those that a judge cannot run are taken off.
const PROGRAMS: u64 = 10_100;

pub fn cases(target: Target) -> Vec<Case> {
    let case = |seed| Case::new(format!("seed/{seed:04}"), move |s| run(s, target, seed));
    (0..PROGRAMS).map(case).collect()
}

/// Options that change the code and must not change its results.
fn options(seed: u64) -> Object {
    let options = match seed % 8 {
        0 => json!({ "disable_integer_range_analysis": true }),
        1 => json!({ "use_uniform_buffers": false, "hlsl_version": "2018" }),
        2 => json!({ "strip_all_names": true, "spirv_version": "1.4" }),
        3 => json!({ "workarounds": {
            "scalarize_max_min_clamp": true,
            "replace_workgroup_bool_with_u32": true,
            "polyfill_bool_vec_dynamic_store": true,
        } }),
        _ => json!({}),
    };
    options.as_object().cloned().unwrap_or_default()
}

fn run(session: &mut Session, target: Target, seed: u64) -> Result<Outcome> {
    let Program { text, buffers } = program::generate(seed);
    let trial = Trial::new(target, options(seed), &buffers)?;
    match trial.run(session, &text) {
        Err(error) if session.shrinks => {
            let kind = group_of(&format!("{error:#}"));
            let smallest = text.shrink(|text| {
                trial.run(session, text).is_err_and(|error| group_of(&format!("{error:#}")) == kind)
            });
            session.forget_case();
            trial.run(session, &smallest).and(Err(error))
        }
        outcome => outcome,
    }
}

/// All that running a program takes but its text.
struct Trial {
    target: Target,
    options: Object,
    job: Job,
    /// What Dawn's judge reads of reflection.
    reflection: Value,
}

impl Trial {
    fn new(target: Target, options: Object, buffers: &[(Space, Vec<u8>)]) -> Result<Self> {
        const COMPUTE_STAGE: u32 = 4;
        let (mut bound, mut entries) = (Vec::new(), Vec::new());
        for (binding, (space, data)) in buffers.iter().enumerate() {
            let (size, data) = (data.len(), Bytes(data.clone()));
            bound.push(json!({ "group": 0, "binding": binding, "size": size, "data": data }));
            let buffer = match space {
                Space::Uniform => json!({ "type": "uniform" }),
                Space::Storage => json!({ "type": "storage" }),
                _ => json!({ "type": "read-only-storage" }),
            };
            entries
                .push(json!({ "binding": binding, "visibility": COMPUTE_STAGE, "buffer": buffer }));
        }
        let job = serde_json::from_value(json!({ "dispatch": [1, 1, 1], "buffers": bound }))?;
        let layouts = json!([{ "group": 0, "entries": entries }]);
        let entry = json!({ "name": "main", "bind_group_layouts": layouts, "immediate_size": 0 });
        Ok(Self { target, options, job, reflection: json!({ "entry_points": [entry] }) })
    }

    fn run(&self, session: &mut Session, text: &Text) -> Result<Outcome> {
        let Self { target, job, .. } = self;
        let request = Request {
            // WGSL output leaves the clamps to whatever compiles it next.
            wgsl: text.wgsl(Target::WGSL.contains(target)),
            target: Some(*target),
            entry: Some("main".into()),
            options: self.options.clone(),
            ..Request::default()
        };
        let Some(stages) = session.compile_if_supported(request)? else {
            return Ok(Outcome::Unsupported);
        };
        let code = Some(text.wgsl(true));
        let reference = Output { code, reflection: self.reflection.clone(), ..Output::default() };
        let results = session.results(Target::Wgsl, reference, job).context("the reference")?;
        ensure!(results[&Place::Resource(job.buffers[0].at)][..4] == [0; 4], "Dawn has misfolded");
        let check = |(place, bytes)| Check {
            place,
            offset: 0,
            expected: Expected::Bytes { bytes: Bytes(bytes), mask: None },
        };
        session.execute(*target, &stages, job, &Vec::from_iter(results.into_iter().map(check)))
    }
}
