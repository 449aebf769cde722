// f16 attributes, varyings and colours.
/* run
unsupported = ["hlsl-fxc"]
target_options.spirv = { use_storage_input_output_16 = false }
draw = { colors = ["rgba16float"] }
vertex_buffers = [
  { data = "-1h -1h 3h -1h -1h 3h", stride = 4, attributes = [{ location = 0, format = "float16x2" }] },
]
colors = ["1.5h -2.25h 0.5h 8h"]
tolerance = 0.01
*/
enable f16;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) pair: vec2h,
  @location(1) single: f32,
  @location(2) @interpolate(flat) constant: f16,
}

@vertex
fn vs(@location(0) corner: vec2h) -> Varyings {
  return Varyings(vec4f(vec4(corner, 0, 1)), vec2(1.5, -2.25), 0.5, 8);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4h { return vec4(in.pair, f16(in.single), in.constant); }
