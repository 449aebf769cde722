// Shift counts wrap at 32, conversions from floats saturate, and signed arithmetic wraps.
/* run
buffers = [
  { at = "0,0", data = "33 2147483647 1.0e20" },
  { at = "0,1", expect = "2 -4  2147483520..2147483647 -2147483648  -256..-1 0  -2147483648 -2 -2147483648 -2147483648  1" },
]
*/
struct Inputs { count: u32, greatest: i32, huge: f32 }

@group(0) @binding(0) var<uniform> in: Inputs;
@group(0) @binding(1) var<storage, read_write> out: array<i32, 11>;

@compute @workgroup_size(1)
fn main() {
  let least = in.greatest + 1;
  out = array(
    1 << in.count, -8 >> in.count,
    i32(in.huge), i32(-in.huge),
    i32(u32(in.huge)), i32(u32(-in.huge)),
    least, in.greatest * 2, -least, abs(least),
    // A compiler that takes overflow to be impossible folds this to false.
    i32(in.greatest + 1 < in.greatest),
  );
}
