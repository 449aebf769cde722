//! Measures wgslc: its time and memory beside naga's, its instructions, and how it scales.

mod callgrind;
mod compare;
mod export;
mod inputs;
mod memory;
mod peer;
mod phases;
mod shapes;
mod summary;

use std::hint::black_box;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use wgslc::{Shader, Target, TargetOptions};

use inputs::{Overrides, Selection};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Measures wgslc beside naga
#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Args {
    /// What to measure
    #[arg(short, long, value_enum, default_value_t = Measure::Compile)]
    measure: Measure,
    /// The targets to compile to
    #[arg(short, long, value_delimiter = ',', default_value = "spirv,hlsl,msl,glsl,dxil")]
    targets: Vec<Target>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    timing: compare::Timing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Time and memory from text to the output of every entry point
    Compile,
    /// Time and memory from a checked shader to every entry point, with several override values
    Pipelines,
    /// Time and memory to refuse each file, once a mistake is added to it
    Errors,
    /// Instructions per source byte in each phase, by Valgrind
    Instructions,
    /// Growth of instructions and memory on generated shaders, by Valgrind
    Scaling,
    /// Each file's times and code as JSON, for `cargo xtask bench-dxil`
    #[value(hide = true)]
    DxilExport,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(Args { measure, targets, selection, timing }: &Args) -> Fallible {
    let options = |&target| TargetOptions::new(target).ok_or(format!("{target} is not built"));
    let targets: Vec<_> = targets.iter().map(options).collect::<Result<_, _>>()?;
    match measure {
        Measure::Compile => compare::compile(&selection.load()?, &targets, timing),
        Measure::Pipelines => compare::pipelines(&selection.load()?, &targets, timing),
        Measure::Errors => compare::errors(&selection.load()?, timing),
        Measure::Instructions => phases::print(&selection.load()?, &targets),
        Measure::DxilExport => export::print(&selection.load()?, timing),
        Measure::Scaling => shapes::print(&selection.filter, &targets),
    }
}

/// From text to the output of every entry point.
fn compile(source: &str, overrides: &Overrides, options: &TargetOptions) -> Fallible {
    compile_checked(&wgslc::check(black_box(source))?, overrides, options)
}

fn compile_checked(shader: &Shader, overrides: &Overrides, options: &TargetOptions) -> Fallible {
    for entry in shader.entry_points() {
        black_box(entry.with_overrides(overrides.iter().cloned()).compile(options)?);
    }
    Ok(())
}
