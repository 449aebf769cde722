// A buffer that is bound with a dynamic offset gets that offset and its size from tables. The size
// also bounds its indices, and follows a pointer into a function.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.array_length_from_uniform = { ubo_binding = "3,0", bindpoint_to_size_index = { "0,0" = 5 } }
options.array_offset_from_uniform = { ubo_binding = "3,1", bindpoint_to_offset_index = { "0,0" = 1, "0,1" = 6 } }
buffers = [
  { at = "0,0", data = "0*64 7 10 11 12", dynamic_offset = 256 },
  { at = "0,1", data = "0*64 0 0 0 5", dynamic_offset = 256, expect = "0*64 3 7 12 6" },
]
reflection.host_blocks = [
  { slot = { group = 3, binding = 0 }, values = [{ kind = "buffer_size", source = "0,0", offset = 20 }] },
  { slot = { group = 3, binding = 1 }, values = [{ source = "0,0", offset = 4 }, { source = "0,1", offset = 24 }] },
]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.array_length_from_uniform = { buffer_sizes_offset = 8, bindpoint_to_size_index = { "0,0" = 1 } }
options.array_offset_from_uniform = { buffer_offsets_offset = 16, bindpoint_to_offset_index = { "0,0" = 1, "0,1" = 0 } }
buffers = [
  { at = "0,0", data = "0*64 7 10 11 12", dynamic_offset = 256 },
  { at = "0,1", data = "0*64 0 0 0 5", dynamic_offset = 256, expect = "0*64 3 7 12 6" },
]
reflection.host_blocks = [{ values = [{ offset = 12 }, { offset = 16 }, { offset = 20 }] }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.array_length_from_uniform.bindpoint_to_size_index = { "0,0" = 0 }
options.array_offset_from_uniform.bindpoint_to_offset_index = { "0,0" = 0, "0,1" = 1 }
buffers = [
  { at = "0,0", data = "0*64 7 10 11 12", dynamic_offset = 256 },
  { at = "0,1", data = "0*64 0 0 0 5", dynamic_offset = 256, expect = "0*64 3 7 12 6" },
]
*/
// With no size table, the size is what lies past the offset.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.array_offset_from_uniform.bindpoint_to_offset_index = { "0,0" = 0, "0,1" = 1 }
buffers = [
  { at = "0,0", data = "0*64 7 10 11 12", dynamic_offset = 256 },
  { at = "0,1", data = "0*64 0 0 0 5", dynamic_offset = 256, expect = "0*64 3 7 12 6" },
]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.array_length_from_uniform = { ubo_binding = "3,0", buffer_sizes_offset = 8 }
error = { status = "pipeline-error", mentions = ["array_length_from_uniform", "3,0", "offset 8"] }
*/
struct List { head: u32, items: array<u32> }
struct Results { length: u32, head: u32, last: u32, counter: atomic<u32> }

@group(0) @binding(0) var<storage> list: List;
@group(0) @binding(1) var<storage, read_write> results: Results;

fn length_of(items: ptr<storage, array<u32>>) -> u32 { return arrayLength(items); }

@compute @workgroup_size(1)
fn main() {
  results.length = length_of(&list.items);
  results.head = list.head;
  results.last = list.items[list.head];
  atomicAdd(&results.counter, 1u);
}
