float square(float x) {
  return x * x;
}

fn f() -> f32 { return square(2.0); }
// ----
// error: expected a declaration, found `float`
//  --> shader.wgsl:1:1
//   |
// 1 | float square(float x) {
//   | ^^^^^
//   |
//   = help: a function is declared as in `fn name(x: f32) -> f32 { ... }`
