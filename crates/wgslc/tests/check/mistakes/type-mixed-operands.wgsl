fn f(i: u32, scale: f32) -> f32 {
  return i * scale;
}
// ----
// error: `*` cannot be applied to `u32` and `f32`
//  --> shader.wgsl:2:10
//   |
// 2 |   return i * scale;
//   |          -^^^-----
//   |          |   |
//   |          |   `f32`
//   |          `u32`
//   |
//   = help: write the left operand as `f32(...)`
