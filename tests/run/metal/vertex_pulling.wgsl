// Step modes, a stride of 0, an attribute that straddles words, a narrower input, and an `f16` one.
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1, first_vertex = 2, first_instance = 1 }
buffers = [
  { at = "7,0", data = "1.0 2.0 3.0 4.0 5.0 6.0" },
  { at = "7,1", data = "0 0 0x05000000 0x01" },
  { at = "7,2", data = "0.5h 8.0h" },
]
colors = ["5.0 261.0 0.5 8.0"]
reflection.needs_storage_buffer_sizes = true
[vertex_options.vertex_pulling_config]
pulling_group = 7
vertex_state = [
  { array_stride = 8, attributes = [{ shader_location = 0, format = "float32x2" }] },
  { array_stride = 8, step_mode = "instance", attributes = [{ shader_location = 1, format = "uint16", offset = 3 }] },
  { array_stride = 0, attributes = [{ shader_location = 40, format = "float16x2" }, { shader_location = 5, format = "uint32" }] },
]
*/

// A vertex buffer stays outside the argument buffer of the group that it is mapped to.
/* run
targets = ["msl"]
draw = { topology = "point-list", vertices = 1 }
buffers = [{ at = "4,0", data = "1.0 2 0.5h 8.0h" }]
colors = ["1.0 2.0 0.5 8.0"]
contains = ["vertex_buffer [[buffer(30)]]"]
[vertex_options]
use_argument_buffers = true
group_to_argument_buffer_info.0.id = 0
bindings.storage."4,0" = "0,30"
vertex_pulling_config.vertex_state = [{ array_stride = 12, attributes = [
  { shader_location = 0, format = "float32" },
  { shader_location = 1, format = "uint32", offset = 4 },
  { shader_location = 40, format = "float16x2", offset = 8 },
] }]
*/
/* run
targets = ["msl"]
entry = "vs"
error = { status = "unsupported", mentions = ["location 40", "31 vertex attributes"] }
*/
/* run
targets = ["msl"]
entry = "fs"
options.vertex_pulling_config = {}
error = { status = "pipeline-error", mentions = ["vertex_pulling_config", "fragment shader"] }
*/
/* run
targets = ["msl"]
entry = "vs"
options.vertex_pulling_config = {}
error = { status = "pipeline-error", mentions = ["no attribute for location 0"] }
*/
/* run
targets = ["msl"]
entry = "vs"
options.vertex_pulling_config.vertex_state = [{ array_stride = 6 }]
error = { status = "pipeline-error", mentions = ["stride 6"] }
*/
/* run
targets = ["msl"]
entry = "vs"
options.vertex_pulling_config.vertex_state = [
  { attributes = [{ shader_location = 3, format = "uint8" }] },
  { attributes = [{ shader_location = 3, format = "uint8" }] },
]
error = { status = "pipeline-error", mentions = ["location 3 twice"] }
*/
/* run
targets = ["msl"]
entry = "vs"
options.vertex_pulling_config.vertex_state = [{ attributes = [{ shader_location = 0, format = "sint8" }] }]
error = { status = "pipeline-error", mentions = ["location 0", "sint8"] }
*/
enable f16;

struct Point { @builtin(position) position: vec4f, @location(0) value: vec4f }

@vertex
fn vs(@location(0) x: f32, @location(1) y: u32, @location(40) zw: vec2h) -> Point {
  return Point(vec4(0, 0, 0, 1), vec4(x, f32(y), vec2f(zw)));
}

@fragment
fn fs(point: Point) -> @location(0) vec4f { return point.value; }
