fn f() {
  var v = vec2f();
  let p = &v.x;
}
// ----
// error: the components of a vector have no address
//  --> shader.wgsl:3:11
//   |
// 3 |   let p = &v.x;
//   |           ^^^^
