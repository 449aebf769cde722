fn f() {
  var i = 0;
  do { i++; } while (i < 4);
}
// ----
// error: expected an expression, found `do`
//  --> shader.wgsl:3:3
//   |
// 3 |   do { i++; } while (i < 4);
//   |   ^^
//   |
//   = help: write `loop { ... continuing { break if !condition; } }`
