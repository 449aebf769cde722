fn shade() -> float4 {
  return vec4f(1);
}
// ----
// error: cannot find `float4` in this scope
//  --> shader.wgsl:1:15
//   |
// 1 | fn shade() -> float4 {
//   |               ^^^^^^
//   |
//   = help: WGSL spells it `vec4f`
