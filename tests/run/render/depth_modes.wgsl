// A shader that promises to move the depth in one direction still writes it.
/* run
fragment = "nearer"
draw = { colors = [], depth = { clear = 1.0 } }
depth = "0.25"
*/
/* run
fragment = "farther"
draw = { colors = [], depth = { clear = 1.0 } }
depth = "0.75"
*/
requires fragment_depth;

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4(corner(i), 0.5, 1); }

@fragment
fn nearer(@builtin(position) position: vec4f) -> @builtin(frag_depth, less) f32 {
  return position.z - 0.25;
}

@fragment
fn farther() -> @builtin(frag_depth, greater) f32 { return 0.75; }
