//! Counts the allocations that the project's own shaders take, and fails if one has risen above
//! `counts.txt`. Unlike a time, a count is the same on every run.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use wgslc::{Target, TargetOptions};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const COUNTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/counts.txt");
const TARGETS: [Target; 5] = [Target::Spirv, Target::Hlsl, Target::Msl, Target::Glsl, Target::Dxil];

/// Checks the allocation counts in bench/allocations/counts.txt
#[derive(Parser)]
#[command(name = "cargo allocations")]
struct Args {
    /// Write the present counts there, for each shader that it names
    #[arg(long)]
    record: bool,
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

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let steps: Vec<_> = ["check"].into_iter().chain(TARGETS.map(Target::name)).collect();
    let (mut table, mut rises) = (row("shader", &steps), Vec::new());
    for line in fs::read_to_string(COUNTS)?.lines().skip(1) {
        let mut cells = line.split_whitespace();
        let Some(path) = cells.next() else { continue };
        let counts = count(path).map_err(|error| format!("{path}: {error}"))?;
        table += &row(path, &counts);
        for (step, count) in steps.iter().zip(counts) {
            let recorded: u64 = cells.next().map_or(Ok(0), str::parse)?;
            if count > recorded {
                rises.push(format!("  {path}, {step}: {count}, up from {recorded}"));
            }
        }
    }
    if args.record {
        fs::write(COUNTS, table)?;
    } else if !rises.is_empty() {
        let advice = "if that is needed, run `cargo allocations --record`";
        return Err(format!("allocations have risen; {advice}\n{}", rises.join("\n")).into());
    }
    Ok(())
}

/// To check a shader, and then to compile all its entry points for each target.
fn count(path: &str) -> Result<Vec<u64>, Box<dyn Error>> {
    let source = fs::read_to_string(Path::new(ROOT).join(path))?;
    let shader = wgslc::check(&source)?;
    let mut counts = vec![allocation_counter::measure(|| drop(wgslc::check(&source))).count_total];
    for target in TARGETS {
        let options = TargetOptions::new(target).ok_or(format!("{target} is not built"))?;
        let mut outcome = Ok(());
        let usage = allocation_counter::measure(|| {
            outcome = shader.entry_points().try_for_each(|entry| entry.compile(&options).map(drop));
        });
        outcome?;
        counts.push(usage.count_total);
    }
    Ok(counts)
}

fn row(title: &str, cells: &[impl std::fmt::Display]) -> String {
    cells.iter().fold(format!("{title:<44}"), |row, cell| format!("{row}{cell:>7}")) + "\n"
}
