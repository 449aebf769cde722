// The group is the space and the binding the register, unless `bindings` says otherwise.
/* run
targets = ["hlsl", "hlsl-fxc"]
buffers = [{ at = "0,0", data = "2.0" }, { at = "0,1", data = "3.0" }, { at = "1,0", expect = "5.0" }]
textures = [
  { at = "0,2", size = [1, 1], mips = ["7.0 0.0 0.0 0.0"] },
  { at = "1,1", size = [1, 1], format = "r32float", expect = "7.0" },
]
samplers = [{ at = "0,3" }]
contains = ["(b0)", "(t1)", "(t2)", "(s3)", "(u0, space1)", "(u1, space1)"]
*/
// Each class of register is numbered on its own.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.bindings.uniform = { "0,0" = "4,0" }
options.bindings.storage = { "0,1" = "4,0", "1,0" = "4,0" }
options.bindings.texture = { "0,2" = "4,1" }
options.bindings.storage_texture = { "1,1" = "4,9" }
options.bindings.sampler = { "0,3" = "4,0" }
buffers = [{ at = "0,0", data = "2.0" }, { at = "0,1", data = "3.0" }, { at = "1,0", expect = "5.0" }]
textures = [
  { at = "0,2", size = [1, 1], mips = ["7.0 0.0 0.0 0.0"] },
  { at = "1,1", size = [1, 1], format = "r32float", expect = "7.0" },
]
samplers = [{ at = "0,3" }]
reflection.bindings = [
  { slot = { class = "b", group = 4, binding = 0 } },
  { slot = { class = "t", group = 4, binding = 0 } },
  { slot = { class = "t", group = 4, binding = 1 } },
  { slot = { class = "s", group = 4, binding = 0 } },
  { slot = { class = "u", group = 4, binding = 0 } },
  { slot = { class = "u", group = 4, binding = 9 } },
]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.bindings.storage = { "0,1" = "0,2" }
error = { status = "pipeline-error", mentions = ["@binding(1)", "@binding(2)"] }
*/
/* run
targets = ["hlsl-fxc"]
options.shader_model = "5.0"
error = { status = "pipeline-error", mentions = ["shader_model", "`sum`"] }
*/
/* run
targets = ["hlsl-fxc"]
options = { shader_model = "5.0", bindings = { storage = { "1,0" = "0,0" }, storage_texture = { "1,1" = "0,1" } } }
buffers = [{ at = "0,0", data = "2.0" }, { at = "0,1", data = "3.0" }, { at = "1,0", expect = "5.0" }]
textures = [
  { at = "0,2", size = [1, 1], mips = ["7.0 0.0 0.0 0.0"] },
  { at = "1,1", size = [1, 1], format = "r32float", expect = "7.0" },
]
samplers = [{ at = "0,3" }]
*/
@group(0) @binding(0) var<uniform> left: f32;
@group(0) @binding(1) var<storage> right: f32;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var nearest: sampler;
@group(1) @binding(0) var<storage, read_write> sum: f32;
@group(1) @binding(1) var copy: texture_storage_2d<r32float, write>;

@compute @workgroup_size(1)
fn main() {
  sum = left + right;
  textureStore(copy, vec2(0), textureSampleLevel(source, nearest, vec2(0.5), 0));
}
