fn log_it() {}
fn f() { let x = log_it(); }
// ----
// error: `log_it` does not return a value
//  --> shader.wgsl:2:18
//   |
// 2 | fn f() { let x = log_it(); }
//   |                  ^^^^^^^^
