var<private> weights: f32[4];
// ----
// error: expected the end of the type, found `[`
//  --> shader.wgsl:1:26
//   |
// 1 | var<private> weights: f32[4];
//   |                          ^
//   |
//   = help: an array type is written as in `array<f32, 4>`
