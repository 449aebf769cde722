// Returns from every kind of construct, in a shader whose invocations must reconverge afterwards.
/* run
buffers = [{ at = "0,0", expect = "10 21 32 43 54 65 76 87" }]
*/
@group(0) @binding(0) var<storage, read_write> results: array<u32, 8>;
var<workgroup> found: array<u32, 8>;

fn search(n: u32) -> u32 {
  if n == 0 { return 10; }
  switch n {
    case 1: { return 20; }
    case 2, 9: { if n > 1 { return 30; } }
    default: {}
  }
  for (var i = 0u; i < 3; i++) {
    if n == 3 && i == 1 { return 40; }
    loop {
      switch n {
        case 4: { if i == 2 { return 50; } }
        case 5: { if i == 0 { break; } return 60; }
        default: {}
      }
      continuing { break if true; }
    }
    if n == 6 && i == 2 { return 70; }
  }
  return 80;
}

fn record(n: u32) {
  for (var i = 0u; i < 100; i++) {
    if i == n { return; }
    found[n]++;
  }
  found[n] = 0xbad;
}

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
  found[i] = search(i);
  record(i);
  workgroupBarrier();
  results[7 - i] = found[7 - i];
}
