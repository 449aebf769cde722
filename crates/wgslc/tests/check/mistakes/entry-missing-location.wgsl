@fragment
fn main() -> vec4f { return vec4f(1); }
// ----
// error: an output of an entry point needs `@location` or `@builtin`
//  --> shader.wgsl:2:14
//   |
// 2 | fn main() -> vec4f { return vec4f(1); }
//   |              ^^^^^
