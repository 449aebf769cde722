const float PI = 3.14159;
const TAU = 2 * PI;
// ----
// error: expected `:` or `=`, found `PI`
//  --> shader.wgsl:1:13
//   |
// 1 | const float PI = 3.14159;
//   |             ^^
//   |
//   = help: the type follows the name, as in `const x: f32 = 1.0;`
