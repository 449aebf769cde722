// A vector of three leaves the word after it alone, whether that is a member or padding, and
// however it is reached.
/* run
buffers = [
  { at = "0,0", data = "1 2 3" },
  { at = "0,1", data = "9*16", expect = "2 3 4 9  10 3 4 9  1 2 3 9  9 5 9 9" },
  { at = "0,2", data = "0 0 0", expect = "4 6 8" },
]
*/
struct Tight { v: vec3u, after: u32 }
struct Data { tight: Tight, loose: vec3u, items: array<vec3u, 2> }

@group(0) @binding(0) var<storage> given: vec3u;
@group(0) @binding(1) var<storage, read_write> data: Data;
@group(0) @binding(2) var<storage, read_write> whole: vec3u;

fn set_stored(v: ptr<storage, vec3u, read_write>) { *v = given + 1; }
fn increase(v: ptr<function, vec3u>) { *v += 1; }

@compute @workgroup_size(1)
fn main() {
  set_stored(&data.tight.v);
  set_stored(&data.loose);
  data.loose.x *= 5;
  data.items[0] = given;
  data.items[1][given.x] = 5;
  var own = Tight(given, 0);
  var plain = given;
  increase(&own.v);
  increase(&plain);
  whole = own.v + plain + own.after;
}
