//! `cargo xtask interfaces`: compiles the real shaders through the library, the command, `serve`, C
//! and JavaScript, checks that all give the same bytes, and times them.
//!
//! The libraries are reached through the programs in `xtask/tools/drivers`. Each takes a target as
//! its argument, and reads lines of a path and then, after tabs, the overrides that get the value 1.
//! For each line it writes the number of outputs, which is 0 for a refusal, and for each output its
//! size and its bytes. A line break follows every number.

mod clock;
mod command_timing;

use std::fs;
use std::io::{BufRead, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::adoption::javascript;
use crate::compiler::{self, Output, Reply, Request};
use crate::judges::Target;
use crate::process::{in_repository, run};
use crate::{paths, suites};

const TARGETS: [Target; 7] = [
    Target::Spirv,
    Target::Hlsl,
    Target::HlslFxc,
    Target::Msl,
    Target::Glsl,
    Target::Dxil,
    Target::Wgsl,
];
const DRIVERS: &str = "xtask/tools/drivers";

#[derive(Args)]
pub struct Arguments {
    /// [default: all]
    #[arg(short, long = "target", value_delimiter = ',')]
    targets: Vec<Target>,
    /// How to build the native code. Only `release` gives times that mean anything
    #[arg(long, default_value = "release")]
    profile: String,
    /// Only compares the bytes
    #[arg(long)]
    no_timing: bool,
    /// The folder of public test data [default: ../shared]
    #[arg(long, env = "WGSLC_SHARED")]
    shared: Option<PathBuf>,
}

struct Shader {
    path: PathBuf,
    request: Request,
}

/// The code of each output of one shader.
type Codes = Vec<Vec<u8>>;

/// Programs that are built.
struct Interfaces {
    wgslc: PathBuf,
    /// The name of each interface that has a driver, and its command line.
    drivers: [(&'static str, Vec<PathBuf>); 3],
}

pub fn compare(arguments: &Arguments) -> Result<()> {
    let shared = arguments.shared.clone().unwrap_or_else(|| paths::root().join("../shared"));
    let shader =
        |(id, request)| Shader { path: shared.join("corpus/real").join::<String>(id), request };
    let shaders: Vec<_> = suites::real::requests(&shared)?.into_iter().map(shader).collect();
    let interfaces = Interfaces::build(&arguments.profile)?;
    let is_timed = !arguments.no_timing;
    if is_timed {
        println!(
            "Processor time for a shader in µs, the mean of {}. Only the command includes its start-up.",
            shaders.len()
        );
        println!(
            "{:<9}{:>11}{:>11}{:>11}{:>11}{:>11}",
            "", "Rust", "C", "JavaScript", "serve", "command"
        );
    }
    for &target in if arguments.targets.is_empty() { &TARGETS[..] } else { &arguments.targets } {
        ensure!(TARGETS.contains(&target), "{target} is not one of the compiler's own targets");
        let (outputs, times) = interfaces.compare(&shaders, target)?;
        print!("{target:<9}");
        for time in times.into_iter().filter(|_| is_timed) {
            print!("{:>11}", time.as_micros() / shaders.len() as u128);
        }
        println!("  {outputs} outputs, the same from each");
    }
    if is_timed {
        command_timing::print(&interfaces.wgslc, &shaders)?;
    }
    Ok(())
}

impl Interfaces {
    fn build(profile: &str) -> Result<Self> {
        let packages = "cargo build --quiet -p wgslc-cli -p wgslc-c -p wgslc-driver --profile";
        run(in_repository(packages).arg(profile))?;
        javascript::build()?;
        let folder = compiler::folder(profile);
        let c_driver = folder.join("wgslc-c-driver");
        run(in_repository("cc -O2 -Wall -Wextra -Werror -fanalyzer -Icrates/wgslc-c/include")
            .arg(Path::new(DRIVERS).join("driver.c"))
            .arg(folder.join("libwgslc_c.so"))
            .arg("-o")
            .arg(&c_driver))?;
        let script = paths::root().join(DRIVERS).join("driver.mjs");
        let drivers = [
            ("Rust", vec![folder.join("wgslc-driver")]),
            ("C", vec![c_driver]),
            ("JavaScript", vec!["node".into(), script]),
        ];
        Ok(Self { wgslc: folder.join("wgslc"), drivers })
    }

    /// Holds each interface to `serve`. Returns how many outputs there are, and the processor time
    /// of the drivers, `serve` and the command.
    fn compare(&self, shaders: &[Shader], target: Target) -> Result<(usize, Vec<Duration>)> {
        let (served, serve_time) = self.serve(shaders, target)?;
        let outputs = served.iter().map(Vec::len).sum();
        ensure!(outputs > 0, "nothing compiles to {target}");
        let verify = |name: &str, index: usize, codes: Codes| {
            let is_same = codes.iter().eq(served[index].iter().map(Output::bytes));
            let path = shaders[index].path.display();
            ensure!(is_same, "{name} and serve differ on {path} for {target}");
            Ok(())
        };

        let mut times = Vec::new();
        let jobs: String = shaders.iter().map(Shader::job).collect();
        for (name, line) in &self.drivers {
            let mut driver = Command::new(&line[0]);
            let (printed, time) = filter(driver.args(&line[1..]).arg(target.to_string()), &jobs)?;
            let mut rest = &printed[..];
            (0..shaders.len()).try_for_each(|index| verify(name, index, read_codes(&mut rest)?))?;
            times.push(time);
        }
        times.push(serve_time);

        let mut command_time = Duration::ZERO;
        for (index, shader) in shaders.iter().enumerate() {
            let (codes, time) = self.command(shader, target, &served[index])?;
            verify("the command", index, codes)?;
            command_time += time;
        }
        times.push(command_time);
        Ok((outputs, times))
    }

    fn serve(&self, shaders: &[Shader], target: Target) -> Result<(Vec<Vec<Output>>, Duration)> {
        let line = |shader: &Shader| {
            let request = Request { target: Some(target), ..shader.request.clone() };
            serde_json::json!(request).to_string() + "\n"
        };
        let requests: String = shaders.iter().map(line).collect();
        let (replies, time) = filter(Command::new(&self.wgslc).arg("serve"), &requests)?;
        let outputs = |line| Ok(serde_json::from_str::<Reply>(line)?.outputs);
        let served: Vec<_> =
            str::from_utf8(&replies)?.lines().map(outputs).collect::<Result<_>>()?;
        ensure!(served.len() == shaders.len(), "serve has not answered every request");
        Ok((served, time))
    }

    /// One process for the shader. `served` tells which files it should write.
    fn command(
        &self,
        shader: &Shader,
        target: Target,
        served: &[Output],
    ) -> Result<(Codes, Duration)> {
        let folder = tempfile::tempdir()?;
        let mut wgslc = Command::new(&self.wgslc);
        wgslc.arg(&shader.path).args(["-t", &target.to_string(), "--out-dir"]).arg(folder.path());
        wgslc.args(shader.request.constants.keys().map(|name| format!("--overrides={name}=1")));
        let (ended, time) = clock::processor_time(|| wgslc.output());
        let written = fs::read_dir(&folder)?.count();
        ensure!(ended?.status.success() != served.is_empty(), "{wgslc:?} and serve differ");
        ensure!(written == served.len(), "{wgslc:?} has written {written} files");
        let stem = shader.path.file_stem().unwrap_or_default().display();
        let read = |output: &Output| {
            let entry = output.entry.as_ref().map_or(String::new(), |entry| format!(".{entry}"));
            Ok(fs::read(folder.path().join(format!("{stem}{entry}.{}", target.extension())))?)
        };
        Ok((served.iter().map(read).collect::<Result<_>>()?, time))
    }
}

impl Shader {
    /// A line of a driver's input.
    fn job(&self) -> String {
        let overrides: String =
            self.request.constants.keys().flat_map(|name| ["\t", name]).collect();
        format!("{}{overrides}\n", self.path.display())
    }
}

/// What a program prints for `input`, and how much more processor time it takes than for no input.
fn filter(program: &mut Command, input: &str) -> Result<(Vec<u8>, Duration)> {
    let mut once = |input: &str| {
        let (mut from, mut to) = (tempfile::tempfile()?, tempfile::tempfile()?);
        from.write_all(input.as_bytes())?;
        from.rewind()?;
        program.stdin(from).stdout(to.try_clone()?);
        let (ended, time) = clock::processor_time(|| run(program));
        ended?;
        let mut printed = Vec::new();
        to.rewind()?;
        to.read_to_end(&mut printed)?;
        anyhow::Ok((printed, time))
    };
    let ((printed, time), (_, start_up)) = (once(input)?, once("")?);
    Ok((printed, time.saturating_sub(start_up)))
}

/// Takes a driver's answer to one line off the front of `printed`.
fn read_codes(printed: &mut &[u8]) -> Result<Codes> {
    fn number(printed: &mut &[u8]) -> Result<usize> {
        let mut line = String::new();
        printed.read_line(&mut line)?;
        line.trim_end().parse().context("a driver's answer is malformed")
    }
    let count = number(printed)?;
    let code = |_| {
        let mut code = vec![0; number(printed)?];
        printed.read_exact(&mut code)?;
        Ok(code)
    };
    (0..count).map(code).collect()
}
