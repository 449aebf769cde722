// A 13-by-13 Gaussian blur of an n-by-n image, clamped at its edges.
@group(0) @binding(0) var<uniform> n: i32;
@group(0) @binding(1) var<storage> input: array<f32>;
@group(0) @binding(2) var<storage, read_write> output: array<f32>;

const RADIUS = 6;
const WEIGHTS = array(0.1997, 0.1762, 0.1211, 0.0648, 0.0270, 0.0088, 0.0022);

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let centre = vec2i(id.xy);
  var sum = 0.0;
  for (var y = -RADIUS; y <= RADIUS; y++) {
    for (var x = -RADIUS; x <= RADIUS; x++) {
      let at = clamp(centre + vec2(x, y), vec2(0), vec2(n - 1));
      sum += WEIGHTS[abs(x)] * WEIGHTS[abs(y)] * input[at.y * n + at.x];
    }
  }
  output[centre.y * n + centre.x] = sum;
}
