fn f() -> i32 {
  var i = 0;
  return i++;
}
// ----
// error: expected `;`, found `++`
//  --> shader.wgsl:3:11
//   |
// 3 |   return i++;
//   |           ^^
//   |
//   = help: `++` and `--` are statements of their own, as in `i++;`
