// Pulls each signed integer format from the second element of a buffer, one format a pixel.
// In the second run the buffer ends within that element, and its last word stands for the rest.
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 1, instances = 10, size = [10, 1], colors = ["rgba32sint"] }
buffers = [{ at = "4,0", data = "0x11111111*5 0x3c00c180 0x3fc07f81 0xc0208000 0x40490001 0x3e80fe02" }]
colors = ["""
  60 0 0 1
  -64 63 0 1
  -128 -63 0 60
  16320 0 0 1
  -32768 -16352 0 1
  -32768 -16352 1 16457
  1069580161 0 0 1
  1069580161 -1071611904 0 1
  1069580161 -1071611904 1078525953 1
  1069580161 -1071611904 1078525953 1048641026
"""]
lacks = ["[[attribute("]
[[vertex_options.vertex_pulling_config.vertex_state]]
array_stride = 20
attributes = [
  { shader_location = 0, format = "sint8", offset = 3 },
  { shader_location = 1, format = "sint8x2", offset = 6 },
  { shader_location = 2, format = "sint8x4", offset = 0 },
  { shader_location = 3, format = "sint16", offset = 6 },
  { shader_location = 4, format = "sint16x2", offset = 8 },
  { shader_location = 5, format = "sint16x4", offset = 8 },
  { shader_location = 6, format = "sint32", offset = 4 },
  { shader_location = 7, format = "sint32x2", offset = 4 },
  { shader_location = 8, format = "sint32x3", offset = 4 },
  { shader_location = 9, format = "sint32x4", offset = 4 },
]
*/
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 1, instances = 10, size = [10, 1], colors = ["rgba32sint"] }
buffers = [{ at = "4,0", data = "0x11111111*5 0x3c00c180 0x3fc07f81" }]
colors = ["""
  60 0 0 1
  -64 63 0 1
  -128 -63 0 60
  16320 0 0 1
  32641 16320 0 1
  32641 16320 32641 16320
  1069580161 0 0 1
  1069580161 1069580161 0 1
  1069580161 1069580161 1069580161 1
  1069580161 1069580161 1069580161 1069580161
"""]
lacks = ["[[attribute("]
[[vertex_options.vertex_pulling_config.vertex_state]]
array_stride = 20
attributes = [
  { shader_location = 0, format = "sint8", offset = 3 },
  { shader_location = 1, format = "sint8x2", offset = 6 },
  { shader_location = 2, format = "sint8x4", offset = 0 },
  { shader_location = 3, format = "sint16", offset = 6 },
  { shader_location = 4, format = "sint16x2", offset = 8 },
  { shader_location = 5, format = "sint16x4", offset = 8 },
  { shader_location = 6, format = "sint32", offset = 4 },
  { shader_location = 7, format = "sint32x2", offset = 4 },
  { shader_location = 8, format = "sint32x3", offset = 4 },
  { shader_location = 9, format = "sint32x4", offset = 4 },
]
*/
struct Attributes {
  @location(0) sint8: vec4i,
  @location(1) sint8x2: vec4i,
  @location(2) sint8x4: vec4i,
  @location(3) sint16: vec4i,
  @location(4) sint16x2: vec4i,
  @location(5) sint16x4: vec4i,
  @location(6) sint32: vec4i,
  @location(7) sint32x2: vec4i,
  @location(8) sint32x3: vec4i,
  @location(9) sint32x4: vec4i,
}

struct Point { @builtin(position) position: vec4f, @location(0) @interpolate(flat) value: vec4i }

@vertex
fn vs(a: Attributes, @builtin(instance_index) pixel: u32) -> Point {
  let values = array(
    a.sint8, a.sint8x2, a.sint8x4, a.sint16, a.sint16x2, a.sint16x4, a.sint32, a.sint32x2,
    a.sint32x3, a.sint32x4,
  );
  return Point(vec4((f32(pixel) + 0.5) / 10 * 2 - 1, 0, 0, 1), values[pixel]);
}

@fragment
fn fs(point: Point) -> @location(0) vec4i { return point.value; }
