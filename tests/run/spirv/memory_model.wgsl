// Barriers order shared memory through `Coherent`, or through the operands of each access.
/* run
targets = ["spirv"]
buffers = [{ at = "0,0", data = "0*3", expect = "222 111 2" }]
textures = [{ at = "0,1", format = "r32uint", size = [2] }]
contains = ["Logical GLSL450", "%shared_words Coherent", "%image Coherent"]
lacks = ["NonPrivate"]
*/
/* run
targets = ["spirv"]
options = { use_vulkan_memory_model = true }
buffers = [{ at = "0,0", data = "0*3", expect = "222 111 2" }]
textures = [{ at = "0,1", format = "r32uint", size = [2] }]
contains = [
  "Logical Vulkan", "SPV_KHR_vulkan_memory_model",
  "MakePointerAvailable|NonPrivatePointer", "MakePointerVisible|NonPrivatePointer",
  "MakeTexelAvailable|NonPrivateTexel", "MakeTexelVisible|NonPrivateTexel",
]
lacks = ["Coherent", "DeviceScope"]
*/
/* run
targets = ["spirv"]
options = { use_vulkan_memory_model = true, spirv_version = "1.5" }
contains = ["Logical Vulkan"]
lacks = ["OpExtension"]
*/
/* run
targets = ["spirv"]
entry = "fs"
options = { use_vulkan_memory_model = true }
lacks = ["NonPrivate"]
*/
struct Words { own: array<u32, 2>, count: atomic<u32> }

@group(0) @binding(0) var<storage, read_write> shared_words: Words;
@group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;
var<workgroup> near: array<u32, 2>;

@fragment
fn fs() { shared_words.own[0] = textureLoad(image, vec2(0)).x; }

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  near[i] = i + 1;
  shared_words.own[i] = 10 * (i + 1);
  textureStore(image, vec2(i, 0), vec4(100 * (i + 1)));
  workgroupBarrier();
  storageBarrier();
  textureBarrier();
  let sum = near[1 - i] + shared_words.own[1 - i] + textureLoad(image, vec2(1 - i, 0)).x;
  storageBarrier();
  shared_words.own[i] = sum;
  atomicAdd(&shared_words.count, 1);
}
