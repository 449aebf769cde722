// A loop of constant length sums the integers of a table, or keeps the last, wherever the table is kept.
/* run
buffers = [
  { at = "0,0", data = "2 0 0 0 0 0 0 0 0 0", expect = "2 90 90 90 90 90 60 3 1 4" },
  { at = "0,2", data = "0", expect = "9" },
  { at = "0,1", data = "1 1 1 1 1 1 1 1 1", expect = "14343991 729 729 729 729 729 729 729 729" },
]
*/
@group(0) @binding(0) var<storage, read_write> sums: array<i32, 10>;
@group(0) @binding(1) var<storage, read_write> work: array<i32, 9>;
@group(0) @binding(2) var<storage, read_write> passes: atomic<u32>;

struct Tap { weight: i32, offset: vec2i }
const weights = array(1i, 2, 3, 4, 5, 6, 7, 8, 9);
const taps = array(
  Tap(1, vec2(0, 1)), Tap(2, vec2(0, 1)), Tap(3, vec2(0, 1)), Tap(1, vec2(0, 1)), Tap(2, vec2(0, 1)),
  Tap(3, vec2(0, 1)), Tap(1, vec2(0, 1)), Tap(2, vec2(0, 2)), Tap(3, vec2(0, 3)));
const flags = array(false, false, true, false, false, false, false, false, false);
var<private> rows = array(vec4i(1, 2, 3, 4), vec4i(2, 3, 4, 5), vec4i(6), vec4i(7));
var<private> kept = weights;

fn weight(i: i32) -> i32 { return weights[i]; }

fn total(table: array<i32, 9>) -> i32 {
  var sum = 0;
  for (var i = 0; i < 9; i++) { sum += table[i]; work[i] *= 3; }
  return sum;
}

// Enough that DXC does not unroll the loop first.
fn busy() { work[0] = work[0] * 3 - i32(atomicAdd(&passes, 1)); }

@compute @workgroup_size(1)
fn main() {
  var copy = weights;
  var sum: array<i32, 5>;
  for (var i = 0; i < 9; i++) { sum[0] += weights[i]; work[i] *= 3; }
  for (var i = 0; i < 9; i++) { sum[1] += kept[i]; work[i] *= 3; }
  for (var i = 0; i < 9; i++) { sum[2] += copy[i]; work[i] *= 3; }
  for (var i = 0; i < 9; i++) { sum[3] += weight(i); work[i] *= 3; }
  for (var i = 0; i < 9; i++) { var tap = taps[i]; sum[4] += tap.weight + tap.offset.y; work[i] *= 3; }
  sums[1] = sums[0] * sum[0];
  sums[2] = sums[0] * sum[1];
  sums[3] = sums[0] * sum[2];
  sums[4] = sums[0] * sum[3];
  sums[5] = sums[0] * total(weights);
  sums[6] = sums[0] * sum[4];

  var last = 0;
  var flag = false;
  var lane = 0;
  for (var i = 0; i < 3; i++) { last = weights[i]; busy(); }
  for (var i = 0; i < 3; i++) { flag = flags[i]; busy(); }
  for (var i = 0; i < 3; i++) { lane = rows[1][i]; busy(); }
  sums[7] = last;
  sums[8] = i32(flag);
  sums[9] = lane;
}
