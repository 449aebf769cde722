@vertex
fn main(@location(0) a: vec4f, @location(0) b: vec4f) -> @builtin(position) vec4f {
  return a + b;
}
// ----
// error: location 0 is used twice
//  --> shader.wgsl:2:32
//   |
// 2 | fn main(@location(0) a: vec4f, @location(0) b: vec4f) -> @builtin(position) vec4f {
//   |         ------------           ^^^^^^^^^^^^
//   |         |
//   |         first here
