fn double(x: f32) -> f32 {
  x * 2.0
}
// ----
// error: expected an assignment or a call, found `*`
//  --> shader.wgsl:2:5
//   |
// 2 |   x * 2.0
//   |     ^
//   |
//   = help: a result needs `return` and a `;`
