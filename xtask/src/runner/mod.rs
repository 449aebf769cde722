//! `cargo xtask test`: picks cases, runs them on several threads, and reports.

mod counts;
mod excuses;
mod report;
mod session;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::thread;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use xxhash_rust::xxh3::xxh3_64;

use self::counts::{Counts, Scope};
use self::excuses::Excuses;
use self::report::Report;
pub use self::report::group_of;
pub use self::session::Session;
use crate::compiler::{self, Object};
use crate::judges::Target;
use crate::paths;
use crate::suites::Suite;

#[derive(Args)]
pub struct Arguments {
    /// [default: all]
    suites: Vec<Suite>,
    /// [default: all that a suite has]
    #[arg(short, long = "target", value_delimiter = ',')]
    targets: Vec<Target>,
    /// Only cases whose id contains this; repeat it to match any of several
    #[arg(short, long = "filter")]
    filters: Vec<String>,
    /// At most this many cases for each suite and target, the same ones each time
    #[arg(short = 'n', long)]
    sample: Option<usize>,
    /// Only the fixed sample that CI runs
    #[arg(long, conflicts_with = "sample")]
    ci: bool,
    /// Succeeds if the counts are those in xtask/counts.txt, rather than if nothing fails
    #[arg(long, conflicts_with_all = ["sample", "filters"])]
    check_counts: bool,
    /// Writes the counts to xtask/counts.txt
    #[arg(long, conflicts_with_all = ["sample", "filters", "check_counts"])]
    update_counts: bool,
    /// Options, as a JSON object, for every case that does not set them itself
    #[arg(long, value_parser = parse_options, conflicts_with_all = ["check_counts", "update_counts"])]
    options: Option<Object>,
    /// The folder of public test data [default: ../shared]
    #[arg(long, env = "WGSLC_SHARED")]
    shared: Option<PathBuf>,
    /// How to build wgslc: `dev` is quick to build, `checked` is quick to run, and only `release`
    /// does not verify its IR
    #[arg(long, default_value = "dev")]
    profile: String,
    /// Tests this binary instead of building one
    #[arg(long, conflicts_with = "profile")]
    wgslc: Option<PathBuf>,
    /// Asks the judges again about outputs that they have passed
    #[arg(long)]
    no_cache: bool,
    /// Shrinks each generated program that fails, which takes a while
    #[arg(long)]
    shrink: bool,
    /// Threads [default: all cores]
    #[arg(short, long)]
    jobs: Option<NonZero<usize>>,
}

fn parse_options(json: &str) -> serde_json::Result<Object> {
    serde_json::from_str(json)
}

/// One test. An error from `run` is its failure, and it may be run more than once.
pub struct Case {
    /// Unique in its suite. The part before the first `/` is its area.
    pub id: String,
    run: Box<Run>,
}

type Run = dyn Fn(&mut Session) -> Result<Outcome> + Send;

impl Case {
    pub fn new(id: String, run: impl Fn(&mut Session) -> Result<Outcome> + Send + 'static) -> Self {
        Self { id, run: Box::new(run) }
    }
}

/// How a case that did not fail has ended.
#[derive(Clone, Copy)]
pub enum Outcome {
    Passed,
    /// The compiler says that the target cannot express the shader, and is allowed to.
    Unsupported,
    /// The judge accepts the code but cannot run it, for this reason.
    NotRun(&'static str),
}

/// Runs the suites and tells whether all went as it should.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let suites =
        if arguments.suites.is_empty() { Suite::value_variants() } else { &arguments.suites };
    let plan: Vec<_> = suites
        .iter()
        .flat_map(|&suite| suite.targets(&arguments.targets).into_iter().map(move |t| (suite, t)))
        .collect();
    for &(_, target) in plan.iter().filter(|(suite, _)| suite.needs_judge()) {
        target.judge()?;
    }
    let binary = arguments.wgslc.clone().map_or_else(|| compiler::build(&arguments.profile), Ok)?;
    ensure!(binary.is_file(), "{} does not exist", binary.display());
    let shared = arguments.shared.clone().unwrap_or_else(|| paths::root().join("../shared"));
    let (excuses, mut counts) = (Excuses::read()?, Counts::read()?);
    let (mut succeeded, mut ran_any) = (true, false);
    for (suite, target) in plan {
        let mut cases = suite.cases(&shared, target)?;
        let available = cases.len();
        select(&mut cases, arguments, suite.ci_sample(target));
        if cases.is_empty() {
            continue;
        }
        ran_any = true;
        let scope = if cases.len() == available { Scope::Full } else { Scope::Ci };
        let report = Mutex::new(Report::new(suite, target, &excuses)?);
        run_cases(cases, suite.needs_judge().then_some(target), &binary, arguments, &report)?;
        let tally = report.into_inner().expect("no thread has panicked").finish(scope)?;
        if arguments.update_counts {
            counts.update(suite, target, scope, &tally)?;
        } else if arguments.check_counts {
            succeeded &= counts.check(suite, target, scope, &tally);
        } else {
            succeeded &= tally.failed == 0;
        }
    }
    ensure!(ran_any, "no case matches");
    Ok(succeeded)
}

fn select(cases: &mut Vec<Case>, arguments: &Arguments, ci_sample: usize) {
    if !arguments.filters.is_empty() {
        cases.retain(|case| arguments.filters.iter().any(|filter| case.id.contains(filter)));
    }
    let sample = arguments.sample.or(arguments.ci.then_some(ci_sample));
    if let Some(sample) = sample.filter(|&sample| sample < cases.len()) {
        // By hash: spread over all areas, and each sample holds the smaller ones.
        cases.sort_by_cached_key(|case| xxh3_64(case.id.as_bytes()));
        cases.truncate(sample);
    }
}

fn run_cases(
    cases: Vec<Case>,
    judged: Option<Target>,
    binary: &Path,
    arguments: &Arguments,
    report: &Mutex<Report>,
) -> Result<()> {
    let threads = arguments.jobs.map_or_else(thread::available_parallelism, Ok)?.get();
    let queue = Mutex::new(cases.into_iter());
    let work = || {
        let mut session = Session::new(
            binary,
            arguments.options.clone().unwrap_or_default(),
            !arguments.no_cache,
        );
        session.shrinks = arguments.shrink;
        let batch_size = judged.map_or(Ok(None), |t| session.judge(t).map(|j| j.batch_size()))?;
        loop {
            let batch: Vec<_> = lock(&queue).by_ref().take(batch_size.unwrap_or(1)).collect();
            if batch.is_empty() {
                return Ok(());
            }
            if let (Some(target), Some(_)) = (judged, batch_size) {
                session.rehearse(target, &batch)?;
            }
            for Case { id, run } in batch {
                let result = run(&mut session);
                let folder = lock(report).record(id, result)?;
                folder.map_or(Ok(()), |folder| session.save_case(&folder))?;
                session.forget_case();
            }
        }
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("no thread has panicked"))
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread has panicked")
}
