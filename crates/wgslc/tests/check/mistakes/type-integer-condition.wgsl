fn f(flags: u32) {
  if flags & 1 {}
}
// ----
// error: expected `bool`, found `u32`
//  --> shader.wgsl:2:6
//   |
// 2 |   if flags & 1 {}
//   |      ^^^^^^^^^
//   |
//   = help: compare it, as in `x != 0`
