// In a workgroup of any shape, each subgroup has an id of its own below `num_subgroups`.
/* run
targets = ["spirv", "hlsl", "dxil"]
entry = "line"
buffers = [{ at = "0,0", data = "0 0", expect = "32 32" }]
*/
/* run
targets = ["spirv", "hlsl", "dxil"]
entry = "square"
buffers = [{ at = "0,0", data = "0 0", expect = "32 32" }]
*/
enable subgroups;

@group(0) @binding(0) var<storage, read_write> agreeing: array<atomic<u32>, 2>;
var<workgroup> members: array<atomic<u32>, 32>;

fn check(id: u32, count: u32) {
  atomicAdd(&members[id], 1);
  let size = subgroupAdd(1u);
  workgroupBarrier();
  atomicAdd(&agreeing[0], u32(atomicLoad(&members[id]) == size));
  atomicAdd(&agreeing[1], u32(id < count && count * size == 32));
}

@compute @workgroup_size(32)
fn line(@builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32) { check(id, count); }

@compute @workgroup_size(8, 4)
fn square(@builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32) { check(id, count); }
