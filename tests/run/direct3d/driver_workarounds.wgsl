/* run
targets = ["hlsl"]
buffers = [{ at = "0,0", data = "1.5h 2.5h 3 9", expect = "1.5h 2.5h 3 5" }]
contains = ["WaveActiveMax(WaveActiveMin(", "WaveReadLaneAt(halves, 0u)", "min(words, "]
*/
/* run
targets = ["hlsl"]
options.workarounds = { collapse_subgroup_min_max = true, polyfill_subgroup_broadcast_f16 = true, scalarize_max_min_clamp = true }
buffers = [{ at = "0,0", data = "1.5h 2.5h 3 9", expect = "1.5h 2.5h 3 5" }]
contains = ["min(words.x, 5u)", "asuint16"]
lacks = ["WaveActiveMax", "WaveReadLaneAt(halves, 0u)"]
*/
enable f16, subgroups;

struct Data { halves: vec2h, low: u32, high: u32 }

@group(0) @binding(0) var<storage, read_write> data: Data;

@compute @workgroup_size(1)
fn main() {
  let halves = data.halves;
  let words = vec2(subgroupMax(subgroupMin(data.low)), data.high);
  let least = min(words, vec2(5u));
  data = Data(subgroupBroadcast(halves, 0u), least.x, least.y);
}
