fn f(radius: f32) -> f32 {
  return raduis * raduis;
}
// ----
// error: cannot find `raduis` in this scope
//  --> shader.wgsl:2:10
//   |
// 2 |   return raduis * raduis;
//   |          ^^^^^^
//   |
//   = help: did you mean `radius`?
