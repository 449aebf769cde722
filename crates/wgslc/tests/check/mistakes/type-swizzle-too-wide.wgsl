fn f(uv: vec2f) -> vec3f { return uv.xyz; }
// ----
// error: `vec2f` has no member `xyz`
//  --> shader.wgsl:1:38
//   |
// 1 | fn f(uv: vec2f) -> vec3f { return uv.xyz; }
//   |                                      ^^^
//   |
//   = note: a swizzle takes its letters from `xy` or from `rg`
