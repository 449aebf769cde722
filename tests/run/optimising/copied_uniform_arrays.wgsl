// A local copy of a uniform array has none of its padding, and is indexed by its own layout.
/* run
buffers = [
  { at = "0,0", data = "0 1 2 3  4 5 6 7  8 9 10 11  12 13 14 15  16 17 18 19" },
  { at = "0,1", data = "3", expect = "13" },
]
*/
@group(0) @binding(0) var<uniform> points: array<vec3u, 5>;
@group(0) @binding(1) var<storage, read_write> word: u32;

@compute @workgroup_size(1)
fn main() {
  let copy = points;
  word = copy[word].y;
}
