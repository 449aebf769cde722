fn f(target: vec3f) -> vec3f {
  return target * 2.0;
}
// ----
// error: `target` is a reserved word, which cannot be a name
//  --> shader.wgsl:1:6
//   |
// 1 | fn f(target: vec3f) -> vec3f {
//   |      ^^^^^^
