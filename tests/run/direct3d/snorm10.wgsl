// The fields 511, 512, 769 and 3, read as `unorm`, are 511, -512, -255 and -1 as `snorm`.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
vertex_options.snorm10_10_10_2_locations = [0]
draw = {}
vertex_buffers = [{ data = "0.49951124 0.50048876 0.75171065 1.0", stride = 16, per_instance = true, attributes = [{ location = 0, format = "float32x4", offset = 0 }] }]
colors = ["1.0 -1.0 -0.49902153 -1.0"]
tolerance = 1e-6
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4f,
}

@vertex
fn vs(@builtin(vertex_index) i: u32, @location(0) value: vec4f) -> Varyings {
  return Varyings(vec4(vec2(f32(i & 1), f32(i >> 1)) * 4 - 1, 0, 1), value);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f { return in.value; }
