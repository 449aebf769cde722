// Arithmetic on a count of bits, or on an unpacked number, has all 32 bits.
/* run
buffers = [
  { at = "0,0", data = "0x40000003 0 0x3c003c00 0xff" },
  { at = "0,1", expect = "-30 0x03000000 3000000 0x7fffffff 32 0x01000000 0x10000 100001 100001" },
]
*/
@group(0) @binding(0) var<storage> words: vec4u;
@group(0) @binding(1) var<storage, read_write> result: array<u32, 9>;

@compute @workgroup_size(1)
fn main() {
  result[0] = 0 - firstLeadingBit(words.x);
  result[1] = countOneBits(words.x) << 24;
  result[2] = u32(firstLeadingBit(i32(words.x)) * 100000);
  result[3] = firstTrailingBit(words.y) >> 1;
  result[4] = countOneBits(firstLeadingBit(words.y));
  result[5] = countLeadingZeros(words.x) << 24;
  result[6] = (firstTrailingBit(words.xy) + vec2(0x10000)).x;
  result[7] = u32(unpack2x16float(words.z).x + 100000);
  result[8] = u32(unpack4x8unorm(words.w).x + 100000);
}
