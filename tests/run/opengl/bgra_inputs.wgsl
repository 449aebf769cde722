// ES has no BGRA vertex format, so the shader swaps red and blue.
/* run
targets = ["glsl", "glsl-webgl"]
options = { bgra_swizzle_locations = [1] }
vertex_buffers = [{ data = "1.0 2.0 3.0 4.0", stride = 16, per_instance = true, attributes = [{ location = 1, format = "float32x4" }] }]
draw = {}
colors = ["3.0 2.0 0.0 0.0"]
*/
/* run
targets = ["glsl"]
entry = "integers"
options = { bgra_swizzle_locations = [1] }
error = { status = "pipeline-error", mentions = ["bgra_swizzle_locations"] }
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) colour: vec2f,
}

@vertex
fn vs(@builtin(vertex_index) vertex: u32, @location(1) colour: vec2f) -> Varyings {
  return Varyings(vec4(array(vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0))[vertex], 0, 1), colour);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f { return vec4(in.colour, 0, 0); }

@vertex
fn integers(@location(1) value: vec4u) -> @builtin(position) vec4f { return vec4f(value); }
