// Both stages declare the same array of immediates, though only one has the shader's own.
/* run
targets = ["glsl", "spirv"]
options = { depth_range_offsets = { min = 16, max = 20 }, minimum_immediate_size = 24 }
immediates = "0.0 0.0 0.0 1.0"
draw = { colors = [], depth = { clear = 1.0 }, depth_range = [0.25, 0.75] }
depth = "0.25"
*/
var<immediate> origin: vec4f;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return origin + vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 0);
}

@fragment
fn fs() -> @builtin(frag_depth) f32 { return 0.125; }
