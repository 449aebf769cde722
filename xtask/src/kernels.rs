//! Times the code that wgslc generates: the kernels of `bench/kernels` on lavapipe, with our checks,
//! without them, and as naga compiles them with its own.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::compiler::{self, Output, Request};
use crate::job::{Bytes, Job, Results, Work};
use crate::judges::Target;
use crate::paths;
use crate::vulkan::{Shader, Vulkan};

/// Each kernel's name, the value of its `n`, and its workgroups.
const KERNELS: [(&str, u32, [u32; 3]); 5] = [
    ("matrix_multiply", 256, [16, 16, 1]),
    ("prefix_sum", 64, [64, 1, 1]),
    ("blur", 320, [40, 40, 1]),
    ("n_body", 4096, [96, 1, 1]),
    ("ray_march", 360, [45, 45, 1]),
];
/// The length of `input` and of `output`.
const FLOATS: u32 = 1 << 17;

pub fn run(rounds: u32) -> Result<()> {
    let mut server = compiler::worker(&compiler::build("dev")?, "serve");
    let mut vulkan = Vulkan::new()?;
    let unchecked = json!({"disable_robustness": true, "disable_workgroup_init": true, "disable_polyfill_integer_div_mod": true});
    println!("{:16}{:>11}{:>11}{:>11}", "ms", "default", "unchecked", "naga");
    let mut products = [1.0; 3];
    for (name, n, workgroups) in KERNELS {
        let path = paths::root().join(format!("bench/kernels/{name}.wgsl"));
        let mut compile = |options: &Value| -> Result<Output> {
            let options = options.as_object().cloned().unwrap_or_default();
            let request = Request {
                wgsl: fs::read_to_string(&path)?,
                target: Some(Target::Spirv),
                options,
                ..Request::default()
            };
            let mut reply = request.send(&mut server)?;
            reply.outputs.pop().with_context(|| reply.describe())
        };
        let default = compile(&Value::Null)?;
        let naga = Output { binary: Some(Bytes(naga_spirv(&path)?)), ..default.clone() };
        let times =
            time(&mut vulkan, &[default, compile(&unchecked)?, naga], job(n, workgroups)?, rounds)?;
        println!("{name:16}{:11.1}{:11.1}{:11.1}", times[0], times[1], times[2]);
        products = std::array::from_fn(|variant| products[variant] * times[0] / times[variant]);
    }
    let [_, to_unchecked, to_naga] =
        products.map(|product| product.powf(1.0 / KERNELS.len() as f64));
    println!(
        "By default, as a geometric mean: {to_unchecked:.3} of unchecked, {to_naga:.3} of naga"
    );
    Ok(())
}

fn naga_spirv(path: &Path) -> Result<Vec<u8>> {
    let run = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--package", "wgslc-bench", "--bin", "naga-spirv"])
        .arg(path)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(run.status.success(), "naga does not compile {}", path.display());
    Ok(run.stdout)
}

fn job(n: u32, workgroups: [u32; 3]) -> Result<Job> {
    let input = (0..FLOATS)
        .flat_map(|index| ((index.wrapping_mul(0x9e37_79b1) >> 24) as f32 / 256.0).to_le_bytes());
    Ok(serde_json::from_value(json!({
        "dispatch": workgroups,
        "buffers": [
            {"group": 0, "binding": 0, "size": 16, "data": Bytes([n, 0, 0, 0].map(u32::to_le_bytes).concat())},
            {"group": 0, "binding": 1, "size": 4 * FLOATS, "data": Bytes(input.collect())},
            {"group": 0, "binding": 2, "size": 4 * FLOATS},
        ],
    }))?)
}

/// The least processor time of each variant, in milliseconds, less that of a dispatch of one
/// workgroup, which pays for compiling and copying. The variants must compute the same.
fn time(vulkan: &mut Vulkan, variants: &[Output; 3], job: Job, rounds: u32) -> Result<[f64; 3]> {
    let jobs = [Job { work: Work::Dispatch([1; 3]), ..job.clone() }, job];
    let mut least = [[Duration::MAX; 2]; 3];
    let mut agreed: [Option<Results>; 2] = [None, None];
    for _ in 0..rounds {
        for (output, least) in variants.iter().zip(&mut least) {
            for ((job, least), agreed) in jobs.iter().zip(least).zip(&mut agreed) {
                let before = vulkan.processor_time();
                let results =
                    vulkan.run(job, vec![Shader::new(output, "main", output.bytes().to_vec())?])?;
                *least = (*least).min(vulkan.processor_time().saturating_sub(before));
                ensure!(
                    *agreed.get_or_insert_with(|| results.clone()) == results,
                    "the variants compute different values"
                );
            }
        }
    }
    Ok(least.map(|[overhead, whole]| whole.saturating_sub(overhead).as_secs_f64() * 1e3))
}
