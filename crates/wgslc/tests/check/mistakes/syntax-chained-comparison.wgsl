fn f(x: f32) -> bool {
  return 0.0 < x <= 1.0;
}
// ----
// error: `<` and `<=` cannot be mixed without parentheses
//  --> shader.wgsl:2:10
//   |
// 2 |   return 0.0 < x <= 1.0;
//   |          ^^^^^^^^^^^^^^
//   |
//   = help: to test a range, write `low < x && x < high`
