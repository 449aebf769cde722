// Uniform layouts that rows of 16 bytes cannot express, read at indices known only at run time.
/* run
buffers = [
  { at = "0,0", data = "1 0  2.0 3.0  4.0 5.0  6.0 7.0  8 9 10 11 12  0  13 14 15 16 17 18" },
  { at = "0,1", expect = "4.0 5.0  7.0  2.0 3.0 4.0 5.0 6.0 7.0  0xcdcdcdcd  11 15 16 0xcdcdcdcd 17 18" },
]
*/
struct Narrow { one: u32, columns: mat3x2f, words: array<u32, 5>, pairs: array<vec2u, 3> }
struct Results { column: vec2f, cell: f32, cells: array<f32, 6>, @align(8) word: u32, halves: array<u32, 2>, pair: vec2u }

@group(0) @binding(0) var<uniform> narrow: Narrow;
@group(0) @binding(1) var<storage, read_write> results: Results;

@compute @workgroup_size(1)
fn main() {
  let one = narrow.one;
  results.column = narrow.columns[one];
  results.cell = narrow.columns[one + 1][one];
  let whole = narrow;
  for (var i = 0; i < 6; i++) { results.cells[i] = whole.columns[i / 2][i % 2]; }
  results.word = narrow.words[one + 2];
  results.halves = array(narrow.pairs[one].x, narrow.pairs[one][one]);
  results.pair = narrow.pairs[one + 1];
}
