// Each workgroup counts the words of its memory that are not zero, and then fills them all, so the
// driver hands the next workgroup dirty memory. The sizes divide evenly among the invocations for
// one override value, and not for the others.
/* run
constants = { width = 1 }
dispatch = [6, 1, 1]
buffers = [{ at = "0,0", data = "0 0", expect = "0 6" }]
*/
/* run
constants = { width = 4 }
dispatch = [3, 2, 1]
buffers = [{ at = "0,0", data = "0 0", expect = "0 6" }]
*/
/* run
constants = { width = 21 }
dispatch = [1, 2, 3]
buffers = [{ at = "0,0", data = "0 0", expect = "0 6" }]
*/
override width: u32;

struct Mixed { flag: bool, counter: atomic<i32>, matrix: mat3x3f, rows: array<array<vec3u, 3>, 5> }

@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>, 2>;
var<workgroup> scalar: u32;
var<workgroup> words: array<u32, 100>;
var<workgroup> sized_by_override: array<u32, width + 2>;
var<workgroup> atomics: array<atomic<u32>, 7>;
var<workgroup> mixed: array<Mixed, 2>;
var<workgroup> only_in_a_callee: vec2f;

fn dirty_callee() -> u32 {
  let dirt = u32(any(only_in_a_callee != vec2f()));
  only_in_a_callee = vec2(1);
  return dirt;
}

fn dirty_mixed(m: ptr<workgroup, Mixed>) -> u32 {
  var dirt = u32(m.flag) + u32(atomicExchange(&m.counter, 1) != 0);
  m.flag = true;
  for (var i = 0; i < 15; i++) {
    dirt += u32(any(m.rows[i / 3][i % 3] != vec3u()));
    m.rows[i / 3][i % 3] = vec3(1);
  }
  for (var i = 0; i < 3; i++) {
    dirt += u32(any(m.matrix[i] != vec3f()));
    m.matrix[i] = vec3(1);
  }
  return dirt;
}

// One invocation does it all, the last, so the others' share of the zeroing must be done by then.
@compute @workgroup_size(width, 2, 1)
fn main(@builtin(local_invocation_id) id: vec3u) {
  if any(id.xy != vec2(width - 1, 1)) { return; }
  var dirt = u32(scalar != 0) + dirty_callee() + dirty_mixed(&mixed[0]) + dirty_mixed(&mixed[1]);
  scalar = 1;
  for (var i = 0; i < 100; i++) {
    dirt += u32(words[i] != 0);
    words[i] = 1;
  }
  for (var i = 0u; i < width + 2; i++) {
    dirt += u32(sized_by_override[i] != 0);
    sized_by_override[i] = 1;
  }
  for (var i = 0; i < 7; i++) {
    dirt += u32(atomicExchange(&atomics[i], 1) != 0);
  }
  atomicAdd(&counts[0], dirt);
  atomicAdd(&counts[1], 1);
}
