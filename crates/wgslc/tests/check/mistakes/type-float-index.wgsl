fn f(v: vec4f, at: f32) -> f32 { return v[at]; }
// ----
// error: an index must be an `i32` or a `u32`, not `f32`
//  --> shader.wgsl:1:43
//   |
// 1 | fn f(v: vec4f, at: f32) -> f32 { return v[at]; }
//   |                                           ^^
//   |
//   = help: convert it with `u32(...)`
