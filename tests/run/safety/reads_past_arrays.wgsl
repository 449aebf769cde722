// A read past the end gives the last element, and never a neighbour or the bytes around a binding.
/* run
buffers = [
  { at = "0,0", data = "2" },
  { at = "0,1", data = "1*4 2*4 99*4" },
  { at = "0,2", data = "3 4" },
  { at = "0,3", expect = "2 4 6 8 10 14" },
]
*/
/* run
buffers = [
  { at = "0,0", data = "0x80000000" },
  { at = "0,1", data = "1*4 2*4 99*4" },
  { at = "0,2", data = "3 4" },
  { at = "0,3", expect = "2 4 6 8 10 14" },
]
*/
struct Table { rows: array<vec4u, 2>, secret: vec4u }

@group(0) @binding(0) var<uniform> i: u32;
@group(0) @binding(1) var<uniform> table: Table;
@group(0) @binding(2) var<storage> words: array<u32>;
@group(0) @binding(3) var<storage, read_write> out: array<u32, 6>;
const constants = array(5u, 6u);

@compute @workgroup_size(1)
fn main() {
  let value = array(7, words[1] * 2);
  let vector = vec2(9, words[1] + 6);
  let matrix = mat2x2(11, 12, 13, f32(words[1] + 10));
  out = array(table.rows[i].x, words[i], constants[i], value[i], vector[i], u32(matrix[i][i]));
}
