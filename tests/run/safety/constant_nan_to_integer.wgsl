// A NaN that the target's compiler can see coming converts to some integer, not to nothing.
/* run
buffers = [{ at = "0,0", data = "9*2", expect = "0..1 0..1" }]
*/
@group(0) @binding(0) var<storage, read_write> out: array<u32, 2>;

@compute @workgroup_size(1)
fn main() {
  let negative = -1.0;
  out[0] = u32(sqrt(negative)) & 1;
  out[1] = u32(i32(pow(negative, 0.5)) & 1);
}
