// The pixel's centre has the weights 1/2, 1/4 and 1/4, and the second vertex is four times as far
// away as the others. A flat value comes from the first vertex.
/* run
draw = { colors = ["rgba32float", "rgba32sint"] }
colors = ["0.0769231 0.0769231 0.25 0.8125", "7 -3 9 5"]
tolerance = 1e-5
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) unmarked: f32,
  @location(1) @interpolate(perspective, center) corrected: f32,
  @location(2) @interpolate(linear) on_screen: f32,
  @location(3) @interpolate(flat) from_first: f32,
  @location(4) @interpolate(flat, first) integers: vec2i,
  @location(5) @interpolate(flat, either) same_in_all: u32,
}
struct Colors { @location(0) blended: vec4f, @location(1) flat: vec4i }

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Varyings {
  let x = f32(i == 1);
  return Varyings(vec4(corner(i), 0, 1) * (1 + 3 * x), x, x, x, f32(7 + i), vec2(-3, 9) + i32(i), 5);
}

@fragment
fn fs(in: Varyings) -> Colors {
  return Colors(
    vec4(in.unmarked, in.corrected, in.on_screen, in.position.w),
    vec4(i32(in.from_first), in.integers, i32(in.same_in_all)),
  );
}
