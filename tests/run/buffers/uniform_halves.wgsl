// An f16 in a uniform buffer may be either half of any word of a row.
/* run
unsupported = ["hlsl-fxc"]
targets = ["spirv", "hlsl", "hlsl-fxc", "msl", "dxil"]
buffers = [
  { at = "0,0", data = "1  1.0h 2.0h 3.0h 4.0h 5.0h 6.0h  7.0h 8.0h 9.0h 0.0h 10.0h 11.0h 12.0h 0.0h" },
  { at = "0,1", expect = "1.0 2.0 3.0 4.0 5.0 6.0 10.0 11.0 12.0 9.0" },
]
*/
enable f16;

struct Halves { one: u32, scalars: array<f16, 6>, columns: mat2x3h }

@group(0) @binding(0) var<uniform> halves: Halves;
@group(0) @binding(1) var<storage, read_write> results: array<f32, 10>;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0u; i < 6 * halves.one; i++) { results[i] = f32(halves.scalars[i]); }
  let column = vec3f(halves.columns[halves.one]);
  results[6] = column.x;
  results[7] = column.y;
  results[8] = column.z;
  results[9] = f32(halves.columns[0][halves.one + 1]);
}
