fn f(a: f32, b: f32) -> vec2<bool> {
  return vec2(a < b, b > a);
}
// ----
// error: expected an operator after `a`, found `<`
//  --> shader.wgsl:2:17
//   |
// 2 |   return vec2(a < b, b > a);
//   |                 ^
//   |
//   = help: this `<` and a later `>` form a template list: put a comparison in parentheses
