fn sign_of(x: f32) -> f32 {
  if x < 0.0 {
    return -1.0;
  }
}
// ----
// error: `sign_of` can end without returning a value
//  --> shader.wgsl:5:1
//   |
// 1 | fn sign_of(x: f32) -> f32 {
//   |                       --- the type of its result
// ...
// 5 | }
//   | ^
