//! Gathers the results of one suite on one target, groups its failures by their words, and saves
//! examples of each group under `target/failures`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::Outcome;
use super::counts::{Scope, Tally};
use super::excuses::{Excuse, Excuses};
use super::session::file_name;
use crate::judges::Target;
use crate::paths;
use crate::suites::Suite;

const SAVED_PER_GROUP: usize = 20;
const SAVED_IN_ALL: usize = 2000;
const GROUPS_SHOWN: usize = 25;

pub struct Report<'a> {
    title: String,
    folder: PathBuf,
    started: Instant,
    tally: Tally,
    /// The suite's excuses, and whether each has been used.
    excuses: Vec<(&'a Excuse, bool)>,
    reasons_not_run: BTreeMap<&'static str, usize>,
    groups: BTreeMap<String, Vec<Failure>>,
    saved: usize,
}

struct Failure {
    id: String,
    words: String,
    is_saved: bool,
}

impl<'a> Report<'a> {
    pub fn new(suite: Suite, target: Target, excuses: &'a Excuses) -> Result<Self> {
        let folder = paths::target().join(format!("failures/{suite}-{target}"));
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        Ok(Self {
            title: format!("{suite} {target}"),
            folder,
            started: Instant::now(),
            tally: Tally::default(),
            excuses: excuses.of(suite, target).map(|excuse| (excuse, false)).collect(),
            reasons_not_run: BTreeMap::new(),
            groups: BTreeMap::new(),
            saved: 0,
        })
    }

    /// Counts one case. Returns a folder if its files should be saved.
    pub fn record(&mut self, id: String, result: Result<Outcome>) -> Result<Option<PathBuf>> {
        match result {
            Ok(Outcome::Passed) => self.tally.passed += 1,
            Ok(Outcome::Unsupported) => self.tally.unsupported += 1,
            Ok(Outcome::NotRun(reason)) => {
                self.tally.not_run += 1;
                *self.reasons_not_run.entry(reason).or_default() += 1;
            }
            Err(error) => return self.record_failure(id, format!("{error:#}")),
        }
        Ok(None)
    }

    fn record_failure(&mut self, id: String, words: String) -> Result<Option<PathBuf>> {
        if let Some((_, used)) = self.excuses.iter_mut().find(|(e, _)| e.covers(&id, &words)) {
            *used = true;
            self.tally.excused += 1;
            return Ok(None);
        }
        self.tally.failed += 1;
        let group = self.groups.entry(group_of(&words)).or_default();
        let is_saved = group.len() < SAVED_PER_GROUP && self.saved < SAVED_IN_ALL;
        let folder = is_saved.then(|| self.folder.join(file_name(&id)));
        if let Some(folder) = &folder {
            self.saved += 1;
            fs::create_dir_all(folder)?;
            fs::write(folder.join("failure.txt"), format!("{id}\n\n{words}\n"))?;
        }
        group.push(Failure { id, words, is_saved });
        Ok(folder)
    }

    /// Prints the summary.
    pub fn finish(self, scope: Scope) -> Result<Tally> {
        let Tally { passed, unsupported, not_run, excused, failed } = self.tally;
        let mut line = format!("{}: {passed} passed, {failed} failed", self.title);
        for (count, name) in
            [(unsupported, "unsupported"), (not_run, "not run"), (excused, "excused")]
        {
            if count > 0 {
                write!(line, ", {count} {name}")?;
            }
        }
        let mut text = format!("{line} in {:.1} s\n", self.started.elapsed().as_secs_f32());
        for (reason, count) in &self.reasons_not_run {
            writeln!(text, "{count:>7} not run: {reason}")?;
        }
        for (excuse, _) in self.excuses.iter().filter(|(_, used)| !used && scope == Scope::Full) {
            writeln!(text, "  no case needed the excuse: {}", shorten(&excuse.cause))?;
        }
        if failed > 0 {
            self.describe_failures(&mut text)?;
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(self.tally)
    }

    /// Also writes the list of them all.
    fn describe_failures(&self, text: &mut String) -> Result<()> {
        let mut groups: Vec<_> = self.groups.values().collect();
        groups.sort_by_key(|group| Reverse(group.len()));
        for group in groups.iter().take(GROUPS_SHOWN) {
            let example = &group[0];
            writeln!(text, "{:>7} x {}", group.len(), shorten(&example.words))?;
            writeln!(text, "          {}", example.id)?;
            if example.is_saved {
                writeln!(text, "          {}", self.folder.join(file_name(&example.id)).display())?;
            }
        }
        let (mut list, mut areas) = (String::new(), BTreeMap::<_, usize>::new());
        for Failure { id, words, .. } in groups.iter().copied().flatten() {
            writeln!(list, "{id}\t{}", shorten(words))?;
            *areas.entry(id.split_once('/').map_or("other", |(area, _)| area)).or_default() += 1;
        }
        let areas: Vec<_> = areas.iter().map(|(area, count)| format!("{area} {count}")).collect();
        writeln!(text, "  by area: {}", areas.join(", "))?;
        let path = self.folder.join("all.txt");
        writeln!(text, "  all {} kinds of failure: {}", groups.len(), path.display())?;
        Ok(fs::write(path, list)?)
    }
}

/// The lines that say most about a failure, as one line.
fn shorten(words: &str) -> String {
    let lines = words.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.take(3).collect::<Vec<_>>().join(" | ").chars().take(240).collect()
}

/// What failures of one kind have in common: their first line, or for a compiler that has also
/// warned the first that reports an error, without numbers and quoted names.
pub fn group_of(words: &str) -> String {
    let is_error = |line: &&str| line.contains("error:") || line.contains("error X");
    let line = words.lines().find(is_error).or(words.lines().next()).unwrap_or_default();
    // A panic's place names its kind better than its words do.
    if let Some((_, place)) = line.split_once("panicked at") {
        return place.to_owned();
    }
    let unquoted = line.split(['\'', '`', '"']).step_by(2);
    unquoted.flat_map(str::chars).filter(|c| !c.is_ascii_digit()).take(120).collect()
}

#[cfg(test)]
mod tests {
    use super::group_of;

    #[test]
    fn failures_group_across_names_and_positions() {
        let first = group_of("a.hlsl:3:1: warning: unused\na.hlsl:14:2: error: no member 'x'");
        assert_eq!(first, group_of("a.hlsl:7:31: error: no member 'colour'\nnote: here"));
        assert_ne!(first, group_of("a.hlsl:7:31: error: no type 'x'"));
    }
}
