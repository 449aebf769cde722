//! The project's chores: installing the outside judges, running suites through them, and
//! benchmarks. It drives the `wgslc` command and never links the library, so a crash or a hang in
//! the compiler is one failed case. `docs/testing.md` is the manual.

mod adoption;
mod bench_dxil;
mod compiler;
mod drivers;
mod inspect;
mod install;
mod interfaces;
mod job;
mod judges;
mod kernels;
mod opengl;
mod paths;
mod process;
mod runner;
mod suites;
mod vulkan;
mod worker;

use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

/// Tests and measures wgslc.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Installs outside judges into `.judges`, or the folder that WGSLC_JUDGES names
    Install {
        /// What to install [default: everything]
        components: Vec<install::Component>,
    },
    /// Runs test suites
    Test(runner::Arguments),
    /// Gives one file to an outside judge
    #[command(subcommand)]
    Judge(inspect::Inspection),
    /// Takes wgslc up from Rust, C, JavaScript and Make, away from the repository
    Adopt {
        /// [default: all]
        ways: Vec<adoption::Way>,
    },
    /// Checks that every interface gives the same bytes, and times each
    Interfaces(interfaces::Arguments),
    /// Writes the C header
    Header,
    /// Runs the benchmark
    Bench {
        /// Passed on to the benchmark
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Times generated code on lavapipe, with and without checks and beside naga's
    Kernels {
        /// How often to run each kernel. Its least time counts
        #[arg(short, long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,
    },
    /// Compares the time to DXIL, and its size, with naga and DXC
    BenchDxil {
        /// Print a line for each file
        #[arg(long)]
        per_file: bool,
        /// Passed on to the benchmark, to choose its files
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    #[command(hide = true)]
    ServeSpirvTools,
    #[command(hide = true)]
    ServeVulkan,
    #[command(hide = true)]
    ServeGlslang,
    #[command(hide = true)]
    ServeOpengl,
}

fn main() -> ExitCode {
    let result = run(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    if matches!(result, Ok(true)) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Tells whether the task found all to be well.
fn run(task: Task) -> Result<bool> {
    Ok(match task {
        Task::Install { components } => install::install(&components).map(|()| true)?,
        Task::Test(arguments) => runner::run(&arguments)?,
        Task::Judge(inspection) => inspection.run().map(|()| true)?,
        Task::Adopt { ways } => adoption::adopt(&ways).map(|()| true)?,
        Task::Interfaces(arguments) => interfaces::compare(&arguments).map(|()| true)?,
        Task::Header => process::run(&mut adoption::cbindgen()?).map(|()| true)?,
        Task::Bench { arguments } => benchmark(&arguments).status()?.success(),
        Task::BenchDxil { per_file, arguments } => {
            bench_dxil::run(benchmark(&arguments), per_file).map(|()| true)?
        }
        Task::Kernels { rounds } => kernels::run(rounds).map(|()| true)?,
        Task::ServeSpirvTools => judges::spirv_tools::serve().map(|()| true)?,
        Task::ServeGlslang => judges::glslang::serve().map(|()| true)?,
        Task::ServeOpengl => opengl::serve().map(|()| true)?,
        Task::ServeVulkan => vulkan::serve().map(|()| true)?,
    })
}

fn benchmark(arguments: &[String]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--release", "--quiet", "--package", "wgslc-bench", "--"]).args(arguments);
    command
}
