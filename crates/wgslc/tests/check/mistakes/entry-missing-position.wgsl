@vertex
fn main() -> @location(0) vec4f { return vec4f(); }
// ----
// error: a vertex entry point must return `@builtin(position)`
//  --> shader.wgsl:2:4
//   |
// 2 | fn main() -> @location(0) vec4f { return vec4f(); }
//   |    ^^^^
