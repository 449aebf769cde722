// A shuffle that would leave the subgroup reads its last lane, or gives zero.
/* run
targets = ["spirv"]
buffers = [{ at = "0,0", data = "1000" }, { at = "0,1", expect = "0*64" }]
*/
enable subgroups;

@group(0) @binding(0) var<uniform> far: u32;
@group(0) @binding(1) var<storage, read_write> faults: array<u32, 64>;

fn check(lane: u32, size: u32) -> u32 {
  let own = lane + 1;
  let got = array(
    subgroupShuffle(own, far), subgroupShuffleUp(own, 1), subgroupShuffleDown(own, 1),
    subgroupShuffleXor(own, 1), subgroupShuffleXor(own, far), subgroupShuffleDown(own, far),
  );
  let wanted = array(size, lane, select(own + 1, 0, own == size), (lane ^ 1) + 1, 0, 0);
  var wrong = 0u;
  for (var i = 0u; i < 6; i++) { wrong |= u32(got[i] != wanted[i]) << i; }
  return wrong;
}

@compute @workgroup_size(64)
fn main(
  @builtin(local_invocation_index) i: u32,
  @builtin(subgroup_invocation_id) lane: u32,
  @builtin(subgroup_size) size: u32,
) {
  faults[i] = check(lane, size);
}
