// Views of buffers in each address space, their lengths, and the sizes that parameters impose.
/* run
buffers = [
  { at = "0,0", data = "19 0 0 0  5 6 7 8" },
  { at = "0,1", data = "10 11 12 13 14 15 16 17 18 19 20 21" },
  { at = "0,2", expect = "5 8  14  48 32 32  8 4 3  15  6" },
  { at = "0,3", data = "0*12" },
]
*/
requires buffer_view;

@group(0) @binding(0) var<uniform> small: buffer<32>;
@group(0) @binding(1) var<storage> words: buffer;
@group(0) @binding(2) var<storage, read_write> results: buffer;
@group(0) @binding(3) var<storage> sized: buffer<48>;
var<workgroup> scratch: buffer<64>;

fn put(index: u32, value: u32) { bufferView<array<u32>>(&results, 0)[index] = value; }
fn any_size(p: ptr<storage, buffer>) -> u32 { return bufferLength(p); }
fn first_32(p: ptr<storage, buffer<32>>) -> u32 { return any_size(p); }
fn count(p: ptr<storage, array<u32>>) -> u32 { return arrayLength(p); }
fn second(p: ptr<storage, array<u32>>) -> u32 { return p[1]; }

@compute @workgroup_size(1)
fn main() {
  // 19, which each view rounds down to its alignment.
  let offset = *bufferView<u32>(&small, 0);
  let row = *bufferView<vec4u>(&small, offset);
  *bufferView<vec2u>(&results, 0) = row.xw;
  put(2, *bufferView<u32>(&words, offset));

  put(3, any_size(&words));
  put(4, first_32(&sized));
  put(5, bufferLength(&small));

  put(6, count(bufferView<array<u32>>(&words, offset)));
  put(7, count(bufferArrayView<array<u32>>(&words, 4, offset)));
  put(8, arrayLength(bufferView<array<vec4u>>(&words, 0)));
  put(9, second(bufferView<array<u32>>(&words, offset)));

  *bufferView<vec4u>(&scratch, 16) = row;
  put(10, *bufferView<u32>(&scratch, offset + 1));
}
