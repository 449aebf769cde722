@group(0) @binding(0) var image: texture_2d;
// ----
// error: `texture_2d` needs a template list
//  --> shader.wgsl:1:34
//   |
// 1 | @group(0) @binding(0) var image: texture_2d;
//   |                                  ^^^^^^^^^^
//   |
//   = help: for example, `texture_2d<f32>`
