fn f() {
  for i in 0..4 {
    _ = i;
  }
}
// ----
// error: expected `(`, found `i`
//  --> shader.wgsl:2:7
//   |
// 2 |   for i in 0..4 {
//   |       ^
//   |
//   = help: a `for` loop is written as in `for (var i = 0; i < n; i++) { ... }`
