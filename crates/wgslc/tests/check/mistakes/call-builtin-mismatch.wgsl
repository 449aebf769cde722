fn f(x: f32, i: i32) -> f32 { return max(x, i); }
// ----
// error: no overload fits `max(f32, i32)`
//  --> shader.wgsl:1:45
//   |
// 1 | fn f(x: f32, i: i32) -> f32 { return max(x, i); }
//   |                                             ^ `e2` must be `f32`, not `i32`
//   |
//   = note: there is `max(e1: T, e2: T) -> T, where T is a scalar or vector of i32, u32, f32 or f16`
