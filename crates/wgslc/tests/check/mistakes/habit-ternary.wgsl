fn pick(c: bool) -> f32 {
  return c ? 1.0 : 0.0;
}
// ----
// error: expected `;`, found `?`
//  --> shader.wgsl:2:12
//   |
// 2 |   return c ? 1.0 : 0.0;
//   |            ^
//   |
//   = help: WGSL has no `?:` operator: write `select(if_false, if_true, condition)`
