/* run
targets = ["hlsl", "hlsl-fxc"]
buffers = [{ at = "0,0", data = "3.0 -4.0 0.0 1.0", expect = "3.0 4.0 0.0 1.0" }]
contains = ["reflect("]
*/
/* run
targets = ["hlsl", "hlsl-fxc"]
options.polyfill_reflect_vec2_f32 = true
buffers = [{ at = "0,0", data = "3.0 -4.0 0.0 1.0", expect = "3.0 4.0 0.0 1.0" }]
contains = ["-2.0f"]
lacks = [" reflect(", "(reflect("]
*/
@group(0) @binding(0) var<storage, read_write> vectors: array<vec2f, 2>;

@compute @workgroup_size(1)
fn main() { vectors[0] = reflect(vectors[0], vectors[1]); }
