// The triangle covers the left half of the pixel, which holds samples 0 and 2.
/* run
draw = { samples = 4, colors = ["r32float"] }
colors = ["5.0"]
*/
@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2(0.0, -4.0), vec2(0.0, 4.0), vec2(-4.0, 0.0))[i], 0, 1);
}

// The factor undoes the averaging with two uncovered samples.
@fragment
fn fs(@builtin(sample_mask) mask: u32) -> @location(0) f32 { return 2 * f32(mask); }
