// Stores at computed indices into vectors, matrices, and arrays within structs.
/* run
buffers = [{ at = "0,0", data = "1 0*9", expect = "1 2 3 4 5 6 7 8 9 0" }]
*/
struct Inner { lanes: vec3i, items: array<i32, 2> }
struct Outer { inners: array<Inner, 2>, transform: mat2x2f }

@group(0) @binding(0) var<storage, read_write> results: array<i32, 10>;

var<private> outer: Outer;

fn assign(place: ptr<private, i32>, value: i32) { *place = value; }

fn assign_item(inner: ptr<function, Inner>, i: i32, value: i32) { inner.items[i] = value; }

@compute @workgroup_size(1)
fn main() {
  let i = results[0];
  outer.inners[i].lanes[i] = 2;
  outer.inners[i].items[i] = 3;
  outer.transform[i] = vec2(4);
  outer.transform[i][i] = 5;
  assign(&outer.inners[i].items[i - 1], 6);
  var inners: array<Inner, 2>;
  inners[i].items[i] = 7;
  inners[i].lanes[i] = 8;
  assign_item(&inners[i], i - 1, 9);
  results = array(
    i, outer.inners[1].lanes.y, outer.inners[1].items[1],
    i32(outer.transform[1].x), i32(outer.transform[1].y), outer.inners[1].items[0],
    inners[1].items[1], inners[1].lanes.y, inners[1].items[0],
    outer.inners[0].items[1] + i32(outer.transform[0].y) + inners[1].lanes.x,
  );
}
