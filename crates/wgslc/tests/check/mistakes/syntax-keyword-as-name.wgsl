fn f() {
  let default = 1;
}
// ----
// error: expected a name, found the keyword `default`
//  --> shader.wgsl:2:7
//   |
// 2 |   let default = 1;
//   |       ^^^^^^^
