fn f() -> i32 {
  for (var i = 0; i < 4; i++) {}
  return i;
}
// ----
// error: cannot find `i` in this scope
//  --> shader.wgsl:3:10
//   |
// 2 |   for (var i = 0; i < 4; i++) {}
//   |            - this declaration is not in scope there
// 3 |   return i;
//   |          ^
