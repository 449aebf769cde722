// A whole array that is too long to unroll moves between every kind of memory.
/* run
buffers = [
  { at = "0,0", data = "1 2*298 3" },
  { at = "0,1", expect = "7 2*297 9 3" },
]
*/
alias Long = array<array<u32, 100>, 3>;

@group(0) @binding(0) var<uniform> source: Long;
@group(0) @binding(1) var<storage, read_write> result: Long;
var<private> kept: Long;
var<workgroup> shared_copy: Long;

fn marked(words: Long, at: u32) -> Long {
  if at == 0 { return Long(); }
  var copy = words;
  copy[2][97 + at] = 9;
  return copy;
}

@compute @workgroup_size(1)
fn main() {
  kept = source;
  let before = kept;
  kept[1][0] = 0xbad;
  shared_copy = marked(before, source[0][0]);
  shared_copy[0][0] = 7;
  result = shared_copy;
}
