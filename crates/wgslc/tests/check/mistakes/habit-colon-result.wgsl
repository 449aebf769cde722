fn one(): f32 {
  return 1.0;
}
// ----
// error: expected `->` or `{`, found `:`
//  --> shader.wgsl:1:9
//   |
// 1 | fn one(): f32 {
//   |         ^
//   |
//   = help: the result type follows `->`
