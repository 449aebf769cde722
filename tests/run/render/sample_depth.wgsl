// Sampling and comparing depth. The comparison passes if the reference is less than the texel.
/* run
draw = { colors = ["rgba32float", "rgba32float", "rgba32float"] }
textures = [
  { at = "0,0", format = "depth32float", size = [2, 2], mips = ["0.125 0.25 0.5 0.75"] },
  { at = "0,1", format = "depth32float", dimension = "2d-array", size = [1, 1, 2], mips = ["0.25 0.75"] },
  { at = "0,2", format = "depth32float", dimension = "cube", size = [1, 1, 6], mips = ["0.25*5 0.75"] },
]
samplers = [{ at = "1,0" }, { at = "1,1", compare = "less" }]
colors = ["0.25 0.75 0.75 1.0", "0.0 1.0 1.0 1.0", "1.0 1.0 0.0 0.0"]
*/
struct Colors { @location(0) sampled: vec4f, @location(1) compared: vec4f, @location(2) gathered: vec4f }

@group(0) @binding(0) var plane: texture_depth_2d;
@group(0) @binding(1) var layers: texture_depth_2d_array;
@group(0) @binding(2) var cube: texture_depth_cube;
@group(1) @binding(0) var nearest: sampler;
@group(1) @binding(1) var less: sampler_comparison;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs() -> Colors {
  return Colors(
    vec4(
      textureSample(plane, nearest, vec2(0.75, 0.25)),
      textureSample(layers, nearest, vec2(0.5), 1),
      textureSample(cube, nearest, vec3(0, 0, -1)),
      textureSampleCompareLevel(plane, less, vec2(0.75), 0.5),
    ),
    vec4(
      textureSampleCompare(plane, less, vec2(0.25), 0.4),
      textureSampleCompare(plane, less, vec2(0.25), 0.4, vec2(0, 1)),
      textureSampleCompare(layers, less, vec2(0.5), 1, 0.5),
      textureSampleCompare(cube, less, vec3(0, 0, -1), 0.5),
    ),
    textureGatherCompare(plane, less, vec2(0.5), 0.4),
  );
}
