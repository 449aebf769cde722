// The host binds an `rgba8unorm` view of a `bgra8unorm` texture, so the code swaps red and blue.
/* run
targets = ["spirv"]
textures = [
  { at = "0,0", format = "rgba8unorm", size = [1], mips = ["0u8 0u8 255u8 0u8"] },
  { at = "0,1", format = "rgba8unorm", size = [1], expect = "0u8 255u8 255u8 0u8" },
]
*/
@group(0) @binding(0) var source: texture_storage_2d<bgra8unorm, read>;
@group(0) @binding(1) var result: texture_storage_2d<bgra8unorm, write>;

@compute @workgroup_size(1)
fn main() {
  let red = textureLoad(source, vec2(0)).r;
  textureStore(result, vec2(0), vec4(red, 1, 0, 0));
}
