// Each option leaves one kind of check to the driver, and keeps the others.
/* run
targets = ["spirv"]
contains = ["OpArrayLength", "OpImageQuerySizeLod", "OpImageQueryLevels"]
*/
/* run
targets = ["spirv"]
options = { disable_image_robustness = true }
contains = ["OpArrayLength"]
lacks = ["ImageQuery"]
*/
/* run
targets = ["spirv"]
options = { disable_runtime_sized_array_index_clamping = true }
contains = ["OpImageQuerySizeLod"]
lacks = ["OpArrayLength"]
*/
/* run
targets = ["spirv"]
options = { disable_runtime_sized_array_index_clamping = true, disable_image_robustness = true }
buffers = [{ at = "0,0", data = "1 0 0 0", expect = "1 0 0 6" }]
textures = [{ at = "0,1", format = "r32uint", size = [2, 2], mips = ["0 0 0 6"] }]
contains = ["UMin"]
*/
@group(0) @binding(0) var<storage, read_write> rows: array<array<u32, 2>>;
@group(0) @binding(1) var image: texture_2d<u32>;

@compute @workgroup_size(1)
fn main() {
  let i = rows[0][0];
  rows[i][i + 7] = textureLoad(image, vec2(i), i - 1).x;
}
