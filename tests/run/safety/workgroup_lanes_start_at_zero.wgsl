// Variables that only ever hold a constant, read at a computed index.
/* run
buffers = [{ at = "0,0", data = "1 9 9 9 9 9", expect = "1 0 0 0 7 0" }]
*/
struct Cell { lanes: vec4u, weight: f32 }

@group(0) @binding(0) var<storage, read_write> results: array<u32, 6>;

var<workgroup> lanes: vec2u;
var<workgroup> transform: mat2x2f;
var<workgroup> cell: Cell;
var<workgroup> sevens: vec3u;
var<workgroup> cells: array<Cell, 2>;

@compute @workgroup_size(1)
fn main() {
  let i = results[0];
  sevens = vec3(7);
  results = array(i, lanes[i], u32(transform[i][i]), cell.lanes[i], sevens[i], u32(cells[i].weight));
}
