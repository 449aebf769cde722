fn reset(p: ptr<function, f32>) { *p = 0.0; }

fn f() {
  var x = 1.0;
  reset(x);
}
// ----
// error: expected `ptr<function, f32>`, found `f32`
//  --> shader.wgsl:5:9
//   |
// 1 | fn reset(p: ptr<function, f32>) { *p = 0.0; }
//   |          - for this parameter
// ...
// 5 |   reset(x);
//   |         ^
//   |
//   = help: take its address with `&`
