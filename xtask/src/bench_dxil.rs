//! Compares wgslc's DXIL with DXC's: in time, against naga's HLSL followed by DXC, and in
//! instructions, against DXC's optimised output from wgslc's own HLSL.
//!
//! The benchmark times the two libraries in its own process. DXC's time is the processor time of a
//! warm process, so neither starting Wine nor a busy machine counts against it.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::judges::direct3d::compilers::Compilers;

/// Each compilation by DXC is timed this often, and the least time counts.
const ROUNDS: usize = 2;
/// As wgpu calls DXC.
const NAGA_FLAGS: &[&str] = &["-HV", "2018", "-no-warnings"];

#[derive(Deserialize)]
struct File {
    name: String,
    wgslc_seconds: f64,
    naga_seconds: f64,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    stage: String,
    shader_model: String,
    naga: Hlsl,
    hlsl: Hlsl,
    dxil: Vec<u8>,
}

#[derive(Deserialize)]
struct Hlsl {
    code: String,
    name: String,
}

struct Row {
    name: String,
    /// In seconds, ours and then theirs; absent if DXC refuses naga's HLSL.
    times: Option<[f64; 2]>,
    instructions: [f64; 2],
}

/// `benchmark` runs the benchmark, with the arguments that choose its files.
pub fn run(mut benchmark: Command, per_file: bool) -> Result<()> {
    let mut compilers = Compilers::new()?;
    let exported =
        benchmark.args(["--measure", "dxil-export"]).stderr(Stdio::inherit()).output()?;
    ensure!(exported.status.success(), "the benchmark failed");
    let files = serde_json::Deserializer::from_slice(&exported.stdout).into_iter::<File>();
    let rows = files.map(|file| measure(&mut compilers, file?)).collect::<Result<Vec<Row>>>()?;

    let speedups = rows
        .iter()
        .filter_map(|row| row.times.map(|[ours, theirs]| (theirs / ours, row.name.as_str())));
    summarize("speed-up over naga and DXC", speedups.collect());
    let sizes =
        rows.iter().map(|row| (row.instructions[0] / row.instructions[1], row.name.as_str()));
    summarize("instructions, over DXC's from our HLSL", sizes.collect());
    let total = |side: usize| rows.iter().map(|row| row.instructions[side]).sum::<f64>();
    println!("  all files        {:>9.2}x  {} and {}", total(0) / total(1), total(0), total(1));
    if per_file {
        println!("   wgslc µs  naga + DXC µs  instructions  DXC's  file");
        for Row { name, times, instructions: [ours, theirs] } in &rows {
            let [wgslc, naga] = times.unwrap_or([f64::NAN; 2]).map(|seconds| seconds * 1e6);
            println!("  {wgslc:>9.1} {naga:>14.0} {ours:>13} {theirs:>6}  {name}");
        }
    }
    Ok(())
}

fn measure(compilers: &mut Compilers, file: File) -> Result<Row> {
    let mut dxc_time = Some(Duration::ZERO);
    let mut instructions = [0.0; 2];
    for Entry { stage, shader_model, naga, hlsl, dxil } in &file.entries {
        let stage = match stage.as_str() {
            "vertex" => "vs",
            "fragment" => "ps",
            _ => "cs",
        };
        let profile = format!("{stage}_{}", shader_model.replace('.', "_"));
        let optimised =
            compilers.dxc(hlsl.code.as_bytes(), &hlsl.name, &profile, &["-HV", "2021", "-O3"])?;
        for (count, container) in instructions.iter_mut().zip([dxil, &optimised.product]) {
            *count += count_instructions(&compilers.disassemble_dxil(container)?) as f64;
        }
        let times = (0..ROUNDS).map(|_| {
            let start = compilers.processor_time();
            compilers
                .dxc(naga.code.as_bytes(), &naga.name, &format!("{stage}_6_6"), NAGA_FLAGS)
                .ok()?;
            Some(compilers.processor_time().saturating_sub(start))
        });
        dxc_time = dxc_time.zip(times.min().flatten()).map(|(so_far, time)| so_far + time);
    }
    let times = dxc_time.map(|dxc| [file.wgslc_seconds, file.naga_seconds + dxc.as_secs_f64()]);
    Ok(Row { name: file.name, times, instructions })
}

/// Instructions are the lines that are indented by two spaces, but for the end of a `switch`.
fn count_instructions(disassembly: &str) -> usize {
    let bodies = disassembly.lines().filter_map(|line| line.strip_prefix("  "));
    bodies.filter(|rest| !rest.is_empty() && !rest.starts_with([' ', ']'])).count()
}

fn summarize(title: &str, mut ratios: Vec<(f64, &str)>) {
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mean =
        (ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("{title}: {} files\n  geometric mean   {mean:>9.2}x", ratios.len());
    for (label, extreme) in [("least", ratios.first()), ("greatest", ratios.last())] {
        if let Some((ratio, name)) = extreme {
            println!("  {label:<16} {ratio:>9.2}x  {name}");
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_switch_is_one_instruction() {
        let body = "; a comment\ndefine void @main() {\n  switch i32 0, label %1 [\n    \
                    i32 1, label %1\n  ]\n\n; <label>:1\n  ret void\n}\n";
        assert_eq!(super::count_instructions(body), 2);
    }
}
