const a = 1;
enable f16;
// ----
// error: a directive must come before all declarations
//  --> shader.wgsl:2:1
//   |
// 2 | enable f16;
//   | ^^^^^^
