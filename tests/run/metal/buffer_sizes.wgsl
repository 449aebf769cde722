// Lengths and clamps come from the host's table, wherever it is, and follow pointers into calls.
/* run
targets = ["msl"]
buffers = [{ at = "0,0", data = "0*4 1 2 3 0 4 5 6 0" }, { at = "0,1", data = "9 0 0", expect = "2 3 4" }]
reflection.needs_storage_buffer_sizes = true
*/
/* run
targets = ["msl"]
buffers = [{ at = "0,0", data = "0*4 1 2 3 0 4 5 6 0" }, { at = "0,1", data = "9 0 0", expect = "2 3 4" }]
options.array_length_from_constants = { ubo_binding = 29, bindpoint_to_size_index = { "0,0" = 5, "0,1" = 2, "3,3" = 90 } }
reflection.host_blocks = [{ slot = { binding = 29 }, size = 32, values = [{ source = "0,1", offset = 8 }, { source = "0,0", offset = 20 }] }]
*/
/* run
targets = ["msl"]
buffers = [{ at = "0,0", data = "0*4 1 2 3 0 4 5 6 0" }, { at = "0,1", data = "9 0 0", expect = "2 3 4" }]
options.immediate_binding_point = "0,30"
options.array_length_from_constants = { ubo_binding = 29, buffer_sizes_offset = 12, bindpoint_to_size_index = { "0,0" = 1, "0,1" = 0 } }
reflection.host_blocks = [{ slot = { binding = 30 }, size = 20, values = [{ source = "0,1", offset = 12 }, { source = "0,0", offset = 16 }] }]
*/
/* run
targets = ["msl"]
options.array_length_from_constants.bindpoint_to_size_index."0,1" = 0
error = { status = "pipeline-error", mentions = ["0,0", "bindpoint_to_size_index"] }
*/
/* run
targets = ["msl"]
options.array_length_from_constants.buffer_sizes_offset = 4096
error = { status = "pipeline-error", mentions = ["4096"] }
*/

// A table that is not read is not declared.
/* run
targets = ["msl"]
entry = "first_word"
reflection = { needs_storage_buffer_sizes = false, host_blocks = [] }
*/
struct Points { header: u32, items: array<vec3u> }

@group(0) @binding(0) var<storage> points: Points;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

fn count(items: ptr<storage, array<vec3u>>) -> u32 { return arrayLength(items); }

@compute @workgroup_size(1)
fn main() {
  let clamped = points.items[words[0]].x;
  words[0] = count(&points.items);
  words[1] = arrayLength(&words);
  words[1000] = clamped;
}

@compute @workgroup_size(1)
fn first_word() { words[0] = points.header; }
