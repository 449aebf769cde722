// Pulls each float and normalised format from the second element of a buffer, one format a pixel.
// In the second run the buffer ends within that element, and its last word stands for the rest.
// Half of that word is a NaN as an `f16`, and is not checked.
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 1, instances = 22, size = [22, 1], colors = ["rgba32float"] }
buffers = [{ at = "4,0", data = "0x11111111*5 0x3c00c180 0x3fc07f81 0xc0208000 0x40490001 0x3e80fe02" }]
colors = ["""
  0.235294 0.0 0.0 1.0
  0.752941 0.247059 0.0 1.0
  0.501961 0.756863 0.0 0.235294
  0.472441 0.0 0.0 1.0
  -0.503937 0.496063 0.0 1.0
  -1.0 -0.496063 0.0 0.472441
  0.249027 0.0 0.0 1.0
  0.500008 0.7505 0.0 1.0
  0.500008 0.7505 0.000015 0.251118
  0.498062 0.0 0.0 1.0
  -1.0 -0.499039 0.0 1.0
  -1.0 -0.499039 0.000031 0.502243
  1.9375 0.0 0.0 1.0
  -0.0 -2.0625 0.0 1.0
  -0.0 -2.0625 0.0 2.142578
  1.503891 0.0 0.0 1.0
  1.503891 -2.507812 0.0 1.0
  1.503891 -2.507812 3.140625 1.0
  1.503891 -2.507812 3.140625 0.251938
  0.375367 0.046921 0.938416 0.0
  0.751468 0.093933 -0.125245 0.0
  0.0 0.756863 0.501961 0.235294
"""]
tolerance = 1e-6
lacks = ["[[attribute("]
[[vertex_options.vertex_pulling_config.vertex_state]]
array_stride = 20
attributes = [
  { shader_location = 0, format = "unorm8", offset = 3 },
  { shader_location = 1, format = "unorm8x2", offset = 6 },
  { shader_location = 2, format = "unorm8x4", offset = 0 },
  { shader_location = 3, format = "snorm8", offset = 3 },
  { shader_location = 4, format = "snorm8x2", offset = 6 },
  { shader_location = 5, format = "snorm8x4", offset = 0 },
  { shader_location = 6, format = "unorm16", offset = 6 },
  { shader_location = 7, format = "unorm16x2", offset = 8 },
  { shader_location = 8, format = "unorm16x4", offset = 8 },
  { shader_location = 9, format = "snorm16", offset = 6 },
  { shader_location = 10, format = "snorm16x2", offset = 8 },
  { shader_location = 11, format = "snorm16x4", offset = 8 },
  { shader_location = 12, format = "float16", offset = 6 },
  { shader_location = 13, format = "float16x2", offset = 8 },
  { shader_location = 14, format = "float16x4", offset = 8 },
  { shader_location = 15, format = "float32", offset = 4 },
  { shader_location = 16, format = "float32x2", offset = 4 },
  { shader_location = 17, format = "float32x3", offset = 4 },
  { shader_location = 18, format = "float32x4", offset = 4 },
  { shader_location = 19, format = "unorm10-10-10-2", offset = 0 },
  { shader_location = 20, format = "snorm10-10-10-2", offset = 0 },
  { shader_location = 21, format = "unorm8x4-bgra", offset = 0 },
]
*/
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 1, instances = 22, size = [22, 1], colors = ["rgba32float"] }
buffers = [{ at = "4,0", data = "0x11111111*5 0x3c00c180 0x3fc07f81" }]
colors = ["""
  0.235294 0.0 0.0 1.0
  0.752941 0.247059 0.0 1.0
  0.501961 0.756863 0.0 0.235294
  0.472441 0.0 0.0 1.0
  -0.503937 0.496063 0.0 1.0
  -1.0 -0.496063 0.0 0.472441
  0.249027 0.0 0.0 1.0
  0.49807 0.249027 0.0 1.0
  0.49807 0.249027 0.49807 0.249027
  0.498062 0.0 0.0 1.0
  0.996155 0.498062 0.0 1.0
  0.996155 0.498062 0.996155 0.498062
  1.9375 0.0 0.0 1.0
  _ 1.9375 0.0 1.0
  _ 1.9375 _ 1.9375
  1.503891 0.0 0.0 1.0
  1.503891 1.503891 0.0 1.0
  1.503891 1.503891 1.503891 1.0
  1.503891 1.503891 1.503891 1.503891
  0.375367 0.046921 0.938416 0.0
  0.751468 0.093933 -0.125245 0.0
  0.0 0.756863 0.501961 0.235294
"""]
tolerance = 1e-6
lacks = ["[[attribute("]
[[vertex_options.vertex_pulling_config.vertex_state]]
array_stride = 20
attributes = [
  { shader_location = 0, format = "unorm8", offset = 3 },
  { shader_location = 1, format = "unorm8x2", offset = 6 },
  { shader_location = 2, format = "unorm8x4", offset = 0 },
  { shader_location = 3, format = "snorm8", offset = 3 },
  { shader_location = 4, format = "snorm8x2", offset = 6 },
  { shader_location = 5, format = "snorm8x4", offset = 0 },
  { shader_location = 6, format = "unorm16", offset = 6 },
  { shader_location = 7, format = "unorm16x2", offset = 8 },
  { shader_location = 8, format = "unorm16x4", offset = 8 },
  { shader_location = 9, format = "snorm16", offset = 6 },
  { shader_location = 10, format = "snorm16x2", offset = 8 },
  { shader_location = 11, format = "snorm16x4", offset = 8 },
  { shader_location = 12, format = "float16", offset = 6 },
  { shader_location = 13, format = "float16x2", offset = 8 },
  { shader_location = 14, format = "float16x4", offset = 8 },
  { shader_location = 15, format = "float32", offset = 4 },
  { shader_location = 16, format = "float32x2", offset = 4 },
  { shader_location = 17, format = "float32x3", offset = 4 },
  { shader_location = 18, format = "float32x4", offset = 4 },
  { shader_location = 19, format = "unorm10-10-10-2", offset = 0 },
  { shader_location = 20, format = "snorm10-10-10-2", offset = 0 },
  { shader_location = 21, format = "unorm8x4-bgra", offset = 0 },
]
*/
struct Attributes {
  @location(0) unorm8: vec4f,
  @location(1) unorm8x2: vec4f,
  @location(2) unorm8x4: vec4f,
  @location(3) snorm8: vec4f,
  @location(4) snorm8x2: vec4f,
  @location(5) snorm8x4: vec4f,
  @location(6) unorm16: vec4f,
  @location(7) unorm16x2: vec4f,
  @location(8) unorm16x4: vec4f,
  @location(9) snorm16: vec4f,
  @location(10) snorm16x2: vec4f,
  @location(11) snorm16x4: vec4f,
  @location(12) float16: vec4f,
  @location(13) float16x2: vec4f,
  @location(14) float16x4: vec4f,
  @location(15) float32: vec4f,
  @location(16) float32x2: vec4f,
  @location(17) float32x3: vec4f,
  @location(18) float32x4: vec4f,
  @location(19) unorm10_10_10_2: vec4f,
  @location(20) snorm10_10_10_2: vec4f,
  @location(21) unorm8x4_bgra: vec4f,
}

struct Point { @builtin(position) position: vec4f, @location(0) @interpolate(flat) value: vec4f }

@vertex
fn vs(a: Attributes, @builtin(instance_index) pixel: u32) -> Point {
  let values = array(
    a.unorm8, a.unorm8x2, a.unorm8x4, a.snorm8, a.snorm8x2, a.snorm8x4, a.unorm16, a.unorm16x2,
    a.unorm16x4, a.snorm16, a.snorm16x2, a.snorm16x4, a.float16, a.float16x2, a.float16x4,
    a.float32, a.float32x2, a.float32x3, a.float32x4, a.unorm10_10_10_2, a.snorm10_10_10_2,
    a.unorm8x4_bgra,
  );
  return Point(vec4((f32(pixel) + 0.5) / 22 * 2 - 1, 0, 0, 1), values[pixel]);
}

@fragment
fn fs(point: Point) -> @location(0) vec4f { return point.value; }
