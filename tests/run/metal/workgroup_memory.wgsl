// All workgroup variables are one allocation. On request, its bools are held as words.
/* run
targets = ["msl"]
buffers = [{ at = "0,0", expect = "0 1 1 0 1 7" }]
contains = ["bool is_ready;", "Array<bool2, 2> pairs;"]
reflection = { workgroup_allocations = [64], workgroup_size = [2, 1, 1] }
*/
/* run
targets = ["msl"]
options.workarounds.replace_workgroup_bool_with_u32 = true
buffers = [{ at = "0,0", expect = "0 1 1 0 1 7" }]
contains = ["uint is_ready;", "Array<uint2, 2> pairs;", "threadgroup uint& flag"]
reflection.workgroup_allocations = [64]
*/
/* run
targets = ["msl"]
constants.width = 3
buffers = [{ at = "0,0", expect = "0 1 1 0 1 7" }]
contains = ["[[max_total_threads_per_threadgroup(3)]]"]
reflection.workgroup_size = [3, 1, 1]
*/
override width = 2u;

struct State { pairs: array<vec2<bool>, 2>, position: vec3u, count: u32, is_set: bool }

@group(0) @binding(0) var<storage, read_write> results: array<u32, 6>;
var<workgroup> state: State;
var<workgroup> is_ready: bool;

fn raise(flag: ptr<workgroup, bool>) { *flag = true; }

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) i: u32) {
  if i == 1 {
    state = State(array(vec2(false, true), vec2(false)), vec3(1), 7, false);
    state.pairs[i].x = true;
    raise(&is_ready);
  }
  if workgroupUniformLoad(&is_ready) && i == 0 {
    let copy = state;
    let bits = vec4u(vec4(copy.pairs[0], copy.pairs[1]));
    results = array(bits.x, bits.y, bits.z, bits.w, u32(!copy.is_set), copy.count);
  }
}
