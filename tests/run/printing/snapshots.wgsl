// A copy of a struct or array keeps its value when a part of the original is assigned.
/* run
buffers = [{ at = "0,0", data = "5 0*7", expect = "5 0 0 0 0 5 5 5" }]
*/
struct Pair { first: u32, second: u32 }

@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
var<private> words: array<u32, 3>;
var<private> pair: Pair;
var<private> saved: Pair;
var<private> other: Pair;
var<private> passed: array<u32, 3>;

fn current() -> Pair { return other; }

fn read_after_write(copy: array<u32, 3>) -> u32 {
  passed[1] = 99;
  return copy[1];
}

fn swap_out(target_pair: ptr<function, Pair>) -> u32 {
  let before = *target_pair;
  target_pair.second = 99;
  return before.second;
}

@compute @workgroup_size(1)
fn main() {
  let old_words = words;
  words[1] = 99;
  out[1] = old_words[1];

  saved = pair;
  pair.second = 99;
  out[2] = saved.second;

  let returned = current();
  other.second = 99;
  out[3] = returned.second;
  out[4] = read_after_write(passed);

  let made = Pair(1, out[0]);
  var local = made;
  var copy = local;
  local.second = 99;
  out[5] = copy.second;

  var pointed = made;
  out[6] = swap_out(&pointed);

  var zeros: Pair;
  let still = zeros;
  zeros.second = 99;
  out[7] = still.second + out[0];
}
