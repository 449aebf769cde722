// The distance along each ray of an n-by-n image to a lattice of spheres.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> input: array<f32>;
@group(0) @binding(2) var<storage, read_write> output: array<f32>;

fn distance_to_scene(point: vec3f, radius: f32) -> f32 {
  let wobble = 0.03 * sin(7 * point.x) * sin(7 * point.y);
  return 0.5 * (length(fract(point) - 0.5) - radius + wobble);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let direction = normalize(vec3(vec2f(id.xy) / f32(n) - 0.5, 1));
  let radius = 0.05 + 0.1 * input[0];
  var travelled = 0.0;
  loop {
    let step = distance_to_scene(direction * travelled, radius);
    if step < 0.001 || travelled > 40 {
      break;
    }
    travelled += step;
  }
  output[id.y * n + id.x] = travelled;
}
