// A load is not taken from an earlier one across a store, a loop or a branch that it did not run in.
/* run
buffers = [{ at = "0,0", data = "1 0 0 0 0 0", expect = "1 5 0 3 6 2" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 6>;

@compute @workgroup_size(1)
fn main() {
  let one = words[0];
  let before = words[1];
  words[one] = 5;
  words[2] = before;

  var local: array<u32, 8>;
  let first = local[one];
  for (var i = 0u; i < 3; i++) { local[1] = local[one] + 1; }
  words[3] = local[one] + first;

  if one == 0 { words[5] = words[1] * one + 1; }
  words[4] = words[1] * one + 1;

  let snapshot = local;
  local[one] = 0xbad;
  words[5] = snapshot[one] - 1;
}
