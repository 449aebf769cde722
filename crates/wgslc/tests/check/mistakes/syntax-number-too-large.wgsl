const mask = 0x100000000u;
// ----
// error: this number is too large for `u32`
//  --> shader.wgsl:1:14
//   |
// 1 | const mask = 0x100000000u;
//   |              ^^^^^^^^^^^^
