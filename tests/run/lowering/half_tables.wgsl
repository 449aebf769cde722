// Constant and private arrays of `f16` keep their values when the index is computed.
/* run
unsupported = ["hlsl-fxc"]
buffers = [
  { at = "0,0", data = "4" },
  { at = "0,1", expect = "0.0 -2.5 9.0" },
]
*/
enable f16;

@group(0) @binding(0) var<storage> index: u32;
@group(0) @binding(1) var<storage, read_write> result: array<f32, 3>;

const table = array(1.0h, 2.0h, 1.0h, 7.0h, 0.0h, -2.5h);
var<private> kept = array(3.0h, 4.0h, 5.0h, 6.0h, 9.0h, 8.0h);

@compute @workgroup_size(1)
fn main() {
  kept[index + 1] = table[index + 1];
  result = array(f32(table[index]), f32(kept[5]), f32(kept[index]));
}
