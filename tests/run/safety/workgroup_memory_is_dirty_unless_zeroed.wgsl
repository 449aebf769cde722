// The control for the test of zeroing: without it, the driver does hand over dirty memory.
/* run
targets = ["spirv", "hlsl", "hlsl-fxc", "dxil"]
options = { disable_workgroup_init = true }
dispatch = [6, 1, 1]
buffers = [{ at = "0,0", data = "0", expect = "1..6" }]
*/
/* run
dispatch = [6, 1, 1]
buffers = [{ at = "0,0", data = "0", expect = "0" }]
*/
@group(0) @binding(0) var<storage, read_write> dirty_workgroups: atomic<u32>;
var<workgroup> word: atomic<u32>;

@compute @workgroup_size(1)
fn main() { atomicAdd(&dirty_workgroups, u32(atomicExchange(&word, 1) != 0)); }
