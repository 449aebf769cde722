// An `f16` needs a 16-bit storage feature only in a storage buffer, and by choice between stages.
/* run
targets = ["spirv"]
entry = "fs"
contains = ["StorageInputOutput16"]
*/
/* run
targets = ["spirv"]
entry = "fs"
options = { use_storage_input_output_16 = false }
contains = ["OpFConvert"]
lacks = ["StorageInputOutput16"]
*/
/* run
targets = ["spirv"]
immediates = "1.0h 2.0h 3.0h 4.0h"
buffers = [{ at = "0,0", data = "0.5h 0.25h 0*3" }, { at = "0,1", expect = "3.0 1.0" }]
lacks = ["16BitAccess", "PushConstant16"]
*/
enable f16;

var<immediate> pushed: mat2x2h;
@group(0) @binding(0) var<uniform> scale: vec2h;
@group(0) @binding(1) var<storage, read_write> result: vec2f;

@compute @workgroup_size(1)
fn main() { result = vec2f(pushed[1] * vec2(2 * scale.x, scale.y)); }

@fragment
fn fs(@location(0) color: vec4h) -> @location(0) vec4h { return color; }
