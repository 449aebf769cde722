// A workgroup vector is zeroed for each workgroup, though a lane is stored at a computed index.
/* run
dispatch = [64, 1, 1]
buffers = [{ at = "0,0", data = "0", expect = "0" }]
*/
struct Pair { flags: vec3<bool>, counts: vec2i }

@group(0) @binding(0) var<storage, read_write> wrong: atomic<u32>;
var<workgroup> lanes: vec4u;
var<workgroup> pair: Pair;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3u) {
  lanes[group.x % 4] = 5;
  pair.flags[group.x % 3] = true;
  pair.counts[group.x % 2] = 7;
  workgroupBarrier();
  let sum = dot(lanes, vec4(1)) + dot(vec3u(pair.flags), vec3(1)) + u32(pair.counts.x + pair.counts.y);
  atomicAdd(&wrong, u32(sum != 13));
}
