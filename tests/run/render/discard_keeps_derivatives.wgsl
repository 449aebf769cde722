// A discarded invocation goes on as a helper, so its neighbours' derivatives and mip levels are
// right, even of values that it computes after the discard.
/* run
draw = { size = [2, 2], colors = ["rgba32float"] }
textures = [{ at = "0,0", format = "r32float", size = [4, 4], mips = ["1.0*16", "2.0*4", "3.0"] }]
samplers = [{ at = "0,1" }]
buffers = [{ at = "0,2", data = "10.0 30.0 70.0 150.0" }]
colors = ["0.0*4   20.0 120.0 2.0 1.0   80.0 60.0 2.0 1.0   80.0 120.0 2.0 1.0"]
*/
@group(0) @binding(0) var levels: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;
@group(0) @binding(2) var<uniform> values: vec4f;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

fn discard_first(pixel: u32) {
  if pixel == 0 { discard; }
}

@fragment
fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let pixel = u32(p.y) * 2 + u32(p.x);
  discard_first(pixel);
  let value = values[pixel];
  return vec4(dpdxFine(value), dpdyFine(value), textureSample(levels, nearest, p.xy / 2).r, 1);
}
