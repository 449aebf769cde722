// By default each class is numbered in order of group and binding, over what is used.
/* run
targets = ["msl"]
immediates = "100"
buffers = [{ at = "2,0", data = "20" }, { at = "0,7", data = "3 3 3" }, { at = "1,1", expect = "123" }]
[reflection]
bindings = [
  { source = "0,7", slot = { class = "buffer", binding = 0 } },
  { source = "1,1", slot = { class = "buffer", binding = 1 } },
  { source = "2,0", slot = { class = "buffer", binding = 2 } },
]
host_blocks = [
  { slot = { binding = 3 }, size = 4, values = [{ kind = "immediates" }] },
  { slot = { binding = 4 }, size = 16, values = [{ kind = "buffer_size", source = "0,7", offset = 0 }] },
]
*/

// What the options leave out is numbered around what they place.
/* run
targets = ["msl"]
immediates = "100"
buffers = [{ at = "2,0", data = "20" }, { at = "0,7", data = "3 3 3" }, { at = "1,1", expect = "123" }]
contains = ["tens [[buffer(0)]]", "hundreds [[buffer(1)]]", "ones [[buffer(2)]]", "sum [[buffer(30)]]"]
[options]
bindings = { uniform."2,0" = "5,0", storage."1,1" = "0,30" }
immediate_binding_point = "0,1"
*/
/* run
targets = ["msl"]
entry = "textures"
contains = ["image [[texture(4)]]", "written [[texture(5)]]", "method [[sampler(6)]]", "video [[texture(7)]]", "plane1 [[texture(8)]]", "metadata [[buffer(9)]]"]
[options.bindings]
texture."3,0" = "0,4"
storage_texture."3,1" = "0,5"
sampler."3,2" = "0,6"
external_texture."3,3" = { plane0 = "0,7", plane1 = "0,8", metadata = "0,9" }
*/

// Metal has no groups, so these two collide.
/* run
targets = ["msl"]
options.bindings = { uniform."2,0" = "1,5", storage."1,1" = "0,5" }
error = { status = "pipeline-error", mentions = ["@group(2) @binding(0)", "@group(1) @binding(1)"] }
*/
/* run
targets = ["msl"]
options = { bindings.uniform."2,0" = "0,5", immediate_binding_point = "0,5" }
error = { status = "pipeline-error", mentions = ["@group(2) @binding(0)", "immediates"] }
*/
/* run
targets = ["msl"]
options.bindings.uniform."2,0" = "0,31"
error = { status = "pipeline-error", mentions = ["buffer index 31"] }
*/
@group(2) @binding(0) var<uniform> tens: u32;
@group(0) @binding(0) var<uniform> unused: u32;
@group(0) @binding(7) var<storage> ones: array<u32>;
@group(1) @binding(1) var<storage, read_write> sum: u32;
var<immediate> hundreds: u32;

@compute @workgroup_size(1)
fn main() { sum = hundreds + tens + arrayLength(&ones); }

@group(3) @binding(0) var image: texture_2d<f32>;
@group(3) @binding(1) var written: texture_storage_2d<rgba8unorm, write>;
@group(3) @binding(2) var method: sampler;
@group(3) @binding(3) var video: texture_external;

@compute @workgroup_size(1)
fn textures() {
  let color = textureSampleLevel(image, method, vec2(0), 0) + textureLoad(video, vec2(0));
  textureStore(written, vec2(0), color);
}
