// Operands and arguments are evaluated from left to right, each once, whatever C would do.
/* run
buffers = [{ at = "0,0", data = "0*16", expect = "3 7 405 50 7 9 10 1 10 24 6 2 12 3 21 22" }]
*/
/* run
targets = ["hlsl"]
options.hlsl_version = "2018"
buffers = [{ at = "0,0", data = "0*16", expect = "3 7 405 50 7 9 10 1 10 24 6 2 12 3 21 22" }]
*/
@group(0) @binding(0) var<storage, read_write> results: array<i32, 16>;

var<private> counter = 1;
var<private> list = array(1, 2);

fn next() -> i32 {
  counter++;
  return counter;
}

fn bump(local: ptr<function, i32>) -> i32 {
  *local += 1;
  return *local;
}

fn digits(high: i32, low: i32) -> i32 { return high * 100 + low; }

fn read_late(local: ptr<function, i32>, other: i32) -> i32 { return *local + other; }

fn first_before_change(copy: array<i32, 2>) -> i32 {
  list[0] = 22;
  return copy[0] + 20;
}

@compute @workgroup_size(1)
fn main() {
  results[0] = counter + next();
  results[1] = next() + counter + 1;
  results[2] = digits(next(), next());
  results[counter - 2] = (next() - 1) * 10;
  results[next() - 3] += next() - 1;

  // A pointer keeps the index that it was made with.
  var i = 5;
  let fifth = &results[i];
  i++;
  *fifth = next();

  // Both sides of `select` run, and the right side of `||` only if it must.
  results[i] = select(next(), 0, counter == 0);
  results[7] = i32(counter == 10 || next() == 0);
  results[8] = select(0, counter, counter == 0 || digits(next(), counter) == 1111);

  var local = 11;
  results[9] = read_late(&local, bump(&local));
  local = 1;
  results[10] = local + bump(&local) + bump(&local);
  local = 2;
  let before = local;
  local = 12;
  results[11] = before;
  results[12] = local;
  local = 1;
  local += bump(&local);
  results[13] = local;

  results[14] = first_before_change(list);
  results[15] = list[0];
}
