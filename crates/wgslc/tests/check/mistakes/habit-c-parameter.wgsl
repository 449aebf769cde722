fn square(f32 x) -> f32 {
  return x * x;
}
// ----
// error: expected `:`, found `x`
//  --> shader.wgsl:1:15
//   |
// 1 | fn square(f32 x) -> f32 {
//   |               ^
//   |
//   = help: the type follows the name, as in `x: f32`
