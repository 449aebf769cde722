// The depth limits share one block of push constants with the shader's own immediates.
/* run
targets = ["spirv"]
options = { depth_range_offsets = { min = 8, max = 12 }, minimum_immediate_size = 32 }
immediates = "0.125h 0.875h"
draw = { size = [2, 1], colors = [], depth = { clear = 1.0 }, depth_range = [0.25, 0.75] }
depth = "0.25 0.75"
contains = ["PushConstant"]
*/
/* run
targets = ["spirv"]
entry = "fs"
options = { depth_range_offsets = { min = 0, max = 4 } }
error = { status = "pipeline-error", mentions = ["least depth", "immediates"] }
*/
enable f16;

var<immediate> depths: vec2h;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) p: vec4f) -> @builtin(frag_depth) f32 { return f32(depths[u32(p.x)]); }
