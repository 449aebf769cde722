// A view that does not fit touches nothing outside its buffer.
/* run
buffers = [
  { at = "0,0", data = "24 0xfffffff0" },
  { at = "0,1", expect = "_ _ _ _ _ _ _ _" },
]
*/
requires buffer_view;

@group(0) @binding(0) var<storage> offsets: array<u32, 2>;
@group(0) @binding(1) var<storage, read_write> small: buffer;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0; i < 2; i++) {
    *bufferView<mat4x4f>(&small, offsets[i]) = mat4x4f();
    bufferArrayView<array<u32>>(&small, offsets[i], offsets[1])[offsets[0]] = 1;
  }
}
