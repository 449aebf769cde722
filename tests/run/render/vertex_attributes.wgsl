// Attributes are matched by location, whatever their order and the gaps between them.
/* run
draw = { instances = 1, first_instance = 1, colors = ["rgba32float", "rgba32sint"] }
colors = ["0.0 1.0 0.2 0.6", "-4 5 77 1"]
tolerance = 1e-6

[[vertex_buffers]]
data = """
  -1.0 -1.0  0u8 255u8 51u8 153u8  -4 5
   3.0 -1.0  0u8 255u8 51u8 153u8  -4 5
  -1.0  3.0  0u8 255u8 51u8 153u8  -4 5"""
stride = 20
attributes = [
  { location = 7, format = "float32x2" },
  { location = 0, format = "unorm8x4", offset = 8 },
  { location = 3, format = "sint32x2", offset = 12 },
]

[[vertex_buffers]]
data = "66 77"
stride = 4
per_instance = true
attributes = [{ location = 12, format = "uint32" }]
*/
struct Attributes { @location(3) pair: vec2i, @builtin(instance_index) instance: u32, @location(0) tint: vec4f }
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) tint: vec4f,
  @location(1) @interpolate(flat) integers: vec4i,
}
struct Colors { @location(0) tint: vec4f, @location(1) integers: vec4i }

// The position has two components in the buffer, and gets the rest from (0, 0, 0, 1).
@vertex
fn vs(@location(12) id: u32, in: Attributes, @location(7) position: vec4f) -> Varyings {
  return Varyings(position, in.tint, vec4(in.pair, i32(id), i32(in.instance)));
}

@fragment
fn fs(in: Varyings) -> Colors { return Colors(in.tint, in.integers); }
