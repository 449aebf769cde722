fn f() -> i32 {
  let mut sum = 0;
  sum += 1;
  return sum;
}
// ----
// error: expected a name, found `mut`
//  --> shader.wgsl:2:7
//   |
// 2 |   let mut sum = 0;
//   |       ^^^
//   |
//   = help: declare a mutable variable with `var`
