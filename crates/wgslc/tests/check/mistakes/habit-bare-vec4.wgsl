fn f(color: vec4) {}
// ----
// error: `vec4` needs a template list
//  --> shader.wgsl:1:13
//   |
// 1 | fn f(color: vec4) {}
//   |             ^^^^
//   |
//   = help: for example, `vec4<f32>`
