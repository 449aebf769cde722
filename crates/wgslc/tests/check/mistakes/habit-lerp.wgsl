fn f(t: f32) -> f32 {
  return lerp(0.0, 1.0, t);
}
// ----
// error: cannot find `lerp` in this scope
//  --> shader.wgsl:2:10
//   |
// 2 |   return lerp(0.0, 1.0, t);
//   |          ^^^^
//   |
//   = help: WGSL spells it `mix`
