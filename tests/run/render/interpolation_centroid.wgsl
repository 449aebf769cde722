// The triangle covers the left quarter of the pixel: one sample, and not the centre. A centroid
// value stays inside it.
/* run
draw = { samples = 4 }
colors = ["0.499..0.501  0.0..0.25  0.0..0.25  1.0"]
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) at_center: f32,
  @location(1) @interpolate(perspective, centroid) corrected: f32,
  @location(2) @interpolate(linear, centroid) on_screen: f32,
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Varyings {
  let corner = array(vec2(-0.5, -4.0), vec2(-0.5, 4.0), vec2(-4.0, 0.0))[i];
  let x = corner.x / 2 + 0.5;
  return Varyings(vec4(corner, 0, 1), x, x, x);
}

// The factor undoes the averaging with three uncovered samples.
@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
  return 4 * vec4(in.at_center, in.corrected, in.on_screen, 1);
}
