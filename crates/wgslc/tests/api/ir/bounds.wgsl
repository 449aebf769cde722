// The first index is under a test and the second is not. The array's length is known only at run time.
var<private> sums: array<u32, 8>;
@group(0) @binding(0) var<storage> data: array<u32>;
@compute @workgroup_size(1) fn main() {
  let i = data[0];
  if i < 8 { sums[i] += 1; }
  sums[i] = data[i];
}
