// By default a flag guards the writes that follow. On request, Metal's own function does.
/* run
targets = ["msl"]
draw = { size = [2, 1], colors = ["r32float"] }
buffers = [{ at = "0,0", data = "0 0", expect = "0 1" }]
colors = ["0.0 1.0"]
contains = ["discarded = true;"]
*/
/* run
targets = ["msl"]
options.extensions.disable_demote_to_helper = true
draw = { size = [2, 1], colors = ["r32float"] }
buffers = [{ at = "0,0", data = "0 0", expect = "_ 1" }]
colors = ["0.0 1.0"]
lacks = ["discarded"]
*/
@group(0) @binding(0) var<storage, read_write> seen: array<u32, 2>;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(vec2(f32(i & 1), f32(i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) position: vec4f) -> @location(0) f32 {
  if position.x < 1 { discard; }
  seen[u32(position.x)] = 1;
  return 1;
}
