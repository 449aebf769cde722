fn f(i: u32) -> f32 {
  let x: f32 = i;
  return x;
}
// ----
// error: expected `f32`, found `u32`
//  --> shader.wgsl:2:16
//   |
// 2 |   let x: f32 = i;
//   |          ---   ^
//   |          |
//   |          the declared type
//   |
//   = help: convert it with `f32(...)`
