// A loop of constant length sums the integers of a table, wherever the table is kept.
/* run
buffers = [
  { at = "0,0", data = "2 0 0 0 0 0 0", expect = "2 90 90 90 90 90 60" },
  { at = "0,1", data = "1 1 1 1 1 1 1 1 1", expect = "729 729 729 729 729 729 729 729 729" },
]
*/
@group(0) @binding(0) var<storage, read_write> sums: array<i32, 7>;
@group(0) @binding(1) var<storage, read_write> work: array<i32, 9>;

struct Tap { weight: i32, offset: vec2i }
const weights = array(1i, 2, 3, 4, 5, 6, 7, 8, 9);
const taps = array(
  Tap(1, vec2(0, 1)), Tap(2, vec2(0, 1)), Tap(3, vec2(0, 1)), Tap(1, vec2(0, 1)), Tap(2, vec2(0, 1)),
  Tap(3, vec2(0, 1)), Tap(1, vec2(0, 1)), Tap(2, vec2(0, 2)), Tap(3, vec2(0, 3)));
var<private> kept = weights;

fn weight(i: i32) -> i32 { return weights[i]; }

fn total(table: array<i32, 9>) -> i32 {
  var sum = 0;
  for (var i = 0; i < 9; i++) { sum += table[i]; work[i] *= 3; }
  return sum;
}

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
}
