// Direct3D's indices start at zero, so the host supplies the first vertex and instance of a draw.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { first_index_offset_binding = "2,3", first_index_offset = 8 }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["6 5"]
reflection = { has_vertex_index = true, has_instance_index = true, host_blocks = [{ slot = { group = 2, binding = 3 } }] }
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { root_constant_binding_point = "4,1" }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["6 5"]
reflection.host_blocks = [{ slot = { group = 4, binding = 1 } }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { first_index_offset = 20, first_instance_offset = 4 }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["6 5"]
reflection.host_blocks = [{ values = [{ kind = "first_instance", offset = 4 }, { kind = "first_vertex", offset = 20 }] }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { first_instance_offset = 0 }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["0 5"]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { disable_first_index_offset = true }
draw = { first_vertex = 6, first_instance = 5, colors = ["rg32uint"] }
colors = ["0 0"]
reflection = { has_vertex_index = true, host_blocks = [] }
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { disable_first_index_offset = true, first_index_offset = 0 }
draw = {}
error = { status = "pipeline-error", mentions = ["disable_first_index_offset", "`first_index_offset`"] }
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { first_index_offset = 4, first_instance_offset = 4 }
draw = {}
error = { status = "pipeline-error", mentions = ["first vertex", "first instance"] }
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) firsts: vec2u,
}

@vertex
fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
  let i = vertex % 3;
  return Varyings(vec4(vec2(f32(i & 1), f32(i >> 1)) * 4 - 1, 0, 1), vec2(vertex - i, instance));
}

@fragment
fn fs(in: Varyings) -> @location(0) vec2u { return in.firsts; }
