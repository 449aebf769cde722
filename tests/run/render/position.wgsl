// A fragment's position is its pixel's centre from the top left, its depth, and 1/w. In clip space
// y points up.
/* run
draw = { size = [2, 2], colors = ["rgba32float", "rg32float"] }
colors = [
  "0.5 0.5 0.25 0.5   1.5 0.5 0.25 0.5   0.5 1.5 0.25 0.5   1.5 1.5 0.25 0.5",
  "-0.5 0.5   0.5 0.5   -0.5 -0.5   0.5 -0.5",
]
tolerance = 1e-6
*/
struct Varyings { @builtin(position) @invariant position: vec4f, @location(0) clip: vec2f }
struct Colors { @location(0) position: vec4f, @location(1) clip: vec2f }

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Varyings {
  return Varyings(vec4(corner(i), 0.25, 1) * 2, corner(i));
}

@fragment
fn fs(in: Varyings) -> Colors { return Colors(in.position, in.clip); }
