fn f(v: vec3f) -> vec3<bool> { return v > 0.5; }
// ----
// error: `>` cannot be applied to `vec3f` and `AbstractFloat`
//  --> shader.wgsl:1:39
//   |
// 1 | fn f(v: vec3f) -> vec3<bool> { return v > 0.5; }
//   |                                       -^^^---
//   |                                       |   |
//   |                                       |   `AbstractFloat`
//   |                                       `vec3f`
//   |
//   = help: write the right operand as `vec3f(...)`
