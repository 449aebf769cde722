// An index past a fixed-size array, vector or matrix in a buffer is clamped, so the members around
// it keep their values. The shader runs with an index just past the end, one whose byte offset
// wraps around, and a negative one.
/* run
buffers = [
  { at = "0,0", data = "3" },
  { at = "0,1", data = "9*32", expect = "9 9 9 1  9 9 9 9  9 9 2 9  9 9 9 3.0  9 9 9 9  9 9 9 4  9 9 5 9  9*4" },
]
*/
/* run
buffers = [
  { at = "0,0", data = "0x3fffffff" },
  { at = "0,1", data = "9*32", expect = "9 9 9 1  9 9 9 9  9 9 2 9  9 9 9 3.0  9 9 9 9  9 9 9 4  9 9 5 9  9*4" },
]
*/
/* run
buffers = [
  { at = "0,0", data = "-1" },
  { at = "0,1", data = "9*32", expect = "9 _ 9 _  9 9 9 9  _ 9 _ 9  _ 9 9 _  9 9 9 9  _ 9 9 _  _ 9 _ 9  9*4" },
]
*/
struct Guarded {
  before: u32,
  words: array<u32, 3>,
  @align(32) vector: vec3u,
  after_vector: u32,
  matrix: mat2x2f,
  @align(16) @size(16) after_matrix: u32,
  nested: array<array<u32, 2>, 2>,
  atomics: array<atomic<u32>, 3>,
  after: array<u32, 5>,
}

@group(0) @binding(0) var<uniform> i: i32;
@group(0) @binding(1) var<storage, read_write> data: Guarded;

@compute @workgroup_size(1)
fn main() {
  data.words[i] = 1;
  data.vector[i] = 2;
  data.matrix[i][i] = 3;
  let row = &data.nested[i];
  (*row)[i] = 4;
  atomicExchange(&data.atomics[i], 5);
}
