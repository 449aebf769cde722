const TILE = 24;
const_assert TILE % 16 == 0;
// ----
// error: this `const_assert` is false
//  --> shader.wgsl:2:14
//   |
// 2 | const_assert TILE % 16 == 0;
//   |              ^^^^^^^^^^^^^^ this is `8 == 0`
