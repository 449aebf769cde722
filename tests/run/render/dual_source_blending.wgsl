// The second source weighs what the attachment held.
/* run
draw = { blend = { src = "one", dst = "src1", clear = [0.5, 0.5, 0.5, 0.5] } }
colors = ["0.125 0.375 0.75 0.875"]
*/
enable dual_source_blending;

struct Sources {
  @location(0) @blend_src(1) weight: vec4f,
  @location(0) @blend_src(0) color: vec4f,
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs() -> Sources { return Sources(vec4(0, 0.25, 0.5, 1), vec4(0.125, 0.25, 0.5, 0.375)); }
