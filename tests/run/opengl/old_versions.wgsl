// What ES 3.00 and desktop 3.30 lack is expanded, and gives the same values.
/* run
buffers = [{ at = "0,0", data = "0x00f0 0xfffffff8 4 8" }]
textures = [{ at = "0,1", size = [2, 2], format = "r32float", mips = ["1.0 2.0 3.0 4.0"] }]
samplers = [{ at = "0,2" }]
draw = { colors = ["rgba32uint", "rgba32uint", "rgba32float"] }
colors = ["4 7 4 0x0f000000", "2 15 8 0xff0000ff", "3.0 4.0 2.0 1.0"]
*/
/* run
targets = ["glsl"]
options.glsl_version = "330"
buffers = [{ at = "0,0", data = "0x00f0 0xfffffff8 4 8" }]
textures = [{ at = "0,1", size = [2, 2], format = "r32float", mips = ["1.0 2.0 3.0 4.0"] }]
samplers = [{ at = "0,2" }]
draw = { colors = ["rgba32uint", "rgba32uint", "rgba32float"] }
colors = ["4 7 4 0x0f000000", "2 15 8 0xff0000ff", "3.0 4.0 2.0 1.0"]
lacks = ["binding =", "#extension"]
*/
/* run
targets = ["glsl-webgl"]
entry = "kernel"
error = { status = "unsupported", mentions = ["GLSL ES 3.00", "compute shaders"] }
*/
@group(0) @binding(0) var<uniform> n: vec4u;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;

@vertex
fn vs(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0))[vertex], 0, 1);
}

struct Results {
  @location(0) bits: vec4u,
  @location(1) more: vec4u,
  @location(2) gathered: vec4f,
}

@fragment
fn fs() -> Results {
  return Results(
    vec4(countOneBits(n.x), firstLeadingBit(n.x), firstTrailingBit(n.x), reverseBits(n.x)),
    vec4(
      u32(firstLeadingBit(i32(n.y))),
      extractBits(n.x, n.z, n.w),
      select(n.zz, n.ww, n.xy > n.yx).y,
      pack4x8unorm(vec4f(vec4(n.z, 0, 0, n.w))),
    ),
    textureGather(0, image, nearest, vec2(0.5)),
  );
}

@compute @workgroup_size(1)
fn kernel() {}
