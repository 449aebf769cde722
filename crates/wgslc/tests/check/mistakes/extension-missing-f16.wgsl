fn f(x: f16) -> vec2h { return vec2h(x, 1h); }
// ----
// error: `f16` needs the extension `f16`
//  --> shader.wgsl:1:9
//   |
// 1 | fn f(x: f16) -> vec2h { return vec2h(x, 1h); }
//   |         ^^^
//   |
//   = help: add `enable f16;` at the top of the shader
