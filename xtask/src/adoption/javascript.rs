//! The npm package and the playground.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{HLSL, SPIRV, Scratch, expect};
use crate::install::Component;
use crate::paths;
use crate::process::{capture, capture_text, command, in_repository, path_with, run};

/// The most gzipped bytes with every target.
const WITH_EVERY_TARGET: usize = 500_000;
/// The same with one target. The goal is 250 kB for each, so HLSL's figure only stops it growing.
const WITH_ONE_TARGET: [(&str, usize); 2] = [("wgsl", 250_000), ("hlsl", 340_000)];

/// Builds the package and the playground, with every target.
pub fn build() -> Result<()> {
    run(&mut npm("npm ci --silent")?)?;
    run(&mut npm("npm run --silent build")?)
}

pub(super) fn check(scratch: &Scratch) -> Result<()> {
    Component::Chromium.installed()?;
    build()?;
    check_size("every target", WITH_EVERY_TARGET)?;
    run(&mut npm("npm run --silent check")?)?;
    run(&mut npm("npm test --silent")?)?;

    let mut pack = npm("npm pack --silent --workspace wgslc --pack-destination")?;
    let tarball = scratch.path().join(capture_text(pack.arg(scratch.path()))?.trim());
    run(scratch
        .command("examples/node", "npm install --silent --offline --prefix .")
        .arg(tarball))?;
    expect(&mut scratch.command("examples/node", "node main.mjs"), &[HLSL, SPIRV, "`gian`"])?;

    // The whole module is put back afterwards.
    let whole = fs::read(module())?;
    let verdict = WITH_ONE_TARGET.into_iter().try_for_each(|(target, most)| {
        let mut build = npm("npm run --silent --workspace wgslc build")?;
        run(build
            .arg(target)
            .env("CARGO_TARGET_DIR", paths::target().join(format!("wasm-{target}"))))?;
        check_size(&format!("`{target}` alone"), most)
    });
    fs::write(module(), whole)?;
    verdict
}

fn module() -> PathBuf {
    paths::root().join("crates/wgslc-js/dist/wgslc.wasm")
}

fn check_size(build: &str, most: usize) -> Result<()> {
    let size = capture(command("gzip --best --stdout").arg(module()))?.len();
    println!("WebAssembly with {build}: {size} bytes gzipped");
    ensure!(size <= most, "that is more than {most}");
    Ok(())
}

/// A command in the repository, which can find wasm-opt.
fn npm(line: &str) -> Result<Command> {
    let mut npm = in_repository(line);
    let path = path_with(&Component::Bindings.installed()?.join("bin"));
    npm.env("PATH", path).env("CARGO_TARGET_DIR", paths::target());
    Ok(npm)
}
