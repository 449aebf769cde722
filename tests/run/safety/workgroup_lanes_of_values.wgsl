// A vector that is loaded and then indexed starts at zero, whatever the last workgroup left in it.
/* run
dispatch = [64, 1, 1]
buffers = [{ at = "0,0", data = "1 0 0 0", expect = "1 0 0 0" }]
*/
struct Cell { lanes: vec4u, weight: f32 }
struct Results { index: u32, seen: array<atomic<u32>, 3> }

@group(0) @binding(0) var<storage, read_write> results: Results;

var<workgroup> lanes: vec2u;
var<workgroup> transform: mat2x2f;
var<workgroup> cell: Cell;

@compute @workgroup_size(1)
fn main() {
  let i = results.index;
  atomicOr(&results.seen[0], vec2u(lanes)[i]);
  atomicOr(&results.seen[1], u32(mat2x2f(transform)[i][i]));
  atomicOr(&results.seen[2], Cell(cell.lanes, 0).lanes[i]);
  workgroupBarrier();
  lanes.y = i;
  transform[1].y = f32(i);
  cell.lanes.y = i;
  workgroupBarrier();
}
