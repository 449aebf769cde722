// The product of two n-by-n matrices that follow each other in `input`, by tiles.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> input: array<f32>;
@group(0) @binding(2) var<storage, read_write> output: array<f32>;

const TILE = 16u;
var<workgroup> left: array<array<f32, TILE>, TILE>;
var<workgroup> right: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) cell: vec3u, @builtin(local_invocation_id) local: vec3u) {
  var sum = 0.0;
  for (var tile = 0u; tile < n / TILE; tile++) {
    left[local.y][local.x] = input[cell.y * n + tile * TILE + local.x];
    right[local.y][local.x] = input[n * n + (tile * TILE + local.y) * n + cell.x];
    workgroupBarrier();
    for (var k = 0u; k < TILE; k++) {
      sum += left[local.y][k] * right[k][local.x];
    }
    workgroupBarrier();
  }
  output[cell.y * n + cell.x] = sum;
}
