fn f(v: vec3f) -> f32 {
  let length = 2.0;
  return length(v);
}
// ----
// error: expected a function or a type, found the value `length`
//  --> shader.wgsl:3:10
//   |
// 2 |   let length = 2.0;
//   |       ------ this hides the predeclared `length`
// 3 |   return length(v);
//   |          ^^^^^^
