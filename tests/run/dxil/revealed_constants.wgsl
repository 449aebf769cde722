// Without guards, inlining reveals constants that the validator refuses wherever they stand.
/* run
targets = ["dxil"]
options = { disable_robustness = true, disable_polyfill_integer_div_mod = true }
buffers = [{ at = "0,0", data = "0 0", expect = "7 0" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 2>;
var<workgroup> table: array<u32, 4>;

fn never_run(zero: u32, large: f32) -> u32 {
  table[9 + zero] = words[0] / zero + words[0] % zero;
  return table[words[0]] + u32(asin(large * large) + log(bitcast<f32>(0x7f800000 + zero)));
}

@compute @workgroup_size(1)
fn main() {
  if words[0] != 0 { words[1] = never_run(0, 1e30); }
  words[0] = 7;
}
