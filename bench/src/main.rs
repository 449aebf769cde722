//! Times wgslc beside naga: in one process, on one thread, from text to the output of every entry
//! point. Both share a profile and an allocator.

mod memory;
mod peer;
mod summary;

use std::error::Error;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use naga::back::PipelineConstants;
use walkdir::WalkDir;
use wgslc::{Target, TargetOptions};

use peer::Peer;
use summary::{Cost, Row};

/// Times wgslc beside naga
#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Args {
    /// WGSL files, or folders to search for them [default: ../shared/corpus/real]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus/real"), hide_default_value = true)]
    paths: Vec<PathBuf>,
    /// The targets to time
    #[arg(short, long, value_delimiter = ',', default_value = "spirv,hlsl,msl,glsl,dxil")]
    targets: Vec<Target>,
    /// Only the files whose path contains this
    #[arg(short, long, default_value = "")]
    filter: String,
    /// Only the first, or the second, of every two files: tune on one half and check on the other
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=2))]
    half: Option<u8>,
    /// How often to go through the files. Each file's least time counts
    #[arg(short, long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print a line for each file, the worst first
    #[arg(long)]
    per_file: bool,
    /// Only run wgslc, and time nothing: for a profiler, which can select `compile_with_wgslc`
    #[arg(long)]
    profile: bool,
}

struct File {
    name: String,
    source: String,
    /// The value 1 for each override that has no default, by `@id` if it has one.
    overrides: Vec<(String, f64)>,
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
    let files = load(args)?;
    for &target in &args.targets {
        let options =
            TargetOptions::new(target).ok_or(format!("wgslc is built without {target}"))?;
        if args.profile {
            profile(&files, &options, args.rounds);
        } else {
            let peer = Peer::new(target).ok_or(format!("{target} has no counterpart in naga"))?;
            let rows = compare(&files, &options, &peer, args.rounds);
            summary::print(target, rows, files.len(), args.per_file);
        }
    }
    Ok(())
}

fn load(args: &Args) -> Result<Vec<File>, Box<dyn Error>> {
    let mut paths = Vec::new();
    for entry in args.paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let path = entry?.into_path();
        let is_wgsl = path.extension().is_some_and(|extension| extension == "wgsl");
        if is_wgsl && path.to_string_lossy().contains(&args.filter) {
            paths.push(path);
        }
    }
    let (skip, step) = args.half.map_or((0, 1), |half| (usize::from(half) - 1, 2));
    let mut files = Vec::new();
    for path in paths.iter().skip(skip).step_by(step) {
        let source = std::fs::read_to_string(path)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let overrides = wgslc::check(&source).map(|shader| shader.reflect().overrides);
        let overrides = (overrides.into_iter().flatten())
            .filter(|each| !each.has_initializer)
            .map(|each| (if each.has_explicit_id { each.id.to_string() } else { each.name }, 1.0))
            .collect();
        let name: PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
        files.push(File { name: name.display().to_string(), source, overrides });
    }
    if files.is_empty() { Err("no .wgsl file was found".into()) } else { Ok(files) }
}

#[inline(never)]
fn compile_with_wgslc(file: &File, options: &TargetOptions) -> Result<(), wgslc::Error> {
    let shader = wgslc::check(black_box(&file.source))?;
    for entry in shader.entry_points() {
        black_box(entry.with_overrides(file.overrides.iter().cloned()).compile(options)?);
    }
    Ok(())
}

fn profile(files: &[File], options: &TargetOptions, rounds: u32) {
    let runs = || (0..rounds).flat_map(|_| files);
    let refused = runs().filter(|file| compile_with_wgslc(file, options).is_err()).count();
    let bytes: usize = runs().map(|file| file.source.len()).sum();
    println!(
        "{}: {} runs, {refused} refused, {bytes} bytes of source",
        options.target(),
        runs().count()
    );
}

/// A row for each file that both compile.
fn compare<'a>(
    files: &'a [File],
    options: &TargetOptions,
    peer: &Peer,
    rounds: u32,
) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for file in files {
        let constants: PipelineConstants = file.overrides.iter().cloned().collect();
        let ours = move || compile_with_wgslc(file, options);
        let theirs = move || peer.compile(black_box(&file.source), &constants);
        // naga panics on some of what it does not support, such as external textures in SPIR-V.
        let peer_result = catch_unwind(AssertUnwindSafe(&theirs)).unwrap_or(Err("a panic".into()));
        match (ours(), peer_result) {
            (Ok(()), Ok(())) => {
                let cost = |usage| Cost { time: Duration::MAX, usage };
                let (name, bytes) = (file.name.as_str(), file.source.len());
                let wgslc = cost(memory::measure(|| drop(ours())));
                let naga = cost(memory::measure(|| drop(theirs())));
                rows.push((Row { name, bytes, wgslc, naga }, ours, theirs));
            }
            (Err(error), Ok(())) => {
                eprintln!("only naga compiles {}: {}", file.name, error.diagnostics()[0].message);
            }
            (_, Err(_)) => {}
        }
    }
    // A file's runs are spread over the whole measurement, and each lies next to one of naga's, so
    // that a busy spell slows both and spoils only one round.
    for _ in 0..rounds {
        for (row, ours, theirs) in &mut rows {
            row.wgslc.time = row.wgslc.time.min(time(|| drop(ours())));
            row.naga.time = row.naga.time.min(time(|| drop(theirs())));
        }
    }
    rows.into_iter().map(|(row, ..)| row).collect()
}

/// The lesser of two runs, the first of which warms the caches after the other compiler.
fn time(run: impl Fn()) -> Duration {
    let once = || {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    once().min(once())
}
