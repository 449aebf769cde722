// A store to a computed lane outlasts the store to the whole that comes before it, each time.
/* run
buffers = [{ at = "0,0", data = "1 7" }, { at = "0,1", expect = "0 0 0 7" }]
*/
@group(0) @binding(0) var<storage> lanes_and_values: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> pairs: array<vec2u, 2>;

fn refill(zero: i32) {
  pairs = array<vec2u, 2>();
  pairs[zero ^ 1][lanes_and_values[zero][zero]] = lanes_and_values[zero][1 - zero];
}

@compute @workgroup_size(1)
fn main() {
  refill(0);
  refill(0);
  refill(0);
}
