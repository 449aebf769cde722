// `gl_InstanceID` starts at zero, so the host supplies the first instance.
/* run
targets = ["glsl", "glsl-desktop", "glsl-webgl"]
options = { first_vertex_offset = 8, first_instance_offset = 4 }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["6 5"]
reflection.host_blocks = [{ name = "wgsl_immediates", values = [{ kind = "first_instance", offset = 4 }, { kind = "first_vertex", offset = 8 }] }]
*/
/* run
targets = ["glsl"]
options = { disable_first_index_offset = true }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["6 0"]
*/
/* run
targets = ["glsl"]
options = { disable_first_index_offset = true, first_instance_offset = 0 }
draw = {}
error = { status = "pipeline-error", mentions = ["disable_first_index_offset", "first_instance_offset"] }
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) firsts: vec2u,
}

@vertex
fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
  let corner = array(vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0))[vertex % 3];
  return Varyings(vec4(corner, 0, 1), vec2(vertex, instance));
}

@fragment
fn fs(in: Varyings) -> @location(0) vec2u { return in.firsts; }
