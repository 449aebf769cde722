fn f(x: f32) -> f32 {
  if (x < 0.0) return 0.0;
  return x;
}
// ----
// error: expected `{`, found the keyword `return`
//  --> shader.wgsl:2:16
//   |
// 2 |   if (x < 0.0) return 0.0;
//   |                ^^^^^^
//   |
//   = help: a body needs braces, even around one statement
