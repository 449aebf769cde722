fn f() {
  loop {}
}
// ----
// error: this loop never ends
//  --> shader.wgsl:2:3
//   |
// 2 |   loop {}
//   |   ^^^^^^^
//   |
//   = note: it has no `break` or `return` that can be reached
