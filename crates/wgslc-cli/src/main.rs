//! The `wgslc` command.

#![forbid(unsafe_code)]

mod args;
mod batch;
mod compile;
mod files;
mod flags;
mod pack_signature;
mod report;
mod serve;
mod tint;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::{Cli, Command, Reporting};
use report::Form;

/// Room for the deepest nesting that the limits allow, in a build without optimisation too.
const STACK_SIZE: usize = 64 << 20;

/// Why a command stopped short.
#[derive(Debug)]
enum Failure {
    /// The command line is wrong.
    Usage(String),
    /// Something could not be read or written.
    Io(io::Error),
    /// Diagnostics have said why.
    Reported,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Io(error)
    }
}

fn main() -> ExitCode {
    let mut grammar = Cli::command();
    let arguments = tint::respell(std::env::args_os(), &grammar);
    let cli = (grammar.try_get_matches_from_mut(arguments))
        .and_then(|matches| Cli::from_arg_matches(&matches))
        .unwrap_or_else(|error| error.exit());

    match run_with_enough_stack(cli) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Io(error)) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Usage(message)) => {
            grammar.error(clap::error::ErrorKind::ValueValidation, message).exit()
        }
    }
}

fn run_with_enough_stack(cli: Cli) -> Result<(), Failure> {
    // A thread costs a third of a short run. An optimised build needs less than 1 MiB, and Unix
    // gives the main thread several; Windows gives just that one.
    if cfg!(all(unix, not(debug_assertions))) {
        return run(cli);
    }
    let worker = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| run(cli))?;
    worker.join().unwrap_or(Err(Failure::Reported))
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => compile::run(&cli.compile),
        Some(Command::Check(inputs)) => batch::check(&inputs),
        Some(Command::Reflect { file, reporting }) => reflect(&file, reporting),
        Some(Command::Serve) => Ok(serve::lines(wgslc::json::respond)?),
        Some(Command::PackSignature { draw }) => {
            Ok(serve::lines(if draw { pack_signature::draw } else { pack_signature::respond })?)
        }
        Some(Command::Completions { shell }) => {
            // The generator panics if its writer fails, as a closed pipe does.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wgslc", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

/// For a run over many shaders. glibc gives memory back to the system after each, and the next
/// faults it in again, until it has seen a large block freed: it then keeps twice that much.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

fn reflect(path: &Path, reporting: Reporting) -> Result<(), Failure> {
    let (report, module) =
        batch::process(path, Form::new(reporting), |shader| Ok(shader.reflect()));
    report::print(&[report], reporting)?;
    let json = serde_json::to_string_pretty(&module).map_err(io::Error::from)?;
    Ok(io::stdout().write_all((json + "\n").as_bytes())?)
}
