fn f(color: vec4f) -> vec3f {
  return color;
}
// ----
// error: expected `vec3f`, found `vec4f`
//  --> shader.wgsl:2:10
//   |
// 1 | fn f(color: vec4f) -> vec3f {
//   |                       ----- the type of the result
// 2 |   return color;
//   |          ^^^^^
//   |
//   = help: pick components, as in `.xyz`
