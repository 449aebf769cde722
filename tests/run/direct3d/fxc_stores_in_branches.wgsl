// Stores that both sides of an `if` make stay before the loads that follow them.
/* run
buffers = [{ at = "0,0", data = "1 4 3 2 0 0 4", expect = "1 4 312 278 5 5 412" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 7>;

fn append(at: u32, digit: u32) { words[at] = words[at] * 10 + digit; }

fn append_and_return(one: u32) -> u32 {
  if one == 1 { append(6, 1); append(6, 2); } else { append(6, 3); append(6, 4); return 0; }
  return 0;
}

@compute @workgroup_size(1)
fn main() {
  let one = words[0];
  let four = words[1];
  if one == 1 { append(one + 1, 1); append(one + 1, 2); } else { append(one + 1, 3); append(one + 1, 4); }
  if one == 0 { append(3, 5); append(3, 6); } else { append(3, 7); append(3, 8); }
  if one == 1 { words[4] = 5; words[5] = words[four]; } else { words[4] = 6; words[5] = words[four - 1]; }
  _ = append_and_return(one);
}
