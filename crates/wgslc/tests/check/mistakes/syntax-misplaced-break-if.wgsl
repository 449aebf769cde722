fn f() {
  loop {
    break if true;
  }
}
// ----
// error: `break if` must be the last statement of a `continuing` block
//  --> shader.wgsl:3:5
//   |
// 3 |     break if true;
//   |     ^^^^^^^^
//   |
//   = help: write `if condition { break; }`
