// The left triangle is counter-clockwise, and the right one clockwise.
/* run
draw = { size = [2, 1], vertices = 6, colors = ["r32uint"] }
colors = ["1 2"]
*/
@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  let corners = array(
    vec2(-1.0, -1.0), vec2(0.0, -1.0), vec2(-0.5, 1.0),
    vec2(1.0, -1.0), vec2(0.0, -1.0), vec2(0.5, 1.0),
  );
  return vec4(corners[i], 0, 1);
}

@fragment
fn fs(@builtin(front_facing) is_front: bool) -> @location(0) u32 { return select(2u, 1u, is_front); }
