// Packed dot products are expanded, unless the host has the extension.
/* run
targets = ["spirv"]
buffers = [{ at = "0,0", data = "0xff020304 0x02010101" }, { at = "0,1", expect = "7 519" }]
lacks = ["DotProduct", "OpExtension"]
*/
/* run
targets = ["spirv"]
options = { dot_4x8_packed = false }
buffers = [{ at = "0,0", data = "0xff020304 0x02010101" }, { at = "0,1", expect = "7 519" }]
contains = ["OpSDot", "OpUDot", "SPV_KHR_integer_dot_product"]
*/
@group(0) @binding(0) var<storage> bytes: vec2u;
@group(0) @binding(1) var<storage, read_write> result: vec2u;

@compute @workgroup_size(1)
fn main() { result = vec2(u32(dot4I8Packed(bytes.x, bytes.y)), dot4U8Packed(bytes.x, bytes.y)); }
