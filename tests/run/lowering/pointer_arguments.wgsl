// A pointer keeps the index that it was formed with, through any number of calls, in any space.
/* run
buffers = [
  { at = "0,0", data = "1 0 0 0   2 0 0 0" },
  { at = "0,1", data = "0*6", expect = "0 0 0 5   6 7" },
  { at = "0,2", expect = "3 2 0 4 2" },
]
*/
struct Pair { cells: array<u32, 2> }

@group(0) @binding(0) var<uniform> numbers: array<vec4u, 2>;
@group(0) @binding(1) var<storage, read_write> stored: array<Pair>;
@group(0) @binding(2) var<storage, read_write> results: array<u32, 5>;
var<private> hidden: array<Pair, 2>;
var<workgroup> near: array<Pair, 2>;
var<private> cursor: i32;

fn set_local(p: ptr<function, u32>, value: u32) { *p = value; }
fn set_local_cell(p: ptr<function, Pair>, i: u32, value: u32) { set_local(&p.cells[i], value); }
fn set_private(p: ptr<private, u32>, value: u32) { cursor--; *p = value; }
fn set_near(p: ptr<workgroup, Pair>, value: u32) { p.cells[1] = value; }
fn set_stored(p: ptr<storage, u32, read_write>, value: u32) { *p = value; }
fn set_stored_cell(p: ptr<storage, Pair, read_write>, i: i32, value: u32) { set_stored(&p.cells[i], value); }
fn last(p: ptr<storage, array<Pair>, read_write>) -> u32 { return arrayLength(p) - 1; }
fn first_lane(p: ptr<uniform, vec4u>) -> u32 { return p.x; }

@compute @workgroup_size(1)
fn main() {
  var i = first_lane(&numbers[0]);
  var local: array<Pair, 2>;
  let pair = &local[i];
  i--;
  set_local_cell(pair, i, 3);
  cursor = i32(i) + 1;
  set_private(&hidden[cursor].cells[cursor], 2);
  set_near(&near[i + 1], 4);
  set_stored_cell(&stored[i + 1], 1, 5);
  set_stored_cell(&stored[last(&stored)], cursor, 6);
  set_stored(&stored[2].cells[1], 7);
  results = array(local[1].cells[0], hidden[1].cells[1], hidden[0].cells[0], near[1].cells[1], first_lane(&numbers[i + 1]));
}
