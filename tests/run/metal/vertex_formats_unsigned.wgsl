// Pulls each unsigned integer format from the second element of a buffer, one format a pixel.
// In the second run the buffer ends within that element, and its last word stands for the rest.
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 1, instances = 10, size = [10, 1], colors = ["rgba32uint"] }
buffers = [{ at = "4,0", data = "0x11111111*5 0x3c00c180 0x3fc07f81 0xc0208000 0x40490001 0x3e80fe02" }]
colors = ["""
  0x3c 0 0 1
  0xc0 0x3f 0 1
  0x80 0xc1 0 0x3c
  0x3fc0 0 0 1
  0x8000 0xc020 0 1
  0x8000 0xc020 1 0x4049
  0x3fc07f81 0 0 1
  0x3fc07f81 0xc0208000 0 1
  0x3fc07f81 0xc0208000 0x40490001 1
  0x3fc07f81 0xc0208000 0x40490001 0x3e80fe02
"""]
lacks = ["[[attribute("]
[[vertex_options.vertex_pulling_config.vertex_state]]
array_stride = 20
attributes = [
  { shader_location = 0, format = "uint8", offset = 3 },
  { shader_location = 1, format = "uint8x2", offset = 6 },
  { shader_location = 2, format = "uint8x4", offset = 0 },
  { shader_location = 3, format = "uint16", offset = 6 },
  { shader_location = 4, format = "uint16x2", offset = 8 },
  { shader_location = 5, format = "uint16x4", offset = 8 },
  { shader_location = 6, format = "uint32", offset = 4 },
  { shader_location = 7, format = "uint32x2", offset = 4 },
  { shader_location = 8, format = "uint32x3", offset = 4 },
  { shader_location = 9, format = "uint32x4", offset = 4 },
]
*/
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 1, instances = 10, size = [10, 1], colors = ["rgba32uint"] }
buffers = [{ at = "4,0", data = "0x11111111*5 0x3c00c180 0x3fc07f81" }]
colors = ["""
  0x3c 0 0 1
  0xc0 0x3f 0 1
  0x80 0xc1 0 0x3c
  0x3fc0 0 0 1
  0x7f81 0x3fc0 0 1
  0x7f81 0x3fc0 0x7f81 0x3fc0
  0x3fc07f81 0 0 1
  0x3fc07f81 0x3fc07f81 0 1
  0x3fc07f81 0x3fc07f81 0x3fc07f81 1
  0x3fc07f81 0x3fc07f81 0x3fc07f81 0x3fc07f81
"""]
lacks = ["[[attribute("]
[[vertex_options.vertex_pulling_config.vertex_state]]
array_stride = 20
attributes = [
  { shader_location = 0, format = "uint8", offset = 3 },
  { shader_location = 1, format = "uint8x2", offset = 6 },
  { shader_location = 2, format = "uint8x4", offset = 0 },
  { shader_location = 3, format = "uint16", offset = 6 },
  { shader_location = 4, format = "uint16x2", offset = 8 },
  { shader_location = 5, format = "uint16x4", offset = 8 },
  { shader_location = 6, format = "uint32", offset = 4 },
  { shader_location = 7, format = "uint32x2", offset = 4 },
  { shader_location = 8, format = "uint32x3", offset = 4 },
  { shader_location = 9, format = "uint32x4", offset = 4 },
]
*/
struct Attributes {
  @location(0) uint8: vec4u,
  @location(1) uint8x2: vec4u,
  @location(2) uint8x4: vec4u,
  @location(3) uint16: vec4u,
  @location(4) uint16x2: vec4u,
  @location(5) uint16x4: vec4u,
  @location(6) uint32: vec4u,
  @location(7) uint32x2: vec4u,
  @location(8) uint32x3: vec4u,
  @location(9) uint32x4: vec4u,
}

struct Point { @builtin(position) position: vec4f, @location(0) @interpolate(flat) value: vec4u }

@vertex
fn vs(a: Attributes, @builtin(instance_index) pixel: u32) -> Point {
  let values = array(
    a.uint8, a.uint8x2, a.uint8x4, a.uint16, a.uint16x2, a.uint16x4, a.uint32, a.uint32x2,
    a.uint32x3, a.uint32x4,
  );
  return Point(vec4((f32(pixel) + 0.5) / 10 * 2 - 1, 0, 0, 1), values[pixel]);
}

@fragment
fn fs(point: Point) -> @location(0) vec4u { return point.value; }
