// The intrinsics are used from the shader model that has them, unless an option says not to.
/* run
targets = ["hlsl", "hlsl-fxc"]
buffers = [{ at = "0,0", data = "0x80ff0102 0x01020304" }, { at = "0,1", expect = "-119 649 2 1 -1 -128 0x80ff0102 0x7f7f0102 0x80ff0102" }]
lacks = ["dot4add", "unpack_s8s32"]
*/
/* run
targets = ["hlsl"]
options = { shader_model = "6.4" }
buffers = [{ at = "0,0", data = "0x80ff0102 0x01020304" }, { at = "0,1", expect = "-119 649 2 1 -1 -128 0x80ff0102 0x7f7f0102 0x80ff0102" }]
contains = ["dot4add_i8packed", "dot4add_u8packed"]
lacks = ["unpack_s8s32"]
*/
/* run
targets = ["hlsl"]
options = { shader_model = "6.6" }
buffers = [{ at = "0,0", data = "0x80ff0102 0x01020304" }, { at = "0,1", expect = "-119 649 2 1 -1 -128 0x80ff0102 0x7f7f0102 0x80ff0102" }]
contains = ["dot4add_i8packed", "unpack_s8s32", "unpack_u8u32", "pack_s8", "pack_clamp_s8", "pack_u8"]
*/
/* run
targets = ["hlsl"]
options = { shader_model = "6.6", polyfill_dot_4x8_packed = true }
buffers = [{ at = "0,0", data = "0x80ff0102 0x01020304" }, { at = "0,1", expect = "-119 649 2 1 -1 -128 0x80ff0102 0x7f7f0102 0x80ff0102" }]
contains = ["unpack_s8s32"]
lacks = ["dot4add"]
*/
/* run
targets = ["hlsl"]
options = { shader_model = "6.6", polyfill_pack_unpack_4x8 = true }
buffers = [{ at = "0,0", data = "0x80ff0102 0x01020304" }, { at = "0,1", expect = "-119 649 2 1 -1 -128 0x80ff0102 0x7f7f0102 0x80ff0102" }]
contains = ["dot4add"]
lacks = ["unpack_s8s32", "pack_s8"]
*/
@group(0) @binding(0) var<storage> words: vec2u;
@group(0) @binding(1) var<storage, read_write> results: array<i32, 9>;

@compute @workgroup_size(1)
fn main() {
  let signed = unpack4xI8(words.x);
  let unsigned = unpack4xU8(words.x);
  results = array(
    dot4I8Packed(words.x, words.y), i32(dot4U8Packed(words.x, words.y)),
    signed.x, signed.y, signed.z, signed.w,
    i32(pack4xI8(signed)), i32(pack4xI8Clamp(vec4i(unsigned))), i32(pack4xU8Clamp(unsigned)),
  );
}
