// A pixel is drawn only if none of its distances is negative.
/* run
vertex = "one"
draw = { size = [4, 1], colors = ["r32uint"] }
colors = ["0 0 1 1"]
*/
/* run
vertex = "five"
draw = { size = [4, 1], colors = ["r32uint"] }
colors = ["0 1 1 0"]
*/
/* run
vertex = "eight"
draw = { size = [4, 1], colors = ["r32uint"] }
colors = ["0 1 0 0"]
*/
enable clip_distances;

struct One {
  @builtin(position) position: vec4f,
  @builtin(clip_distances) distances: array<f32, 1>,
  @location(0) @interpolate(flat) color: u32,
}
struct Five {
  @builtin(clip_distances) distances: array<f32, 5>,
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) color: u32,
}
struct Eight {
  @location(0) @interpolate(flat) color: u32,
  @builtin(position) position: vec4f,
  @builtin(clip_distances) distances: array<f32, 8>,
}

// A corner of a counter-clockwise triangle that covers the viewport.
fn corner(i: u32) -> vec2f { return vec2(f32(i & 1), f32(i >> 1)) * 4 - 1; }

@vertex
fn one(@builtin(vertex_index) i: u32) -> One {
  return One(vec4(corner(i), 0, 1), array(corner(i).x), 1);
}

@vertex
fn five(@builtin(vertex_index) i: u32) -> Five {
  let x = corner(i).x;
  return Five(array(1, 1, 1, x + 0.5, 0.5 - x), vec4(corner(i), 0, 1), 1);
}

@vertex
fn eight(@builtin(vertex_index) i: u32) -> Eight {
  var out = Eight(1, vec4(corner(i), 0, 1), array(1, 1, 1, 1, 1, 1, 1, 1));
  out.distances[1] = corner(i).x + 0.5;
  out.distances[7] = -corner(i).x;
  return out;
}

@fragment
fn fs(@location(0) @interpolate(flat) color: u32) -> @location(0) u32 { return color; }
