// `continue` reaches the continuing block from any depth, and `break` does not.
/* run
buffers = [{ at = "0,0", data = "0*7", expect = "0 246 1306 37 20403 3 15" }]
*/
@group(0) @binding(0) var<storage, read_write> results: array<u32, 7>;

// The continuing block sees a declaration of the body.
fn sees_body(zero: u32) -> u32 {
  var digits = 0u;
  var i = zero;
  loop {
    i++;
    let doubled = i * 2;
    if i == 2 { continue; }
    if i == 4 { break; }
    continuing { digits = digits * 10 + doubled; }
  }
  return digits;
}

fn nested_switches(zero: u32) -> u32 {
  var sum = 0u;
  var i = zero;
  loop {
    switch i {
      case 0 { continue; }
      case 1, 2 {
        switch i {
          case 1 { continue; }
          default { sum += 100; }
        }
        sum += 200;
      }
      default { break; }
    }
    sum += 500;
    continuing {
      sum += i;
      i++;
      break if i == 4;
    }
  }
  return sum;
}

fn only_default(zero: u32) -> u32 {
  var sum = 0u;
  for (var i = zero; i < 4; i++) {
    switch i {
      default {
        if i == 1 { continue; }
        if i == 2 { break; }
        sum += 2;
      }
    }
    sum += 11;
  }
  return sum;
}

fn loop_in_continuing(zero: u32) -> u32 {
  var sum = 0u;
  var i = zero;
  loop {
    if i == 1 { continue; }
    sum += 10000;
    continuing {
      for (var j = zero; j < 3; j++) {
        if j > i { continue; }
        sum += select(1u, 100u, j != i || i == 2) + u32(j == 2);
      }
      i++;
      break if i == 3;
    }
  }
  return sum;
}

fn take(left: ptr<function, u32>) -> bool {
  *left -= 1;
  return *left != 0;
}

@compute @workgroup_size(1)
fn main() {
  let zero = results[0];
  results[1] = sees_body(zero);
  results[2] = nested_switches(zero);
  results[3] = only_default(zero);
  results[4] = loop_in_continuing(zero);

  // The condition needs statements of its own.
  var left = 4 + zero;
  while left > 0 && array(take(&left), false)[zero] { results[5]++; }

  // The counter outlives its loop.
  var i = zero;
  for (; i < 15; i++) {}
  results[6] = i;
}
