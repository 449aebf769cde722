// A pair of words is compared as one number, the second word being the high one.
/* run
targets = ["hlsl", "dxil"]
buffers = [{ at = "0,0", data = "9 1  9 1", expect = "3 2  9 1" }]
reflection = { shader_model = "6.6" }
*/
enable atomic_vec2u_min_max;

@group(0) @binding(0) var<storage, read_write> pairs: array<atomic<vec2u>, 2>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32) {
  atomicStoreMax(&pairs[0], vec2(i, 2));
  atomicStoreMin(&pairs[1], vec2(i, 2));
}
