@group(0) var<uniform> time: f32;
// ----
// error: `time` needs both `@group` and `@binding`
//  --> shader.wgsl:1:24
//   |
// 1 | @group(0) var<uniform> time: f32;
//   |                        ^^^^
