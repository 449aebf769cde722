// Stores to a vector and then to its lanes land in the order that they were made.
/* run
buffers = [{ at = "0,0", data = "0 0 0 0 0 0 0 0 0 0 0 0", expect = "9 1 7 1 6 2 8 2 9 7 8 5" }]
*/
@group(0) @binding(0) var<storage, read_write> vectors: array<vec4u, 3>;
var<workgroup> staged: vec4u;

fn fill() { vectors[1] = vec4u(2); }

@compute @workgroup_size(1)
fn main() {
  vectors[0] = vec4u(1);
  vectors[0].z = 7;
  vectors[0].x = 9;
  fill();
  vectors[1].z = 8;
  vectors[1].x = 6;

  staged = vec4u(6, 7, 3, 5);
  staged.z = 8;
  staged.x = 9;
  for (var i = 0; i < 4; i++) { vectors[2][i] = staged[i]; }
}
