// The depth test sees the written depth, or without one the triangle's own.
/* run
draw = { size = [3, 1], colors = ["r32uint"], depth = { clear = 0.5, compare = "less" } }
colors = ["1 1 0"]
depth = "0.125 0.375 0.5"
*/
/* run
fragment = "only_depth"
draw = { size = [3, 1], colors = [], depth = { clear = 0.5, compare = "greater" } }
depth = "0.5 0.5 0.625"
*/
/* run
fragment = "no_outputs"
draw = { colors = [], depth = { clear = 1.0, compare = "less" } }
depth = "0.75"
*/
/* run
fragment = "no_outputs"
draw = { colors = [], depth = { clear = 1.0, compare = "less" }, depth_range = [0.25, 0.75] }
depth = "0.625"
*/
struct Outputs { @location(0) color: u32, @builtin(frag_depth) depth: f32 }

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4(corner(i), 0.75, 1); }

@fragment
fn fs(@builtin(position) position: vec4f) -> Outputs { return Outputs(1, position.x / 4); }

@fragment
fn only_depth(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 { return position.x / 4; }

@fragment
fn no_outputs() {}
