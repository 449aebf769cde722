//! The library's cargo features: each builds alone, and none brings in many crates.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::process::{capture_text, in_repository, run};

const ALONE: [&str; 12] =
    ["", "spirv", "hlsl", "msl", "glsl", "dxil", "wgsl", "ir", "render", "std", "serde", "json"];
/// Sets of features, and the most crates that each may have beneath it.
const BUDGETS: [(&str, usize); 2] = [("default", 22), ("spirv,hlsl,msl,glsl,wgsl", 12)];

pub fn check() -> Result<()> {
    let cargo = |line: &str, features: &str| {
        let mut cargo = in_repository(line);
        cargo.args(["--quiet", "--locked", "--package=wgslc", "--no-default-features"]);
        cargo.args(["--features", features]);
        cargo
    };
    for (features, most) in BUDGETS {
        let tree = capture_text(&mut cargo(
            "cargo tree --edges=no-dev --prefix=none --no-dedupe",
            features,
        ))?;
        let crates = BTreeSet::from_iter(tree.lines().skip(1)).len();
        println!("{features}: {crates} crates beneath the library");
        ensure!(crates <= most, "that is more than {most}");
    }
    for feature in ALONE {
        run(cargo("cargo rustc --profile=check", feature).args(["--", "--deny=warnings"]))?;
    }
    Ok(())
}
