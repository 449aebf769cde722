fn main(@location(0) uv: vec2f) {}
// ----
// error: `@location` cannot be on a parameter or result of a function that is not an entry point
//  --> shader.wgsl:1:9
//   |
// 1 | fn main(@location(0) uv: vec2f) {}
//   |         ^^^^^^^^^^^^
//   |
//   = note: it is for the parameters and results of entry points, and struct members
