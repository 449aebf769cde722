// The shader model is the lowest that the entry point needs, or the one that is asked for.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
unsupported = ["hlsl-fxc"]
buffers = [{ at = "0,0", data = "1.5h 2.0h", expect = "3.0h" }]
reflection.shader_model = "6.2"
*/
/* run
targets = ["hlsl", "dxil"]
options.shader_model = "6.5"
buffers = [{ at = "0,0", data = "1.5h 2.0h", expect = "3.0h" }]
reflection.shader_model = "6.5"
*/
/* run
targets = ["hlsl", "dxil"]
options.shader_model = "6.1"
error = { status = "unsupported", mentions = ["f16", "6.2", "6.1"] }
*/
/* run
targets = ["hlsl", "dxil"]
options.shader_model = "5.1"
error = { status = "pipeline-error", mentions = ["shader_model", "6.0 to 6.6"] }
*/
/* run
targets = ["hlsl", "dxil"]
entry = "without_f16"
reflection.shader_model = "6.0"
*/
/* run
targets = ["hlsl-fxc"]
entry = "without_f16"
reflection.shader_model = "5.1"
*/
enable f16;

@group(0) @binding(0) var<storage, read_write> halves: vec2h;

@compute @workgroup_size(1)
fn main() { halves.x *= halves.y; }

@compute @workgroup_size(1)
fn without_f16() {}
