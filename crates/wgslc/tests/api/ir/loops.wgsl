// A counted loop is proved to end, even when it is written with `loop`. Any other gets a countdown.
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  var i = 0u;
  loop { if i >= n { break; } continuing { i++; } }
  while n != 1 { n *= 3; }
}
