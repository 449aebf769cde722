// `textureSample` on each kind of texture. Texels are numbered from 1 in the order of memory.
/* run
draw = { colors = ["rgba32float", "rgba32float", "rgba32float"] }
textures = [
  { at = "0,0", format = "r32float", dimension = "1d", size = [4], mips = ["1.0 2.0 3.0 4.0"] },
  { at = "0,1", format = "r32float", size = [2, 2], mips = ["1.0 2.0 3.0 4.0"] },
  { at = "0,2", format = "r32float", dimension = "2d-array", size = [2, 1, 3], mips = ["1.0 2.0 3.0 4.0 5.0 6.0"] },
  { at = "0,3", format = "r32float", dimension = "3d", size = [2, 2, 2], mips = ["1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0"] },
  { at = "0,4", format = "r32float", dimension = "cube", size = [1, 1, 6], mips = ["1.0 2.0 3.0 4.0 5.0 6.0"] },
  { at = "0,5", format = "r32float", dimension = "cube-array", size = [1, 1, 12], mips = ["1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0"] },
]
samplers = [{ at = "1,0" }, { at = "1,1", address = "repeat" }, { at = "1,2", filter = "linear" }]
colors = ["3.0 3.0 4.0 2.5", "1.0 4.0 5.0 6.0", "6.0 7.0 4.0 11.0"]
tolerance = 0.01
*/
struct Colors { @location(0) a: vec4f, @location(1) b: vec4f, @location(2) c: vec4f }

@group(0) @binding(0) var row: texture_1d<f32>;
@group(0) @binding(1) var plane: texture_2d<f32>;
@group(0) @binding(2) var layers: texture_2d_array<f32>;
@group(0) @binding(3) var volume: texture_3d<f32>;
@group(0) @binding(4) var cube: texture_cube<f32>;
@group(0) @binding(5) var cubes: texture_cube_array<f32>;
@group(1) @binding(0) var nearest: sampler;
@group(1) @binding(1) var repeating: sampler;
@group(1) @binding(2) var smoothly: sampler;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

fn through_parameters(t: texture_2d<f32>, s: sampler, uv: vec2f) -> f32 {
  return textureSample(t, s, uv).r;
}

@fragment
fn fs(@builtin(position) p: vec4f) -> Colors {
  let one = i32(2 * p.x);
  return Colors(
    vec4(
      textureSample(row, nearest, 0.6).r,
      through_parameters(plane, nearest, vec2(0.25, 0.75)),
      textureSample(plane, nearest, vec2(0.25), vec2(1, 1)).r,
      through_parameters(plane, smoothly, vec2(0.5)),
    ),
    vec4(
      through_parameters(plane, repeating, vec2(1.25)),
      textureSample(layers, nearest, vec2(0.75), one).r,
      textureSample(layers, nearest, vec2(0.75), 2u, vec2(-1, 0)).r,
      textureSample(layers, nearest, vec2(0.75), 99 * one).r,
    ),
    vec4(
      textureSample(volume, nearest, vec3(0.75, 0.25, 0.75)).r,
      textureSample(volume, nearest, vec3(0.25), vec3(0, 1, 1)).r,
      textureSample(cube, nearest, vec3(0, -1, 0)).r,
      textureSample(cubes, nearest, vec3(0, 0, 1), one).r,
    ),
  );
}
