// Triangles are numbered in the order drawn.
/* run
draw = { size = [2, 1], vertices = 6, colors = ["r32uint"] }
colors = ["10 11"]
*/
enable primitive_index;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  let corners = array(
    vec2(-1.0, -1.0), vec2(0.0, -1.0), vec2(-0.5, 1.0),
    vec2(1.0, -1.0), vec2(0.0, -1.0), vec2(0.5, 1.0),
  );
  return vec4(corners[i], 0, 1);
}

@fragment
fn fs(@builtin(primitive_index) index: u32) -> @location(0) u32 { return 10 + index; }
