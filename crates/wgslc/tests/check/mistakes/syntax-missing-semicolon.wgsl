fn f() -> i32 {
  let a = 1
  let b = 2;
  return a + b;
}
// ----
// error: expected `;`
//  --> shader.wgsl:2:12
//   |
// 2 |   let a = 1
//   |            ^ add it here
