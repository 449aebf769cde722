// The stages are linked by location, though they declare their values in different orders and
// shapes. Narrow values of one kind may share a register; those of different kinds may not.
/* run
draw = { colors = ["rgba32float", "r32uint", "rgba32float", "rgba32sint"] }
colors = ["1.0 2.0 3.0 4.0", "0", "5.0 6.0 7.0 0.5", "8 -9 10 1"]
tolerance = 1e-5
*/
struct Outputs {
  @location(9) c: f32,
  @location(2) @interpolate(flat) e: u32,
  @builtin(position) position: vec4f,
  @location(15) d: vec3f,
  @location(0) a: f32,
  @location(4) @interpolate(flat) f: vec2i,
  @location(3) @interpolate(linear) b: vec2f,
}
struct Some { @location(15) d: vec3f, @builtin(front_facing) is_front: bool, @location(0) a: f32 }
struct More { @location(4) @interpolate(flat) f: vec2i, @location(9) c: f32 }
struct Colors { @location(3) third: vec4i, @location(0) first: vec4f, @location(2) second: vec4f, @location(1) zero: u32 }

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Outputs {
  return Outputs(4, 8, vec4(corner(i), 0, 1), vec3(5, 6, 7), 1, vec2(-9, 10), vec2(2, 3));
}

@fragment
fn fs(
  some: Some,
  @location(3) @interpolate(linear) b: vec2f,
  @builtin(position) position: vec4f,
  more: More,
  @location(2) @interpolate(flat) e: u32,
) -> Colors {
  return Colors(vec4(i32(e), more.f, i32(some.is_front)), vec4(some.a, b, more.c), vec4(some.d, position.x), 0);
}
