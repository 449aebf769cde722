// A vector made from a load of a buffer can be indexed at a computed lane.
/* run
buffers = [
  { at = "0,0", data = "2 11 12 13 20 21 22 23" },
  { at = "0,1", expect = "21 20 22" },
]
*/
@group(0) @binding(0) var<storage> inputs: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> results: array<u32, 3>;

@compute @workgroup_size(1)
fn main() {
  results[0] = vec4u(inputs[1].y)[inputs[0].x];
  results[1] = inputs[1].zyx[inputs[0].x];
  results[2] = inputs[1].zzzz[inputs[0].x];
}
