const below = −1;
// ----
// error: expected an expression, found the character U+2212
//  --> shader.wgsl:1:15
//   |
// 1 | const below = −1;
//   |               ^
