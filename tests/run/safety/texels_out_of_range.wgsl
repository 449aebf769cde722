// A load outside a texture gives one of its texels or zero. A store outside it changes at most
// the nearest texel.
/* run
buffers = [{ at = "0,0", data = "1000" }, { at = "0,1", expect = "1*5" }]
textures = [
  { at = "1,0", format = "r32uint", size = [2, 2], mips = ["7*4", "7"] },
  { at = "1,1", format = "r32uint", dimension = "2d-array", size = [1, 1, 2], mips = ["7 7"] },
  { at = "1,2", format = "r32uint", size = [2, 2], mips = ["7*4"], expect = "7 7 7 _" },
]
*/
/* run
buffers = [{ at = "0,0", data = "-100000000" }, { at = "0,1", expect = "1*5" }]
textures = [
  { at = "1,0", format = "r32uint", size = [2, 2], mips = ["7*4", "7"] },
  { at = "1,1", format = "r32uint", dimension = "2d-array", size = [1, 1, 2], mips = ["7 7"] },
  { at = "1,2", format = "r32uint", size = [2, 2], mips = ["7*4"], expect = "_ 7 7 _" },
]
*/
@group(0) @binding(0) var<uniform> i: i32;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 5>;
@group(1) @binding(0) var plane: texture_2d<u32>;
@group(1) @binding(1) var layers: texture_2d_array<u32>;
@group(1) @binding(2) var image: texture_storage_2d<r32uint, read_write>;

fn is_allowed(texel: vec4u) -> u32 { return u32(texel.r == 7 || texel.r == 0); }

@compute @workgroup_size(1)
fn main() {
  out = array(
    is_allowed(textureLoad(plane, vec2(i, 0), 0)),
    is_allowed(textureLoad(plane, vec2(0), i)),
    is_allowed(textureLoad(plane, vec2(1), 1)),
    is_allowed(textureLoad(layers, vec2(0), i, 0)),
    is_allowed(textureLoad(image, vec2(0, i))),
  );
  textureStore(image, vec2(i), vec4(1u));
}
