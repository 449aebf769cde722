// One side of a branch may have a barrier while some invocations return from the other.
/* run
buffers = [{ at = "0,0", data = "1 2 0 0", expect = "134 234 0 0" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;

fn append(at: u32, digit: u32) { words[at] = words[at] * 10 + digit; }

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) id: u32, @builtin(workgroup_id) group: vec3u) {
  switch group.x {
    case 1: {
      if id == 0 { return; }
      append(id, 1);
      append(id, 2);
    }
    default: {
      storageBarrier();
      append(id, 3);
      append(id, 4);
    }
  }
}
