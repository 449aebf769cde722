//! Counts instructions, which unlike times hardly differ between runs, even on a busy machine.
//!
//! The benchmark starts itself again under Valgrind, with the same arguments. That copy comes to
//! the same call of [`count`], runs the jobs, and exits.

use std::collections::HashMap;
use std::env;
use std::hint::black_box;
use std::process::{self, Command};

use crate::Fallible;

/// Set in the copy that runs under Valgrind.
const IS_COUNTED: &str = "WGSLC_BENCH_IS_COUNTED";

/// The instructions of one job.
#[derive(Default)]
pub struct Count {
    pub total: u64,
    /// By function, with all that it calls.
    pub within: HashMap<String, u64>,
}

/// Runs each job once. Nothing may have been printed yet, or it would be printed again.
pub fn count<J>(jobs: &[J], run: impl Fn(&J)) -> Fallible<Vec<Count>> {
    if env::var_os(IS_COUNTED).is_some() {
        jobs.iter().for_each(|job| counted_job(&|| run(job)));
        process::exit(0);
    }
    let folder = tempfile::tempdir()?;
    let profile = folder.path().join("profile");
    let status = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--compress-strings=no"])
        .args(["--toggle-collect=counted_job", "--dump-after=counted_job"])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(env::current_exe()?)
        .args(env::args_os().skip(1))
        .env(IS_COUNTED, "1")
        .status()
        .map_err(|error| format!("valgrind: {error}"))?;
    if !status.success() {
        return Err(format!("valgrind: {status}").into());
    }
    let dump = |number: usize| std::fs::read_to_string(profile.with_extension(number.to_string()));
    (1..=jobs.len()).map(|number| parse(&dump(number)?)).collect()
}

#[unsafe(no_mangle)]
#[inline(never)]
fn counted_job(job: &dyn Fn()) {
    black_box(job)();
    // A tail call would look to Valgrind as if the job had ended.
    black_box(());
}

fn parse(profile: &str) -> Fallible<Count> {
    let mut count = Count::default();
    let (mut lines, mut callee) = (profile.lines(), "");
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("cfn=") {
            callee = name;
        } else if line.starts_with("calls=") {
            let cost = lines.next().and_then(|line| line.split(' ').nth(1)).unwrap_or("0");
            *count.within.entry(callee.into()).or_default() += cost.parse::<u64>()?;
        } else if let Some(total) = line.strip_prefix("totals: ") {
            count.total = total.parse()?;
        }
    }
    Ok(count)
}
