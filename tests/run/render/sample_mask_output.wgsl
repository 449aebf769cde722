// Only the samples in the mask are written.
/* run
draw = { samples = 4 }
colors = ["0.0 1.0 0.0 1.0"]
*/
/* run
fragment = "in_and_out"
draw = { samples = 4 }
colors = ["0.75*4"]
*/
struct Outputs { @builtin(sample_mask) mask: u32, @location(0) color: vec4f }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

// Each sample fills its own channel, with a factor that undoes the averaging.
@fragment
fn fs(@builtin(sample_index) index: u32) -> Outputs {
  return Outputs(0xa, 4 * vec4f(vec4(0u, 1, 2, 3) == vec4(index)));
}

@fragment
fn in_and_out(@builtin(sample_mask) mask: u32) -> Outputs { return Outputs(mask & 7, vec4(1)); }
