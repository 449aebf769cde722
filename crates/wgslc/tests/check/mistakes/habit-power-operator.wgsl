fn f(x: f32) -> f32 { return x ^ 2.0; }
// ----
// error: `^` cannot be applied to `f32` and `AbstractFloat`
//  --> shader.wgsl:1:30
//   |
// 1 | fn f(x: f32) -> f32 { return x ^ 2.0; }
//   |                              -^^^---
//   |                              |   |
//   |                              |   `AbstractFloat`
//   |                              `f32`
//   |
//   = help: for a power, write `pow(x, y)`
