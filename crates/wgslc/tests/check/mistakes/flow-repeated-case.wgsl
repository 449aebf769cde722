fn f(i: i32) {
  switch i {
    case 1, 2 {}
    case 1 + 1, default {}
  }
}
// ----
// error: two cases are for 2
//  --> shader.wgsl:4:10
//   |
// 3 |     case 1, 2 {}
//   |             - the first one
// 4 |     case 1 + 1, default {}
//   |          ^^^^^
