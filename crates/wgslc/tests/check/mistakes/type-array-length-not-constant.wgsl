fn f() {
  let n = 4;
  var items: array<f32, n>;
}
// ----
// error: the length of an array must be a const-expression or an override-expression
//  --> shader.wgsl:3:25
//   |
// 2 |   let n = 4;
//   |       - declared here
// 3 |   var items: array<f32, n>;
//   |                         ^ this is not known until the shader runs
