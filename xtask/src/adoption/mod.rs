//! `cargo xtask adopt`: takes wgslc up in each way that a user can, away from the repository.

mod features;
pub mod javascript;
mod scratch;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::scratch::Scratch;
use crate::install::Component;
use crate::process::{capture_text, command, run};
use crate::{drivers, paths};

/// What each example prints of the SPIR-V that it has made.
const SPIRV: &str = "bytes of SPIR-V, starting with 07230203";
/// In the HLSL of the examples' shader.
const HLSL: &str = "[numthreads(64, 1, 1)]";

/// A way in.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Way {
    /// Each cargo feature builds alone with no warning, on few crates
    Features,
    /// `cargo install --git` of the last commit
    Install,
    /// The command built from `cargo package`'s archives, and examples/make
    Package,
    /// examples/build-script
    BuildScript,
    /// examples/wgpu, on lavapipe
    Wgpu,
    /// The header is current, and examples/c with both libraries
    C,
    /// The npm package's lints, tests and size, the playground, and examples/node
    Javascript,
}

/// Tries the ways, or all of them if none is named.
pub fn adopt(ways: &[Way]) -> Result<()> {
    let scratch = Scratch::new()?;
    for way in if ways.is_empty() { Way::value_variants() } else { ways } {
        let start = Instant::now();
        match way {
            Way::Features => features::check()?,
            Way::Install => install(&scratch)?,
            Way::Package => package(&scratch)?,
            Way::BuildScript => expect(
                &mut scratch.command("examples/build-script", "cargo run --quiet"),
                &[SPIRV],
            )?,
            Way::Wgpu => wgpu(&scratch)?,
            Way::C => c(&scratch)?,
            Way::Javascript => javascript::check(&scratch)?,
        }
        println!("{way:?}: works ({} s)", start.elapsed().as_secs());
    }
    Ok(())
}

/// The command that writes `wgslc.h`.
pub fn cbindgen() -> Result<Command> {
    Component::Bindings.installed()?;
    let mut cbindgen =
        command("cbindgen --quiet --config cbindgen.toml --output include/wgslc.h src/lib.rs");
    cbindgen.current_dir(paths::root().join("crates/wgslc-c"));
    Ok(cbindgen)
}

fn install(scratch: &Scratch) -> Result<()> {
    let url = format!("file://{}", paths::root().display());
    let line = "cargo install --quiet --locked --debug --root installed wgslc-cli --git";
    run(scratch.command(".", line).arg(url))?;
    compiles(scratch, &scratch.path().join("installed/bin/wgslc"))
}

fn package(scratch: &Scratch) -> Result<()> {
    run(&mut scratch.command("crates/wgslc-cli", "cargo build --quiet"))?;
    let wgslc = Scratch::target().join("debug/wgslc");
    compiles(scratch, &wgslc)?;
    run(scratch.command("examples/make", "make --silent").env("WGSLC", wgslc))?;
    let code = fs::read(scratch.path().join("examples/make/build/amplify.amplify.spv"))?;
    ensure!(code.starts_with(&0x0723_0203_u32.to_le_bytes()), "make has written no SPIR-V");
    Ok(())
}

fn compiles(scratch: &Scratch, wgslc: &Path) -> Result<()> {
    let mut command = Command::new(wgslc);
    command.args(["examples/make/shaders/amplify.wgsl", "-t", "hlsl"]).current_dir(scratch.path());
    expect(&mut command, &[HLSL])
}

fn wgpu(scratch: &Scratch) -> Result<()> {
    run(&mut scratch.command("examples/wgpu", "cargo build --quiet"))?;
    let mut example = Command::new(Scratch::target().join("debug/wgslc-wgpu-example"));
    example.envs(drivers::mesa()?);
    example.env("LD_LIBRARY_PATH", Component::Conda.installed()?.join("lib"));
    expect(&mut example, &["llvmpipe", "both frames are equal"])
}

fn c(scratch: &Scratch) -> Result<()> {
    let is_current = cbindgen()?.arg("--verify").status()?.success();
    ensure!(is_current, "wgslc.h was out of date, and has been written again");
    let cmake = |arguments: &str| {
        let mut cmake = Command::new(Component::Conda.installed()?.join("bin/cmake"));
        cmake.args(arguments.split(' '));
        anyhow::Ok(scratch.prepare("examples/c", cmake))
    };
    // The sanitizer also finds what the library leaks.
    let flags = "-std=c99 -Wall -Wextra -Wpedantic -Werror -fanalyzer -fsanitize=address,undefined";
    run(cmake("-B build -DWGSLC_PROFILE=dev --log-level=WARNING")?
        .arg(format!("-DWGSLC_CARGO_TARGET_DIR={}", Scratch::target().display()))
        .env("CFLAGS", flags))?;
    run(&mut cmake("--build build")?)?;
    for name in ["example_static", "example_shared"] {
        expect(
            &mut Command::new(scratch.path().join("examples/c/build").join(name)),
            &[HLSL, SPIRV],
        )?;
    }
    let as_cpp = "c++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -x c++ include/wgslc.h";
    run(&mut scratch.command("crates/wgslc-c", as_cpp))
}

/// Runs a command that must succeed and print each of `texts`.
fn expect(command: &mut Command, texts: &[&str]) -> Result<()> {
    let printed = capture_text(command)?;
    for text in texts {
        ensure!(printed.contains(text), "{command:?} has not printed `{text}`:\n{printed}");
    }
    Ok(())
}
