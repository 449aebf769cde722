// Level n of the texture holds n + 1, and each pixel spans two texels of level 0.
/* run
draw = { colors = ["rgba32float", "rgba32float"] }
textures = [{ at = "0,0", format = "r32float", size = [4, 4], mips = ["1.0*16", "2.0*4", "3.0"] }]
samplers = [{ at = "0,1" }, { at = "0,2", filter = "linear" }]
colors = ["2.0 3.0 1.0 3.0", "3.0 1.0 1.5 3.0"]
tolerance = 0.01
*/
struct Colors { @location(0) implicit: vec4f, @location(1) given: vec4f }

@group(0) @binding(0) var levels: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;
@group(0) @binding(2) var smoothly: sampler;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) p: vec4f) -> Colors {
  let uv = p.xy / 2;
  let one = 2 * p.x;
  return Colors(
    vec4(
      textureSample(levels, nearest, uv).r,
      textureSampleBias(levels, nearest, uv, one).r,
      textureSampleBias(levels, nearest, uv, -one).r,
      textureSampleBias(levels, nearest, uv, 1000 * one).r,
    ),
    vec4(
      textureSampleLevel(levels, nearest, uv, 2).r,
      textureSampleGrad(levels, nearest, uv, vec2(0.25, 0), vec2(0, 0.25)).r,
      textureSampleLevel(levels, smoothly, uv, 0.5).r,
      textureSampleGrad(levels, nearest, uv, vec2(1, 0), vec2(0, 1)).r,
    ),
  );
}
