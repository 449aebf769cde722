// 64 invocations in each of three workgroups race on the same atomics.
/* run
dispatch = [3, 1, 1]
buffers = [{ at = "0,0", data = "0 0 1000 0 0 0", expect = "192 3 -63 192 6048 192" }]
*/
struct Totals {
  swapped_in_storage: atomic<u32>,
  first_comers: atomic<u32>,
  least: atomic<i32>,
  swapped_in_workgroups: atomic<u32>,
  tickets: atomic<u32>,
  subtracted: atomic<i32>,
}

@group(0) @binding(0) var<storage, read_write> totals: Totals;
var<workgroup> taken: atomic<u32>;
var<workgroup> swapped: atomic<u32>;
var<workgroup> next_ticket: atomic<u32>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) index: u32) {
  var seen = 0u;
  loop {
    let result = atomicCompareExchangeWeak(&totals.swapped_in_storage, seen, seen + 1);
    if result.exchanged { break; }
    seen = result.old_value;
  }
  loop {
    seen = atomicLoad(&swapped);
    continuing { break if atomicCompareExchangeWeak(&swapped, seen, seen + 1).exchanged; }
  }
  atomicAdd(&totals.first_comers, 1 - atomicExchange(&taken, 1));
  atomicMin(&totals.least, -i32(index));
  atomicAdd(&totals.tickets, atomicAdd(&next_ticket, 1));
  atomicSub(&totals.subtracted, -1);
  let swaps = workgroupUniformLoad(&swapped);
  if index == 0 { atomicAdd(&totals.swapped_in_workgroups, swaps); }
}
