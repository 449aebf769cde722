fn f(x: f32) {
  if x > 0.0 {
    return;
}

fn g() { f(1.0); }
// ----
// error: expected `}`, found the keyword `fn`
//  --> shader.wgsl:6:1
//   |
// 6 | fn g() { f(1.0); }
//   | ^^
//   |
//   = help: a block before this is not closed
