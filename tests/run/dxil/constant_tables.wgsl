// An array that nothing writes is a constant table, even if its entries come from a variable.
/* run
targets = ["dxil"]
buffers = [{ at = "0,0", data = "1 0 0", expect = "9 3 1" }]
contains = ["internal constant [6 x i32] [i32 6, i32 7, i32 8, i32 9, i32 0, i32 0]", "x half] ["]
lacks = ["alloca"]
*/
enable f16;

struct Entry { scale: f16, is_odd: bool }

@group(0) @binding(0) var<storage, read_write> words: array<u32, 3>;
var<private> entries = array(Entry(2, false), Entry(3, true));

@compute @workgroup_size(1)
fn main() {
  let one = words[0];
  var eight = 8u;
  var pairs = array(vec2(eight - 2, 7), vec2(eight, 9), vec2u());
  words = array(pairs[one].y, u32(entries[one].scale), u32(entries[one].is_odd));
}
