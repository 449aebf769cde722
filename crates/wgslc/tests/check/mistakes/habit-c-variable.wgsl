fn f() -> f32 {
  float scale = 2.0;
  return scale * scale;
}
// ----
// error: expected an assignment or a call, found `scale`
//  --> shader.wgsl:2:9
//   |
// 2 |   float scale = 2.0;
//   |         ^^^^^
//   |
//   = help: a variable is declared as in `var scale: f32`
