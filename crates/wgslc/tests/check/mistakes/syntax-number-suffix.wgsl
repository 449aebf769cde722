const scale = 1.0F;
// ----
// error: this number has an unknown suffix
//  --> shader.wgsl:1:15
//   |
// 1 | const scale = 1.0F;
//   |               ^^^^
//   |
//   = help: integers take `i` or `u`, and floats take `f` or `h`, in lower case
