const SIZE = 0;
fn f(i: i32) -> i32 { return i / SIZE; }
// ----
// error: integer division by zero
//  --> shader.wgsl:2:34
//   |
// 2 | fn f(i: i32) -> i32 { return i / SIZE; }
//   |                                  ^^^^
