// After a barrier an invocation sees what the others wrote before it: in workgroup memory, in a
// buffer and in a texture. The workgroup is wider than a subgroup, so it does not run in lockstep.
/* run
buffers = [{ at = "0,0", data = "0*32", expect = "_*32" }, { at = "0,1", expect = "528 32 32 1 528 1 1 32" }]
textures = [{ at = "0,2", format = "r32uint", size = [32] }]
*/
@group(0) @binding(0) var<storage, read_write> in_buffer: array<u32, 32>;
@group(0) @binding(1) var<storage, read_write> out: array<vec4u, 2>;
@group(0) @binding(2) var in_texture: texture_storage_2d<r32uint, read_write>;
var<workgroup> sums: array<u32, 32>;

@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) i: u32) {
  sums[i] = i + 1;
  in_buffer[i] = i + 1;
  textureStore(in_texture, vec2(i, 0), vec4(i + 1));
  storageBarrier();
  let from_buffer = in_buffer[31 - i];
  textureBarrier();
  let from_texture = textureLoad(in_texture, vec2(31 - i, 0)).r;
  for (var stride = 16u; stride > 0; stride /= 2) {
    workgroupBarrier();
    if i < stride { sums[i] += sums[i + stride]; }
  }
  let total = workgroupUniformLoad(&sums[0]);
  if i % 31 == 0 { out[i / 31] = vec4(total, from_buffer, from_texture, i + 1); }
}
