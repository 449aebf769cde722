//! `xtask/counts.txt`: what each suite is known to give on each target, so that a change shows.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::judges::Target;
use crate::paths;
use crate::suites::Suite;

const HEADER: &str = "\
# What each suite gives on each target, in full and in the sample that CI runs.
# `cargo xtask test --update-counts [--ci]` writes this file; docs/testing.md explains it.
# suite      target         scope  passed  unsupported  not-run  excused  failed
";

/// How much of a suite has run.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Full,
    /// A part, which is CI's wherever counts are checked or updated.
    Ci,
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub unsupported: usize,
    pub not_run: usize,
    pub excused: usize,
    pub failed: usize,
}

/// The file's rows, by their first three words.
pub struct Counts(BTreeMap<Vec<String>, String>);

impl Counts {
    pub fn read() -> Result<Self> {
        let text = fs::read_to_string(path())?;
        let rows = text.lines().filter(|line| !line.starts_with('#'));
        Ok(Self(rows.map(|row| (key(row), row.to_owned())).collect()))
    }

    /// Whether the tally is the recorded one. If not, prints both.
    pub fn check(&self, suite: Suite, target: Target, scope: Scope, tally: &Tally) -> bool {
        let row = row(suite, target, scope, tally);
        let recorded = self.0.get(&key(&row));
        if recorded != Some(&row) {
            println!("xtask/counts.txt differs:\n-{}\n+{row}", recorded.map_or("", String::as_str));
        }
        recorded == Some(&row)
    }

    pub fn update(
        &mut self,
        suite: Suite,
        target: Target,
        scope: Scope,
        tally: &Tally,
    ) -> Result<()> {
        let row = row(suite, target, scope, tally);
        self.0.insert(key(&row), row);
        let text = self.0.values().fold(HEADER.to_owned(), |text, row| text + row + "\n");
        Ok(fs::write(path(), text)?)
    }
}

fn path() -> PathBuf {
    paths::root().join("xtask/counts.txt")
}

fn key(row: &str) -> Vec<String> {
    row.split_whitespace().take(3).map(str::to_owned).collect()
}

fn row(suite: Suite, target: Target, scope: Scope, tally: &Tally) -> String {
    let Tally { passed, unsupported, not_run, excused, failed } = tally;
    let scope = if scope == Scope::Full { "full" } else { "ci" };
    format!(
        "{suite:<13}{target:<15}{scope:<5}{passed:>8}{unsupported:>13}{not_run:>9}{excused:>9}{failed:>8}"
    )
}
