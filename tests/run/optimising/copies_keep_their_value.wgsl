// A copy of an array or struct does not see what is written to its source afterwards.
/* run
buffers = [{ at = "0,0", expect = "2 2 4 0 6 8 1  10 11 12" }]
*/
struct Pair { low: u32, high: u32 }
struct Nested { pair: Pair, words: array<u32, 2> }

@group(0) @binding(0) var<storage, read_write> results: array<u32, 10>;
var<private> zeros: Nested;
var<private> table = array(5u, 6, 7);
var<workgroup> shared_pair: Pair;

fn after_overwriting(old: array<u32, 3>) -> u32 { table[1] = 99; return old[1]; }
fn take(p: ptr<function, Pair>) -> Pair { let old = *p; p.high = 99; return old; }

@compute @workgroup_size(1)
fn main() {
  var words = array(1u, 2, 3);
  let as_let = words;
  var as_var = words;
  words[1] = 99;
  results[0] = as_let[1];
  results[1] = as_var[1];

  var pair = Pair(3, 4);
  let old_pair = pair;
  pair.high = 99;
  results[2] = old_pair.high;

  let nested = zeros;
  zeros.pair.low = 99;
  zeros.words[1] = 99;
  results[3] = nested.pair.low + nested.words[1];

  results[4] = after_overwriting(table);

  var taken = Pair(7, 8);
  results[5] = take(&taken).high;

  shared_pair.low = 1;
  let old_shared = shared_pair;
  shared_pair.low = 99;
  results[6] = old_shared.low;

  var counted = Pair(0, 0);
  for (var i = 0u; i < 3; i++) {
    let previous = counted;
    counted.low++;
    results[7 + i] = 10 + previous.low;
  }
}
