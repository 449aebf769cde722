// Group 0 is an argument buffer, and group 1 keeps an ordinary binding.
/* run
targets = ["msl"]
buffers = [{ at = "0,5", data = "1 2 3" }, { at = "0,2", data = "10 20" }, { at = "1,0", expect = "33 2" }]
options = { use_argument_buffers = true, group_to_argument_buffer_info.0.id = 0 }
reflection.bindings = [
  { source = "0,2", slot = { class = "argument", group = 0, binding = 2 } },
  { source = "0,5", slot = { class = "argument", group = 0, binding = 5 } },
  { source = "1,0", slot = { class = "buffer", binding = 1 } },
]
*/

// Groups and bindings are those that `bindings` leaves.
/* run
targets = ["msl"]
buffers = [
  { at = "0,5", data = "0*4 1 2 3", dynamic_offset = 16 },
  { at = "0,2", data = "0 0 10 20", dynamic_offset = 8 },
  { at = "1,0", data = "7 7 0 0", expect = "7 7 33 2", dynamic_offset = 8 },
]
[options]
use_argument_buffers = true
bindings.storage."1,0" = "3,9"
[options.group_to_argument_buffer_info]
0 = { id = 4, dynamic_buffer_id = 5, binding_info_to_offset_index = { 5 = 0, 2 = 3 } }
3 = { id = 6, dynamic_buffer_id = 7, binding_info_to_offset_index = { 9 = 1 } }
*/
/* run
targets = ["msl"]
options.group_to_argument_buffer_info.0.id = 0
lacks = ["[[id("]
*/
/* run
targets = ["msl"]
entry = "textures"
options = { use_argument_buffers = true, group_to_argument_buffer_info.0.id = 3 }
contains = ["image [[id(0)]]", "method [[id(1)]]", "arguments [[buffer(3)]]"]
*/
/* run
targets = ["msl"]
entry = "textures"
options.use_argument_buffers = true
options.group_to_argument_buffer_info.0 = { id = 3, dynamic_buffer_id = 4, binding_info_to_offset_index.1 = 0 }
error = { status = "pipeline-error", mentions = ["binding_info_to_offset_index", "sampler at 0,1"] }
*/
/* run
targets = ["msl"]
options = { use_argument_buffers = true, group_to_argument_buffer_info.0.id = 3, bindings.storage."1,0" = "1,3" }
error = { status = "pipeline-error", mentions = ["argument buffer of group 0", "1,0"] }
*/
/* run
targets = ["msl"]
options = { use_argument_buffers = true, group_to_argument_buffer_info = { 0.id = 3, 1.id = 3 } }
error = { status = "pipeline-error", mentions = ["group 0", "group 1"] }
*/
@group(0) @binding(0) var image: texture_2d<u32>;
@group(0) @binding(1) var method: sampler;
@group(0) @binding(5) var<uniform> small: vec3u;
@group(0) @binding(2) var<storage> large: array<u32>;
@group(1) @binding(0) var<storage, read_write> results: vec2u;

fn sum() -> u32 { return small.z + large[0] + large[5]; }

@compute @workgroup_size(1)
fn main() { results = vec2(sum(), arrayLength(&large)); }

@compute @workgroup_size(1)
fn textures() { results = textureGather(0, image, method, vec2(0)).xy; }
