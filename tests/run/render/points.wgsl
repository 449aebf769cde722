// A point covers one pixel.
/* run
target_options.msl = { emit_vertex_point_size = true }
draw = { size = [4, 1], topology = "point-list", vertices = 2, colors = ["r32uint"] }
colors = ["1 0 1 0"]
*/
@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4(f32(i) - 0.75, 0, 0, 1); }

@fragment
fn fs() -> @location(0) u32 { return 1; }
