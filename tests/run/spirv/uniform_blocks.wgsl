// A uniform buffer keeps its type where std140 can express it.
/* run
targets = ["spirv"]
buffers = [
  { at = "0,0", data = "1.0 2.0 3.0 4.0" },
  { at = "0,1", data = "10.0 20.0 30.0 40.0" },
  { at = "0,2", expect = "32.0" },
]
contains = ['OpMemberName %Fits 0 "color"']
lacks = ["MatrixStride 8"]
*/
/* run
targets = ["spirv"]
options = { use_uniform_buffers = false }
buffers = [
  { at = "0,0", data = "1.0 2.0 3.0 4.0" },
  { at = "0,1", data = "10.0 20.0 30.0 40.0" },
  { at = "0,2", expect = "32.0" },
]
lacks = ["%Fits"]
*/
struct Fits { color: vec4f }

@group(0) @binding(0) var<uniform> fits: Fits;
@group(0) @binding(1) var<uniform> narrow: mat2x2f;
@group(0) @binding(2) var<storage, read_write> result: f32;

@compute @workgroup_size(1)
fn main() { result = fits.color.y + narrow[1].x; }
