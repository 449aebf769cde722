fn f() {
  var t = 0.0;
  t++;
}
// ----
// error: `++` takes an `i32` or a `u32`, not `f32`
//  --> shader.wgsl:3:3
//   |
// 3 |   t++;
//   |   ^
//   |
//   = help: write `+= 1`
