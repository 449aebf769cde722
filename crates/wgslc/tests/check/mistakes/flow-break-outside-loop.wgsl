fn f() { break; }
// ----
// error: `break` must be in a loop or a `switch`
//  --> shader.wgsl:1:10
//   |
// 1 | fn f() { break; }
//   |          ^^^^^^
