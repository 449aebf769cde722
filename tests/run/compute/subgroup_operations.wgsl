// Reductions, scans, votes and shuffles over a subgroup of four invocations that hold 3, 5, 7 and 9.
// Each line of an expectation is one operation, for the four in turn.
/* run
unsupported = ["hlsl-fxc"]
buffers = [{ at = "0,0", data = "3 5 7 9" }, { at = "0,1", expect = """
  24*4   945*4   3*4   9*4   1*4   15*4   8*4
  0 3 8 15   3 8 15 24   1 3 15 105   3 15 105 945
  -9*4   -3*4   12.0*4   0.0 1.5 4.0 7.5
  12*4   1*4   0*4   1 0 0 0   3*4   7*4
  9 7 5 3   5 3 9 7   _ 3 5 7   7 9 _ _
  0 0 16 16""" }]
*/
enable subgroups;

@group(0) @binding(0) var<uniform> inputs: vec4u;
@group(0) @binding(1) var<storage, read_write> out: array<array<u32, 4>, 26>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
  let x = inputs[lane];
  var among_the_large = 0u;
  if x > 5 {
    @diagnostic(off, subgroup_uniformity) { among_the_large = subgroupAdd(x); }
  }
  let results = array(
    subgroupAdd(x), subgroupMul(x), subgroupMin(x), subgroupMax(x),
    subgroupAnd(x), subgroupOr(x), subgroupXor(x),
    subgroupExclusiveAdd(x), subgroupInclusiveAdd(x), subgroupExclusiveMul(x), subgroupInclusiveMul(x),
    u32(subgroupMin(-i32(x))), u32(subgroupMax(vec2(0, -i32(x))).y),
    bitcast<u32>(subgroupAdd(f32(x) / 2)), bitcast<u32>(subgroupExclusiveAdd(vec3(f32(x) / 2)).z),
    subgroupBallot(x > 5).x, u32(subgroupAny(x == 9)), u32(subgroupAll(x > 3)), u32(subgroupElect()),
    subgroupBroadcastFirst(x), subgroupBroadcast(x, 2),
    subgroupShuffle(x, 3 - lane), subgroupShuffleXor(x, 1), subgroupShuffleUp(x, 1), subgroupShuffleDown(x, 2),
    among_the_large,
  );
  for (var i = 0; i < 26; i++) { out[i][lane] = results[i]; }
}
