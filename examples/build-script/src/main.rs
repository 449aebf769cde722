//! A program that holds its shader as SPIR-V, and no compiler.

const AMPLIFY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/amplify.amplify.spv"));

fn main() {
    let magic = u32::from_le_bytes([AMPLIFY[0], AMPLIFY[1], AMPLIFY[2], AMPLIFY[3]]);
    println!("{} bytes of SPIR-V, starting with {magic:08x}", AMPLIFY.len());
}
