// A feature that takes an extension works in the first version that can, and is refused before it.
/* run
targets = ["glsl"]
options.glsl_version = "es320"
entry = "point_shadow"
contains = ["GL_EXT_texture_shadow_lod"]
*/
/* run
targets = ["glsl"]
options.glsl_version = "es310"
entry = "point_shadow"
error = { status = "unsupported", mentions = ["GLSL ES 3.10", "cube array"] }
*/
/* run
targets = ["glsl"]
options.glsl_version = "450"
entry = "halves"
contains = ["GL_AMD_gpu_shader_half_float"]
*/
/* run
targets = ["glsl"]
options.glsl_version = "440"
entry = "halves"
error = { status = "unsupported", mentions = ["GLSL 4.40", "`f16`"] }
*/
/* run
targets = ["glsl"]
options.glsl_version = "420"
entry = "from_storage"
contains = ["GL_ARB_shader_storage_buffer_object"]
*/
/* run
targets = ["glsl"]
options.glsl_version = "410"
entry = "from_storage"
error = { status = "unsupported", mentions = ["GLSL 4.10", "storage buffers"] }
*/
/* run
targets = ["glsl"]
options.glsl_version = "420"
entry = "count"
contains = ["atomicAdd"]
*/
enable f16;

@group(0) @binding(0) var shadows: texture_depth_cube_array;
@group(0) @binding(1) var comparison: sampler_comparison;
@group(0) @binding(2) var<storage> colors: array<vec4f>;
var<workgroup> arrived: atomic<u32>;

@fragment
fn point_shadow(@location(0) to_light: vec4f) -> @location(0) f32 {
  return textureSampleCompareLevel(shadows, comparison, to_light.xyz, 1, to_light.w);
}

@fragment
fn halves(@location(0) color: vec4f) -> @location(0) vec4f {
  return vec4f(frexp(vec4h(color)).fract);
}

@fragment
fn from_storage() -> @location(0) vec4f {
  return colors[1];
}

@compute @workgroup_size(8)
fn count() {
  atomicAdd(&arrived, 1);
}
