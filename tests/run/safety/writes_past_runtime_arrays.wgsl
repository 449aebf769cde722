// An index past a runtime-sized array is clamped to the last whole element that is bound. It
// reaches neither the header, by wrapping around, nor the bytes around the binding.
/* run
buffers = [
  { at = "0,0", data = "2" },
  { at = "0,1", data = "9*14", expect = "2 9 9 9   9*4   1 2 3 9   9 9" },
  { at = "0,2", data = "9 9", expect = "9 10" },
]
*/
/* run
buffers = [
  { at = "0,0", data = "0xffffffff" },
  { at = "0,1", data = "9*14", expect = "2 9 9 9   9*4   1 2 3 9   9 9" },
  { at = "0,2", data = "9 9", expect = "9 10" },
]
*/
/* run
buffers = [
  { at = "0,0", data = "0x40000000" },
  { at = "0,1", data = "9*14", expect = "2 9 9 9   9*4   1 2 3 9   9 9" },
  { at = "0,2", data = "9 9", expect = "9 10" },
]
*/
struct List { length: u32, items: array<vec3u> }

@group(0) @binding(0) var<uniform> i: u32;
@group(0) @binding(1) var<storage, read_write> list: List;
@group(0) @binding(2) var<storage, read_write> counters: array<atomic<u32>>;

fn set_item(items: ptr<storage, array<vec3u>, read_write>) { items[i] = vec3(1, 2, 3); }

@compute @workgroup_size(1)
fn main() {
  list.length = arrayLength(&list.items);
  set_item(&list.items);
  atomicAdd(&counters[i], 1);
}
