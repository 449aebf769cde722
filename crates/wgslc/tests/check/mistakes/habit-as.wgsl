fn f(i: u32) -> f32 {
  return i as f32;
}
// ----
// error: expected `;`, found `as`
//  --> shader.wgsl:2:12
//   |
// 2 |   return i as f32;
//   |            ^^
//   |
//   = help: convert a value by calling the type, as in `f32(x)`
