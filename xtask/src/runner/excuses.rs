//! `xtask/excuses.toml`: failures whose cause is known to lie outside the compiler.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::judges::Target;
use crate::paths;
use crate::suites::Suite;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Excuses {
    #[serde(rename = "excuse")]
    list: Vec<Excuse>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Excuse {
    suites: Vec<Suite>,
    targets: Vec<Target>,
    /// A case's id must contain one of these.
    cases: Vec<String>,
    /// The failure's words must contain this, so that a new failure of the same case still shows.
    failure: String,
    pub cause: String,
}

impl Excuses {
    pub fn read() -> Result<Self> {
        let text = fs::read_to_string(paths::root().join("xtask/excuses.toml"))?;
        let excuses: Self = toml::from_str(&text).context("xtask/excuses.toml is malformed")?;
        for Excuse { cases, failure, cause, .. } in &excuses.list {
            ensure!(!failure.is_empty() && !cause.is_empty(), "{cases:?}: no failure or no cause");
        }
        Ok(excuses)
    }

    pub fn of(&self, suite: Suite, target: Target) -> impl Iterator<Item = &Excuse> {
        self.list.iter().filter(move |e| e.suites.contains(&suite) && e.targets.contains(&target))
    }
}

impl Excuse {
    pub fn covers(&self, id: &str, failure: &str) -> bool {
        failure.contains(&self.failure) && self.cases.iter().any(|case| id.contains(case))
    }
}
