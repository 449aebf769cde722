// The shader runs for each sample, and sees x at that sample's standard position.
/* run
draw = { samples = 4, colors = ["rgba32float", "rgba32float"] }
colors = ["0.375 0.875 0.125 0.625", "0.375 0.875 0.125 0.625"]
tolerance = 1e-4
*/
/* run
fragment = "without_index"
draw = { samples = 4, colors = ["r32float"] }
# The mean of the squares; at the centre it would be 0.25.
colors = ["0.328125"]
tolerance = 1e-4
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(perspective, sample) corrected: f32,
  @location(1) @interpolate(linear, sample) on_screen: f32,
}
struct Colors { @location(0) corrected: vec4f, @location(1) on_screen: vec4f }

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Varyings {
  let x = corner(i).x / 2 + 0.5;
  return Varyings(vec4(corner(i), 0, 1), x, x);
}

// Each sample fills its own channel, with a factor that undoes the averaging.
@fragment
fn fs(in: Varyings, @builtin(sample_index) index: u32) -> Colors {
  let channel = 4 * vec4f(vec4(0u, 1, 2, 3) == vec4(index));
  return Colors(channel * in.corrected, channel * in.on_screen);
}

@fragment
fn without_index(in: Varyings) -> @location(0) f32 { return in.corrected * in.on_screen; }
