// A fragment shader may leave out some of the vertex shader's outputs. Direct3D links by register,
// so there the host says which are read.
/* run
targets = ["spirv", "msl", "glsl", "wgsl"]
draw = { colors = ["rg32float"] }
colors = ["2.0 4.0"]
tolerance = 1e-5
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
vertex_options = { truncate_interstage_variables = true, interstage_locations = [1, 29] }
draw = { colors = ["rg32float"] }
colors = ["2.0 4.0"]
tolerance = 1e-5
*/
struct Outputs {
  @builtin(position) position: vec4f,
  @location(0) unread: vec4f,
  @location(1) first: f32,
  @location(2) also_unread: f32,
  @location(29) last: f32,
}

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Outputs {
  return Outputs(vec4(corner(i), 0, 1), vec4(1), 2, 3, 4);
}

@fragment
fn fs(@location(29) last: f32, @location(1) first: f32) -> @location(0) vec2f { return vec2(first, last); }
