fn f(x: f32) {
  let x = 1.0;
}
// ----
// error: `x` is declared twice
//  --> shader.wgsl:2:7
//   |
// 1 | fn f(x: f32) {
//   |      - first here
// 2 |   let x = 1.0;
//   |       ^
