//! Writes naga's SPIR-V for a shader to standard output, with the checks that wgpu turns on:
//! clamped indices, bounded loops and zeroed workgroup memory. `cargo xtask kernels` runs it.

use std::error::Error;
use std::io::{self, Write};

use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: naga-spirv FILE")?;
    let module = naga::front::wgsl::parse_str(&std::fs::read_to_string(path)?)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let restrict = BoundsCheckPolicy::Restrict;
    let options = spv::Options {
        lang_version: (1, 3),
        bounds_check_policies: BoundsCheckPolicies {
            index: restrict,
            buffer: restrict,
            ..Default::default()
        },
        ..Default::default()
    };
    let words = spv::write_vec(&module, &info, &options, None)?;
    Ok(io::stdout().write_all(
        words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().as_flattened(),
    )?)
}
