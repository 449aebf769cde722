// The indices include the draw's first vertex and first instance.
/* run
draw = { size = [2, 1], instances = 2, colors = ["rg32uint"] }
colors = ["0 0   0 1"]
*/
/* run
draw = { size = [2, 1], first_vertex = 9, instances = 2, first_instance = 5, colors = ["rg32uint"] }
colors = ["9 6   9 5"]
*/
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) indices: vec2u,
}

// Even instances cover the left pixel, and odd ones the right.
@vertex
fn vs(@builtin(instance_index) instance: u32, @builtin(vertex_index) vertex: u32) -> Varyings {
  let corner = array(vec2(-1.0, -1.0), vec2(0.0, -1.0), vec2(-0.5, 1.0))[vertex % 3];
  let first = vertex - vertex % 3;
  return Varyings(vec4(corner + vec2(f32(instance % 2), 0), 0, 1), vec2(first, instance));
}

@fragment
fn fs(in: Varyings) -> @location(0) vec2u { return in.indices; }
