// For x * y the fine derivatives differ within the quad, and a coarse one is one of them. y grows
// downwards, as the position does.
/* run
draw = { size = [2, 2], colors = ["rgba32float", "rgba32float", "rg32float"] }
colors = [
  "0.5 0.5 1.0 _   0.5 1.5 2.0 _   1.5 0.5 2.0 _   1.5 1.5 3.0 _",
  "2.0 -3.0 5.0 5.0   2.0 -3.0 5.0 5.0   2.0 -3.0 5.0 5.0   2.0 -3.0 5.0 5.0",
  "2.0 -3.0   2.0 -3.0   2.0 -3.0   2.0 -3.0",
]
*/
struct Colors { @location(0) fine: vec4f, @location(1) plain: vec4f, @location(2) coarse: vec2f }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) p: vec4f) -> Colors {
  let curved = p.x * p.y;
  let plane = 2 * p.x - 3 * p.y;
  return Colors(
    vec4(dpdxFine(curved), dpdyFine(curved), fwidthFine(curved), 0),
    vec4(dpdx(plane), dpdy(plane), fwidth(vec2(plane)).y, fwidthCoarse(plane)),
    dpdxCoarse(vec2(plane, 0)) + dpdyCoarse(vec2(0, plane)),
  );
}
