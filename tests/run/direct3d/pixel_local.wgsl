// Each member is a rasterizer-ordered view, read before the shader's code and written after it. The
// second is converted to and from its view's format.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.pixel_local = { group_index = 2, attachments = { 0 = { index = 4 }, 1 = { index = 5, format = "R32Sint" } } }
draw = { size = [2, 1], instances = 3, colors = ["r32uint"] }
textures = [
  { at = "0,0", size = [2, 1], format = "r32uint", mips = ["10 20"], expect = "13 23" },
  { at = "0,1", size = [2, 1], format = "r32sint", mips = ["1 -2"], expect = "8 -16" },
]
colors = ["13 23"]
*/
/* run
targets = ["hlsl", "hlsl-fxc"]
entry = "fs"
options.pixel_local = { group_index = 2, attachments = { 0 = { index = 4 }, 1 = { index = 5, format = "R32Sint" } } }
contains = ["RasterizerOrderedTexture2D<uint4> count : register(u4, space2)", "RasterizerOrderedTexture2D<int4> scale : register(u5, space2)"]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
entry = "fs"
reflection.bindings = [{ kind = "pixel_local", slot.class = "u" }, { kind = "pixel_local", slot.class = "u" }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
entry = "fs"
options.pixel_local.attachments = { 0 = { index = 4 } }
error = { status = "pipeline-error", mentions = ["pixel_local.attachments", "`scale`"] }
*/
enable chromium_experimental_pixel_local;

struct Pixel { count: u32, scale: f32 }

var<pixel_local> pixel: Pixel;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(vec2(f32(i & 1), f32(i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs() -> @location(0) u32 {
  pixel.count++;
  pixel.scale *= 2;
  return pixel.count;
}
