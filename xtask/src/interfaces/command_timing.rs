//! What a build system pays for the command: one short run, and one run over thousands of files.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Shader;
use super::clock::processor_time;
use crate::paths;
use crate::process::run;

const SMALL_SHADER: &str = "examples/make/shaders/amplify.wgsl";
const SHORT_RUNS: u32 = 200;
const MANY_FILES: usize = 3000;
const ROUNDS: usize = 7;

pub fn print(wgslc: &Path, shaders: &[Shader]) -> Result<()> {
    // As if installed: the linker's own file, and cargo's library path, both slow a start.
    let bin = tempfile::tempdir()?;
    let installed = bin.path().join("wgslc");
    fs::copy(wgslc, &installed)?;
    let mut short = Command::new(installed);
    short.env_remove("LD_LIBRARY_PATH");
    short.arg(paths::root().join(SMALL_SHADER)).args(["-t", "hlsl"]).stdout(Stdio::null());
    let (ended, time) = processor_time(|| (0..SHORT_RUNS).try_for_each(|_| run(&mut short)));
    ended?;
    println!("One run on a small shader: {:.2?} of processor time", time / SHORT_RUNS);

    let folder = tempfile::tempdir()?;
    let names: Vec<_> = (0..MANY_FILES).map(|index| format!("{index}.wgsl")).collect();
    let complete = shaders.iter().filter(|shader| shader.request.constants.is_empty());
    for (name, shader) in names.iter().zip(complete.cycle()) {
        fs::write(folder.path().join(name), &shader.request.wgsl)?;
    }
    let mut least = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (least, threads) in least.iter_mut().zip(["1", "2"]) {
            let out = tempfile::tempdir()?;
            let mut batch = Command::new(wgslc);
            batch.args(&names).args(["-q", "-t", "spirv", "-j", threads, "--out-dir"]);
            let start = Instant::now();
            run(batch.arg(out.path()).current_dir(&folder).stderr(Stdio::null()))?;
            *least = start.elapsed().min(*least);
        }
    }
    let [one, two] = least;
    let ratio = one.div_duration_f64(two);
    println!("{MANY_FILES} files by the clock: -j 1 {one:.2?}, -j 2 {two:.2?}, {ratio:.2}x");
    Ok(())
}
