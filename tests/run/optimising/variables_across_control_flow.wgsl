// Each way that control leaves a construct carries the variables as they were at that point.
/* run
buffers = [
  { at = "0,0", data = "1" },
  { at = "0,1", expect = "2 1  3012  23  3  5 1 7  1111" },
]
*/
@group(0) @binding(0) var<storage> one: u32;
@group(0) @binding(1) var<storage, read_write> results: array<u32, 9>;
var<private> calls: u32;

fn count_call() -> bool { calls++; return calls < 3; }
fn count_indirectly() -> bool { return count_call(); }
fn add(total: ptr<function, u32>, amount: u32) { if amount > 1000 { return; } *total += amount; }

@compute @workgroup_size(1)
fn main() {
  // The values of a loop change together.
  var a = 1u;
  var b = 2u;
  for (var i = 0u; i < 3 * one; i++) { let old = a; a = b; b = old; }
  results[0] = a;
  results[1] = b;

  // `continuing` sees a variable of the body, and none of a block within it.
  var digits = 0u;
  var round = 0u;
  loop {
    var digit = 3u;
    if round < one {
      var inner = 0.5;
      if one == 1 { inner = 2; continue; }
      digit = u32(inner);
    }
    var later = vec2(true, false);
    digit = select(9, round - 1, later.x);
    continuing {
      digits = digits * 10 + digit;
      round++;
      break if round == 4;
    }
  }
  results[2] = digits;

  // A default among the cases, in a switch that `continue` leaves.
  var sum = 0u;
  for (var i = 0u; i < 4 * one; i++) {
    switch i {
      case 0: { continue; }
      default: { sum += 10; if i == 1 { break; } continue; }
      case 2: { sum++; }
    }
    sum++;
  }
  results[3] = sum;

  // A loop writes a variable only through its condition's callee's callee.
  while one == 1 && count_indirectly() {}
  results[4] = calls;

  // A column and a component that are chosen at run time.
  var grid = mat2x3f(1, 2, 3, 4, 5, 6);
  let middle = grid[one][one];
  grid[one] = grid[one - 1];
  grid[one - 1][one + 1] = 7;
  results[5] = u32(middle);
  results[6] = u32(grid[1].x);
  results[7] = u32(grid[0].z);

  var total = 0u;
  for (var amount = one; amount < 100000; amount *= 10) { add(&total, amount); }
  results[8] = total;
}
