// Computed indices into constants, parameters and results, each with the value of its own pass.
/* run
buffers = [{ at = "0,0", data = "1" }, { at = "0,1", expect = "4 6 11 21 8" }]
*/
const table = array(array(1u, 2), array(3u, 4));

@group(0) @binding(0) var<storage> one: u32;
@group(0) @binding(1) var<storage, read_write> results: array<u32, 5>;

fn pick(rows: array<vec2u, 2>, i: u32) -> u32 { return rows[i][i - 1]; }

@compute @workgroup_size(1)
fn main() {
  results[0] = table[one][one];
  results[1] = pick(array(vec2(0, one), vec2(6, 7)), one);
  for (var i = 1u; i < 3; i++) {
    let fresh = array(array(i, 0), array(10 * i + 1, 0));
    results[i + 1] = fresh[one][one - 1];
  }
  results[4] = u32(mat2x2(0, 0, 0, 8 * f32(one))[one][one]);
}
