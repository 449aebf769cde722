fn f() {
  let total = 0;
  total += 1;
}
// ----
// error: cannot assign to `total`, which is a `let`
//  --> shader.wgsl:3:3
//   |
// 2 |   let total = 0;
//   |       ----- declared here
// 3 |   total += 1;
//   |   ^^^^^
//   |
//   = help: declare it with `var`
