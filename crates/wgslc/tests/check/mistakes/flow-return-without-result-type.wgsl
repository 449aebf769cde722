fn half(x: f32) { return x / 2; }
// ----
// error: this function does not return a value
//  --> shader.wgsl:1:26
//   |
// 1 | fn half(x: f32) { return x / 2; }
//   |    ----                  ^^^^^
//   |    |
//   |    add `-> f32` after its parameters
