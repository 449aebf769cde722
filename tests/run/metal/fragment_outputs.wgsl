// The fixed mask becomes an output, or is combined with the shader's own.
/* run
targets = ["msl"]
draw = { colors = ["r32float"] }
options.fixed_sample_mask = 1
colors = ["1.0"]
*/
/* run
targets = ["msl"]
draw = { colors = ["r32float"] }
options.fixed_sample_mask = 2
colors = ["0.0"]
*/
/* run
targets = ["msl"]
fragment = "masked"
draw = { size = [2, 1], colors = ["r32float"] }
options.fixed_sample_mask = 3
colors = ["0.0 1.0"]
*/
/* run
targets = ["msl"]
fragment = "masked"
draw = { size = [2, 1], colors = ["r32float"] }
options.fixed_sample_mask = 2
colors = ["0.0 0.0"]
*/

// The depth limits share the immediate block with the shader's own value.
/* run
targets = ["msl"]
fragment = "deep"
immediates = "0.0 0.5 1.0"
draw = { size = [3, 1], colors = [], depth = { clear = 0.0 }, depth_range = [0.25, 0.75] }
options.depth_range_offsets = { min = 20, max = 12 }
depth = "0.25 0.5 0.75"
*/
/* run
targets = ["msl"]
fragment = "deep"
immediates = "0.0 0.5 1.0"
draw = { size = [3, 1], colors = [], depth = { clear = 0.0 }, depth_range = [0.25, 0.75] }
depth = "0.0 0.5 1.0"
*/
/* run
targets = ["msl"]
entry = "deep"
options.depth_range_offsets = { min = 8, max = 12 }
error = { status = "pipeline-error", mentions = ["least depth", "immediates"] }
*/
/* run
targets = ["msl"]
entry = "deep"
options.depth_range_offsets = { min = 14, max = 20 }
error = { status = "pipeline-error", mentions = ["14", "multiple of 4"] }
*/
var<immediate> depths: vec3f;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(vec2(f32(i & 1), f32(i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs() -> @location(0) f32 { return 1; }

struct Masked { @location(0) color: f32, @builtin(sample_mask) mask: u32 }

@fragment
fn masked(@builtin(position) position: vec4f) -> Masked { return Masked(1, u32(position.x)); }

@fragment
fn deep(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
  return depths[u32(position.x)];
}
