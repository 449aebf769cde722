// Each workgroup scans its own row of n blocks, carrying the total from one block to the next.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> input: array<f32>;
@group(0) @binding(2) var<storage, read_write> output: array<f32>;

const BLOCK = 256u;
var<workgroup> sums: array<f32, BLOCK>;

@compute @workgroup_size(BLOCK)
fn main(@builtin(workgroup_id) row: vec3u, @builtin(local_invocation_index) lane: u32) {
  var carried = 0.0;
  for (var block = 0u; block < n; block++) {
    let at = ((row.x % 4) * n + block) * BLOCK + lane;
    var sum = input[at];
    sums[lane] = sum;
    for (var reach = 1u; reach < BLOCK; reach *= 2) {
      workgroupBarrier();
      if lane >= reach {
        sum += sums[lane - reach];
      }
      workgroupBarrier();
      sums[lane] = sum;
    }
    output[at] = carried + sum;
    workgroupBarrier();
    carried += sums[BLOCK - 1];
    workgroupBarrier();
  }
}
