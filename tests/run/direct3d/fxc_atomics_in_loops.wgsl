// A loop's last atomic runs, though only the next pass reads what it did.
/* run
buffers = [{ at = "0,0", data = "4 0 0 0", expect = "1 6 11 16" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;
var<workgroup> total: atomic<u32>;

fn raise() { atomicAdd(&total, 5); }

@compute @workgroup_size(1)
fn main() {
  let passes = words[0];
  atomicAdd(&total, 1);
  for (var i = 0u; i < passes; i++) {
    words[i] = atomicLoad(&total);
    raise();
  }
}
