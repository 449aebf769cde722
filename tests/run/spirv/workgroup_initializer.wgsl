// The driver zeroes workgroup memory, so the code has no stores or barrier for it.
/* run
targets = ["spirv"]
options = { use_zero_initialize_workgroup_memory = true }
dispatch = [4, 1, 1]
buffers = [{ at = "0,0", expect = "0*4" }]
lacks = ["OpControlBarrier", "LocalInvocationIndex"]
*/
/* run
targets = ["spirv"]
options = { use_zero_initialize_workgroup_memory = true, disable_workgroup_init = true }
lacks = ["OpConstantNull"]
*/
struct Memory { words: array<u32, 64>, count: atomic<u32> }

@group(0) @binding(0) var<storage, read_write> seen: array<u32, 4>;
var<workgroup> memory: Memory;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
  seen[id.x] = memory.words[63] + atomicAdd(&memory.count, 5);
  memory.words[63] = 9;
}
