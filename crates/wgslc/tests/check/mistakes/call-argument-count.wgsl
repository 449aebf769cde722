fn add(a: f32, b: f32) -> f32 { return a + b; }
fn f() -> f32 { return add(1.0); }
// ----
// error: `add` takes 2 arguments, not 1
//  --> shader.wgsl:2:24
//   |
// 1 | fn add(a: f32, b: f32) -> f32 { return a + b; }
//   |    --- declared here
// 2 | fn f() -> f32 { return add(1.0); }
//   |                        ^^^^^^^^
