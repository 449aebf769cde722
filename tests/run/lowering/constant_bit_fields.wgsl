// A bit field of a constant keeps all 32 bits when only its position is computed.
/* run
buffers = [
  { at = "0,0", data = "8 24" },
  { at = "0,1", expect = "0xdeadbe -8388608 0xabcdef78" },
]
*/
@group(0) @binding(0) var<storage> field: vec2u;
@group(0) @binding(1) var<storage, read_write> result: array<u32, 3>;

@compute @workgroup_size(1)
fn main() {
  result[0] = extractBits(0xdeadbeefu, field.x, field.y);
  result[1] = u32(extractBits(i32(-2147483648), field.x, field.y));
  result[2] = insertBits(0x12345678u, 0xabcdefu, field.x, field.y);
}
