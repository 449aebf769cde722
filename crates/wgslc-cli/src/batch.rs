//! Takes many files through the compiler at once.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;
use wgslc::{Error, Shader};

use crate::args::{DiagnosticsFormat, Inputs};
use crate::report::{self, Form, Report};
use crate::{Failure, STACK_SIZE, files};

/// `wgslc check`.
pub fn check(inputs: &Inputs) -> Result<(), Failure> {
    let form = Form::new(inputs.reporting);
    let reports = map(&inputs.files, inputs, |path| process(path, form, |_| Ok(())).0)?;
    report::print(&reports, inputs.reporting)
}

/// Reads and checks the shader at `path`, and hands it to `step`.
pub fn process<T>(
    path: &Path,
    form: Form,
    step: impl FnOnce(&Shader) -> Result<T, Error>,
) -> (Report, Option<T>) {
    let mut report = Report::new(path, form);
    let source = match files::read_text(path) {
        Ok(source) => source,
        Err(error) => {
            report.fail(&format!("cannot read {}: {error}", report.name));
            return (report, None);
        }
    };
    // A bug that one file meets must not stop the others.
    let result = catch_unwind(AssertUnwindSafe(|| {
        let shader = wgslc::check(&source)?;
        report.add(shader.warnings(), &source);
        step(&shader)
    }));
    let result = result.unwrap_or_else(|panic| Err(Error::from_panic(panic.as_ref())));
    let value = report.accept(result, &source);
    (report, value)
}

/// `work` for each of `items`, in their order, on as many threads as `inputs` asks for.
pub fn map<I: Sync, T: Send>(
    items: &[I],
    inputs: &Inputs,
    work: impl Fn(&I) -> T + Sync,
) -> Result<Vec<T>, Failure> {
    if let [item] = items {
        return Ok(vec![work(item)]);
    }
    crate::keep_freed_memory();
    let jobs = inputs.jobs.or_else(|| std::thread::available_parallelism().ok());
    let threads = jobs.map_or(1, NonZeroUsize::get).min(items.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build();
    let progress = progress_bar(items.len(), inputs);
    let results = pool
        .map_err(std::io::Error::other)?
        .install(|| items.par_iter().map(&work).inspect(|_| progress.inc(1)).collect());
    progress.finish_and_clear();
    Ok(results)
}

/// It is drawn only if standard error is a terminal.
fn progress_bar(length: usize, inputs: &Inputs) -> ProgressBar {
    if inputs.reporting.quiet || inputs.reporting.diagnostics_format == DiagnosticsFormat::Json {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} files, {eta} left");
    ProgressBar::with_draw_target(Some(length as u64), ProgressDrawTarget::stderr())
        .with_style(style.expect("the template is valid"))
}
