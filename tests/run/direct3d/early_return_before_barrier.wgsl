// FXC must see that a barrier is in uniform control flow, where that rests on an early return.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
buffers = [{ at = "0,0", data = "0 3 9 0" }, { at = "0,1", expect = "3 3" }]
*/
@group(0) @binding(0) var<uniform> settings: vec4u;
@group(0) @binding(1) var<storage, read_write> results: array<u32, 2>;

var<workgroup> counts: array<u32, 2>;

fn rounds() -> u32 {
  if settings.x == 0 { return settings.y; }
  return settings.z;
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  for (var round = 0u; round < rounds(); round++) {
    counts[i]++;
    workgroupBarrier();
  }
  results[i] = counts[1 - i];
}
