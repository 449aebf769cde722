fn f(x: f32) -> f32 {
  let y = max(x, (x + 1.0);
  return y;
}
// ----
// error: expected `,` or `)`, found `;`
//  --> shader.wgsl:2:27
//   |
// 2 |   let y = max(x, (x + 1.0);
//   |                           ^
