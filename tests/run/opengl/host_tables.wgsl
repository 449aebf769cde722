// ES cannot count levels, and some drivers cannot tell the length of an array.
/* run
targets = ["glsl"]
options.texture_builtins_from_uniform = { ubo_binding = "0,7", ubo_contents = [{ offset = 5, count = 1, binding = "0,0" }] }
options.use_array_length_from_uniform = true
options.array_length_from_uniform = { ubo_binding = "0,8", bindpoint_to_size_index = { "0,0" = 2 } }
buffers = [{ at = "0,0", data = "0 0 0", expect = "2 3 0" }]
textures = [{ at = "0,1", size = [2, 2], format = "r32float", mips = ["0.0*4", "0.0"] }]
lacks = [".length()"]
reflection.host_blocks = [
  { slot = { binding = 7 }, values = [{ kind = "texture_levels", offset = 20 }] },
  { slot = { binding = 8 }, values = [{ kind = "buffer_size", offset = 8 }] },
]
*/
/* run
targets = ["glsl-desktop"]
buffers = [{ at = "0,0", data = "0 0 0", expect = "2 3 0" }]
textures = [{ at = "0,1", size = [2, 2], format = "r32float", mips = ["0.0*4", "0.0"] }]
contains = ["textureQueryLevels", ".length()"]
reflection.host_blocks = []
*/
@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
@group(0) @binding(1) var image: texture_2d<f32>;

@compute @workgroup_size(1)
fn main() {
  counts[0] = textureNumLevels(image);
  counts[1] = arrayLength(&counts);
}
