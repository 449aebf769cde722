#define SIZE 64
var<workgroup> tile: array<f32, SIZE>;
// ----
// error: expected a declaration, found `#`
//  --> shader.wgsl:1:1
//   |
// 1 | #define SIZE 64
//   | ^
//   |
//   = help: WGSL has no preprocessor: use `const`, `override` and `alias` declarations
